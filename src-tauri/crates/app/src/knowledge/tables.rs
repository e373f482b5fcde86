//! A pack from tables of words, n-grams and titles, as the built-in one is.

use std::{io, ops::ControlFlow, path::Path};

use twiner_engine::Monitor;
use twiner_formats::{Source, each_line};
use twiner_knowledge::{Key, PackBuilder};

use crate::{
    error::{Error, KnowledgeError, Result},
    progress::Progress,
};

/// What came of a row, or `None` if its cells are not what its table should hold.
type Added = Option<io::Result<()>>;

struct Table {
    file: &'static str,
    columns: &'static str,
    add_row: fn(&mut PackBuilder, &[&str]) -> Added,
}

/// The only table that is required.
const WORDS: &str = "words.tsv";
const TABLES: [Table; 6] = [
    Table { file: WORDS, columns: "word, log10 probability, cluster", add_row: add_word },
    Table { file: "ngrams.tsv", columns: "n-gram, log10 probability", add_row: add_ngram },
    Table { file: "redirects.tsv", columns: "title, target", add_row: add_redirect },
    Table { file: "titles.txt", columns: "title", add_row: add_title },
    Table { file: "common-nouns.txt", columns: "noun", add_row: add_common_noun },
    Table {
        file: "anchors.tsv",
        columns: "phrase, articles that link it, articles that hold it",
        add_row: add_anchor,
    },
];

fn add_word(pack: &mut PackBuilder, row: &[&str]) -> Added {
    let &[word, probability, cluster] = row else { return None };
    Some(pack.add_word(word, probability.parse().ok()?, cluster.parse().ok()?))
}

fn add_ngram(pack: &mut PackBuilder, row: &[&str]) -> Added {
    let &[phrase, probability] = row else { return None };
    Some(pack.add_ngram(phrase, probability.parse().ok()?))
}

fn add_redirect(pack: &mut PackBuilder, row: &[&str]) -> Added {
    let &[title, target] = row else { return None };
    Some(pack.add_redirect(title, target))
}

fn add_title(pack: &mut PackBuilder, row: &[&str]) -> Added {
    Some(pack.add_title(row.first()?))
}

fn add_common_noun(pack: &mut PackBuilder, row: &[&str]) -> Added {
    pack.add_common_noun(row.first()?);
    Some(Ok(()))
}

fn add_anchor(pack: &mut PackBuilder, row: &[&str]) -> Added {
    let &[phrase, linking, holding] = row else { return None };
    let linking = linking.parse().ok()?;
    let holding = holding.parse().ok()?;
    Some(Key::phrase(phrase).map_or(Ok(()), |key| pack.add_anchor(key, linking, holding)))
}

pub fn read(files: &[Source], scratch: &Path, progress: &Progress) -> Result<PackBuilder> {
    find_file(files, WORDS).ok_or(KnowledgeError::NoTables)?;
    let found: Vec<_> =
        TABLES.iter().filter_map(|table| Some((table, find_file(files, table.file)?))).collect();
    progress.begin("Reading the tables", found.iter().map(|(_, source)| source.bytes).sum());
    let mut builder = PackBuilder::new(scratch);
    let unwritable = Error::cannot("write to", scratch);
    for (table, source) in found {
        each_row(source, table.columns, progress, |row| {
            Some((table.add_row)(&mut builder, row)?.map_err(&unwritable))
        })?;
    }
    Ok(builder)
}

fn find_file<'a>(files: &'a [Source], name: &str) -> Option<&'a Source> {
    files.iter().find(|file| file.file_name().trim_end_matches(".gz") == name)
}

/// `visit` gives `None` for a row that does not hold the `columns`.
pub fn each_row(
    source: &Source,
    columns: &'static str,
    progress: &Progress,
    mut visit: impl FnMut(&[&str]) -> Option<Result<()>>,
) -> Result<()> {
    let (start, _) = progress.amounts();
    let mut outcome = Ok(());
    let read = each_line(source, |line, text| {
        progress.set(start + source.position());
        if !text.trim().is_empty() {
            let cells: Vec<_> = text.split('\t').collect();
            outcome = visit(&cells).unwrap_or_else(|| {
                Err(KnowledgeError::BadRow { file: source.name.clone(), line, columns }.into())
            });
        }
        if outcome.is_ok() && progress.check().is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    read.map_err(|problem| problem.in_file(&source.name))?;
    outcome?;
    Ok(progress.check()?)
}
