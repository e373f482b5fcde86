//! A pack from a Wikipedia dump, and perhaps from Web 1T files.

use std::{io, path::Path, sync::OnceLock, thread};

use parking_lot::Mutex;
use rayon::prelude::*;
use twiner_engine::{Cancelled, Monitor};
use twiner_formats::Source;
use twiner_knowledge::{Origin, PackBuilder, WikiCounter};

use super::tables::each_row;
use crate::{
    Error, Progress, Result,
    dump::each_batch,
    read_ahead::{Pass, read_ahead},
};

/// A share of a stage counts as this much progress.
const WHOLE: f64 = 1e9;
const BATCH_BYTES: usize = 4 << 20;
/// Each part being read holds some 30 MB.
const MOST_PARTS_AT_ONCE: usize = 8;

pub fn count(
    dumps: &[Source],
    ngrams: &[Source],
    scratch: &Path,
    progress: &Progress,
) -> Result<(PackBuilder, Option<Origin>)> {
    let failed = |error: io::Error| {
        progress.check().map_or_else(Error::from, |()| Error::cannot("write to", scratch)(error))
    };
    let advance = |share: f64| progress.advance((share * WHOLE) as u64).map_err(io::Error::other);
    let bytes = dumps.iter().map(|dump| dump.bytes).sum();
    let (counter, origin) = (WikiCounter::new(scratch, bytes).map_err(failed)?, OnceLock::new());

    progress.begin("Reading the dump", bytes);
    in_parallel(dumps, |dump| {
        each_batch(dump, progress, |site, pages| {
            // A wiki's language may have a variant, as in `pt-BR`.
            let own = Origin {
                language: site.language.split('-').next().unwrap_or_default().into(),
                name: site.name.clone(),
            };
            match origin.get_or_init(|| own.clone()) {
                first if *first == own => counter.add_pages(&pages).map_err(failed),
                _ => Err(Error::failed(format!(
                    "These are dumps of two wikis: {} is not from the same one as the others. Build a pack from each.",
                    dump.name
                ))),
            }
        })
    })?;
    let origin = origin.into_inner().ok_or_else(|| {
        Error::failed("No articles were found. Choose a dump of the kind pages-articles.")
    })?;

    progress.begin("Counting phrases", WHOLE as u64);
    counter.count_articles(ngrams.is_empty(), &advance).map_err(failed)?;
    add_counts(&counter, ngrams, progress, &failed)?;
    if counter.counted_words() == 0 {
        return Err(Error::failed(if ngrams.is_empty() {
            "The dump has no text. Choose one of the kind pages-articles."
        } else {
            "The n-gram files count no single words. Add those of 1gms."
        }));
    }
    progress.begin("Summing the counts", WHOLE as u64);
    Ok((counter.into_builder(&advance).map_err(failed)?, Some(origin)))
}

/// Unpacking takes half of the work, and cannot be shared within one file.
fn in_parallel(parts: &[Source], read: impl Fn(&Source) -> Result<()> + Sync) -> Result<()> {
    let waiting = Mutex::new(parts.iter());
    let work = || {
        std::iter::from_fn(|| waiting.lock().next())
            .try_for_each(&read)
            .inspect_err(|_| *waiting.lock() = [].iter())
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..rayon::current_num_threads().min(MOST_PARTS_AT_ONCE))
            .map(|_| scope.spawn(work))
            .collect();
        workers.into_iter().try_for_each(|worker| {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}

fn add_counts(
    counter: &WikiCounter,
    files: &[Source],
    progress: &Progress,
    failed: &(impl Fn(io::Error) -> Error + Sync),
) -> Result<()> {
    // Web 1T has these beside its counts; `vocab_cs` is `vocab` in another order.
    let is_extra = |file: &&Source| {
        let name = file.file_name().to_lowercase();
        file.was_found
            && (name.ends_with(".idx")
                || ["vocab_cs", "total", "readme"].iter().any(|start| name.starts_with(start)))
    };
    let files: Vec<_> = files.iter().filter(|file| !is_extra(file)).collect();
    progress.begin("Reading n-grams", files.iter().map(|file| file.bytes).sum());
    // Each n-gram goes with the sum of the single words' counts up to it.
    let read = |pass: Pass<_>| {
        let mut words = 0u64;
        files.into_iter().try_for_each(|file| {
            each_row(file, "n-gram, count", progress, |row| {
                let &[phrase, count] = row else { return None };
                let count: u64 = count.trim().parse().ok()?;
                if ["<S>", "</S>", "<UNK>"].iter().any(|mark| phrase.contains(mark)) {
                    return Some(Ok(()));
                }
                words = words.saturating_add(if phrase.contains(' ') { 0 } else { count });
                let passed = pass(((phrase.to_owned(), count), words), 60 + phrase.len());
                Some(passed.continue_value().ok_or_else(|| Cancelled.into()))
            })
        })
    };
    read_ahead(BATCH_BYTES, read, |batches| {
        let add = |batch: Vec<_>| {
            let (ngrams, words): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
            counter.add_counts(&ngrams, words.last().copied().unwrap_or(0))
        };
        batches.par_bridge().try_for_each(add).map_err(failed)
    })
}
