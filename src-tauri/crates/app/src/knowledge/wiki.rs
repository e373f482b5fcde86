//! A pack from a Wikipedia dump, and perhaps from Web 1T files.

use std::{io, path::Path, sync::OnceLock, thread};

use parking_lot::Mutex;
use rayon::prelude::*;
use twiner_engine::{Cancelled, Monitor};
use twiner_formats::Source;
use twiner_knowledge::{Origin, PackBuilder, WikiCounter};

use super::tables::each_row;
use crate::{
    dump::each_batch,
    error::{Error, KnowledgeError, Result},
    progress::Progress,
    read_ahead::{Pass, read_ahead},
};

/// A share of a stage counts as this much progress.
const WHOLE: f64 = 1e9;
const BATCH_BYTES: usize = 4 << 20;
/// Each part being read holds some 30 MB.
const MOST_PARTS_AT_ONCE: usize = 8;
/// What an n-gram takes in memory besides its letters.
const NGRAM_OVERHEAD_BYTES: usize = 60;
/// What Web 1T counts besides words.
const MARKERS: [&str; 3] = ["<S>", "</S>", "<UNK>"];

pub fn count(
    dumps: &[Source],
    ngrams: &[Source],
    scratch: &Path,
    progress: &Progress,
) -> Result<(PackBuilder, Option<Origin>)> {
    let work = Work { scratch, progress };
    let bytes = dumps.iter().map(|dump| dump.bytes).sum();
    let counter = WikiCounter::new(scratch, bytes).map_err(|error| work.explain(error))?;

    progress.begin("Reading the dump", bytes);
    let origin = work.add_dumps(&counter, dumps)?;

    progress.begin("Counting phrases", WHOLE as u64);
    let counted = counter.count_articles(ngrams.is_empty(), &|share| work.advance(share));
    counted.map_err(|error| work.explain(error))?;
    work.add_ngrams(&counter, ngrams)?;
    if counter.counted_words() == 0 {
        let error =
            if ngrams.is_empty() { KnowledgeError::NoText } else { KnowledgeError::NoSingleWords };
        return Err(error.into());
    }

    progress.begin("Summing the counts", WHOLE as u64);
    let builder = counter.into_builder(&|share| work.advance(share));
    Ok((builder.map_err(|error| work.explain(error))?, Some(origin)))
}

struct Work<'a> {
    scratch: &'a Path,
    progress: &'a Progress,
}

impl Work<'_> {
    fn advance(&self, share: f64) -> io::Result<()> {
        self.progress.advance((share * WHOLE) as u64).map_err(io::Error::other)
    }

    /// The counter gives an I/O error when it is cancelled, too.
    fn explain(&self, error: io::Error) -> Error {
        match self.progress.check() {
            Ok(()) => Error::cannot("write to", self.scratch)(error),
            Err(cancelled) => cancelled.into(),
        }
    }

    /// Gives the wiki that they are all from.
    fn add_dumps(&self, counter: &WikiCounter, dumps: &[Source]) -> Result<Origin> {
        let first_origin = OnceLock::new();
        in_parallel(dumps, |dump| {
            each_batch(dump, self.progress, |site, pages| {
                // A wiki's language may have a variant, as in `pt-BR`.
                let language = site.language.split('-').next().unwrap_or_default().into();
                let origin = Origin { language, name: site.name.clone() };
                if *first_origin.get_or_init(|| origin.clone()) != origin {
                    return Err(KnowledgeError::TwoWikis(dump.name.clone()).into());
                }
                counter.add_pages(&pages).map_err(|error| self.explain(error))
            })
        })?;
        Ok(first_origin.into_inner().ok_or(KnowledgeError::NoArticles)?)
    }

    fn add_ngrams(&self, counter: &WikiCounter, files: &[Source]) -> Result<()> {
        let files: Vec<_> = files.iter().filter(|file| !is_beside_counts(file)).collect();
        self.progress.begin("Reading n-grams", files.iter().map(|file| file.bytes).sum());
        read_ahead(
            BATCH_BYTES,
            |pass| self.read_ngrams(&files, pass),
            |batches| {
                let added = batches.par_bridge().try_for_each(|batch| {
                    let (ngrams, words_so_far): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
                    counter.add_counts(&ngrams, words_so_far.last().copied().unwrap_or(0))
                });
                added.map_err(|error| self.explain(error))
            },
        )
    }

    /// Passes each n-gram and its count, with the sum of the single words' counts up to it.
    fn read_ngrams(&self, files: &[&Source], pass: Pass<((String, u64), u64)>) -> Result<()> {
        let mut words = 0u64;
        for file in files {
            each_row(file, "n-gram, count", self.progress, |row| {
                let &[phrase, count] = row else { return None };
                let count: u64 = count.trim().parse().ok()?;
                if MARKERS.iter().any(|marker| phrase.contains(marker)) {
                    return Some(Ok(()));
                }
                if !phrase.contains(' ') {
                    words = words.saturating_add(count);
                }
                let passed =
                    pass(((phrase.to_owned(), count), words), NGRAM_OVERHEAD_BYTES + phrase.len());
                Some(passed.continue_value().ok_or_else(|| Cancelled.into()))
            })?;
        }
        Ok(())
    }
}

/// Web 1T has these beside its counts; `vocab_cs` is `vocab` in another order.
fn is_beside_counts(file: &Source) -> bool {
    let name = file.file_name().to_lowercase();
    let is_extra = name.ends_with(".idx")
        || ["vocab_cs", "total", "readme"].iter().any(|start| name.starts_with(start));
    file.was_found && is_extra
}

/// Unpacking takes half of the work, and cannot be shared within one file.
fn in_parallel(parts: &[Source], read: impl Fn(&Source) -> Result<()> + Sync) -> Result<()> {
    let waiting = Mutex::new(parts.iter());
    thread::scope(|scope| {
        let mut workers = Vec::new();
        for _ in 0..rayon::current_num_threads().min(MOST_PARTS_AT_ONCE) {
            workers.push(scope.spawn(|| {
                let outcome = std::iter::from_fn(|| waiting.lock().next()).try_for_each(&read);
                // After a failure, the other workers start on no further part.
                *waiting.lock() = [].iter();
                outcome
            }));
        }
        for worker in workers {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        Ok(())
    })
}
