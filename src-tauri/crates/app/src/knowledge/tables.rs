//! A pack from tables of words, n-grams and titles, as the built-in one is.

use std::{io, ops::ControlFlow, path::Path};

use twiner_engine::Monitor;
use twiner_formats::{Source, each_line};
use twiner_knowledge::{Key, PackBuilder};

use crate::{Error, Progress, Result};

/// Adds a row's cells to the pack, or gives `None` if they are not what the table should hold.
type AddRow = fn(&mut PackBuilder, &[&str]) -> Option<io::Result<()>>;

/// Only the first is required.
const TABLES: [(&str, &str, AddRow); 6] = [
    ("words.tsv", "word, log10 probability, cluster", |pack, row| {
        let &[word, probability, cluster] = row else { return None };
        Some(pack.add_word(word, probability.parse().ok()?, cluster.parse().ok()?))
    }),
    ("ngrams.tsv", "n-gram, log10 probability", |pack, row| {
        let &[phrase, probability] = row else { return None };
        Some(pack.add_ngram(phrase, probability.parse().ok()?))
    }),
    ("redirects.tsv", "title, target", |pack, row| {
        <[_; 2]>::try_from(row).ok().map(|[title, target]| pack.add_redirect(title, target))
    }),
    ("titles.txt", "title", |pack, row| row.first().map(|title| pack.add_title(title))),
    ("common-nouns.txt", "noun", |pack, row| {
        row.first().map(|noun| pack.add_common_noun(noun)).map(Ok)
    }),
    ("anchors.tsv", "phrase, articles that link it, articles that hold it", |pack, row| {
        let &[phrase, linking, holding] = row else { return None };
        let (linking, holding) = (linking.parse().ok()?, holding.parse().ok()?);
        Some(Key::phrase(phrase).map_or(Ok(()), |key| pack.add_anchor(key, linking, holding)))
    }),
];

pub fn read(files: &[Source], scratch: &Path, progress: &Progress) -> Result<PackBuilder> {
    let named =
        |name: &str| files.iter().find(|file| file.file_name().trim_end_matches(".gz") == name);
    named(TABLES[0].0).ok_or_else(|| {
        Error::failed("There is neither a MediaWiki XML dump nor a words.tsv in this folder.")
    })?;
    let tables: Vec<_> = TABLES
        .iter()
        .filter_map(|(name, columns, add)| Some((named(name)?, columns, add)))
        .collect();
    progress.begin("Reading the tables", tables.iter().map(|(source, ..)| source.bytes).sum());
    let mut builder = PackBuilder::new(scratch);
    for (source, columns, add) in tables {
        each_row(source, columns, progress, |row| {
            Some(add(&mut builder, row)?.map_err(Error::cannot("write to", scratch)))
        })?;
    }
    Ok(builder)
}

/// `visit` gives `None` for a row that does not hold the `columns`.
pub fn each_row(
    source: &Source,
    columns: &str,
    progress: &Progress,
    mut visit: impl FnMut(&[&str]) -> Option<Result<()>>,
) -> Result<()> {
    let (start, mut outcome) = (progress.amounts().0, Ok(()));
    let read = each_line(source, |number, line| {
        progress.set(start + source.position());
        if !line.trim().is_empty() {
            let misfit = || {
                Err(Error::failed(format!(
                    "{}, line {number}: expected, with tabs between them: {columns}.",
                    source.name
                )))
            };
            outcome = visit(&Vec::from_iter(line.split('\t')))
                .unwrap_or_else(misfit)
                .and_then(|()| Ok(progress.check()?));
        }
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    read.map_err(|problem| problem.in_file(&source.name))?;
    outcome
}
