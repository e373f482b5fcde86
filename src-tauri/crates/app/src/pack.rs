//! Building a knowledge pack from tables of words, n-grams and titles, and reading one.

use std::{fs, io::Write, ops::ControlFlow, path::Path};

use twiner_engine::Monitor;
use twiner_formats::{ReadError, each_line, list_sources};
use twiner_knowledge::{Pack, PackBuilder};

use crate::{Error, Progress, Result, export::write_whole};

/// Adds a row's cells to the pack, or gives `None` if they are not what the table should hold.
type AddRow = fn(&mut PackBuilder, &[&str]) -> Option<()>;

const TABLES: [(&str, &str, AddRow); 5] = [
    ("words.tsv", "word, log10 probability, cluster", |pack, row| {
        let &[word, probability, cluster] = row else { return None };
        pack.add_word(word, probability.parse().ok()?, cluster.parse().ok()?);
        Some(())
    }),
    ("ngrams.tsv", "n-gram, log10 probability", |pack, row| {
        let &[phrase, probability] = row else { return None };
        pack.add_ngram(phrase, probability.parse().ok()?);
        Some(())
    }),
    ("redirects.tsv", "title, target", |pack, row| {
        <[_; 2]>::try_from(row).ok().map(|[title, target]| pack.add_redirect(title, target))
    }),
    ("titles.txt", "title", |pack, row| row.first().map(|title| pack.add_title(title))),
    ("common-nouns.txt", "noun", |pack, row| row.first().map(|noun| pack.add_common_noun(noun))),
];

const ADD_ANCHOR: AddRow = |pack, row| {
    let &[phrase, linking, holding] = row else { return None };
    pack.add_anchor(phrase, linking.parse().ok()?, holding.parse().ok()?);
    Some(())
};

/// Each table in `folder` may be gzipped. `anchors` gives the pack the true Q(s).
pub fn build_pack(
    folder: &Path,
    anchors: Option<&Path>,
    output: &Path,
    progress: &Progress,
) -> Result<()> {
    let tables = TABLES.map(|(name, columns, add)| {
        let packed = folder.join(format!("{name}.gz"));
        (if packed.exists() { packed } else { folder.join(name) }, columns, add)
    });
    let anchors = anchors.map(|path| {
        (path.to_owned(), "phrase, articles that link it, articles that hold it", ADD_ANCHOR)
    });
    let mut sources = Vec::new();
    for (path, columns, add) in tables.into_iter().chain(anchors) {
        sources.extend(list_sources(&[path])?.into_iter().map(|source| (source, columns, add)));
    }
    progress.begin("Building the pack", sources.iter().map(|(source, ..)| source.bytes).sum());
    let mut builder = PackBuilder::default();
    for (source, columns, add) in sources {
        let (start, mut outcome) = (progress.amounts().0, Ok(()));
        let read = each_line(&source, |number, line| {
            progress.set(start + source.position());
            outcome = match line.is_empty()
                || add(&mut builder, &line.split('\t').collect::<Vec<_>>()).is_some()
            {
                true => progress.check().map_err(Error::from),
                false => Err(Error::failed(format!(
                    "{}, line {number}: expected, with tabs between them: {columns}.",
                    source.name
                ))),
            };
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        read.map_err(|problem| ReadError { file: source.name.clone(), problem })?;
        outcome?;
    }
    write_whole(output, |file| Ok(file.write_all(&builder.finish())?))
}

pub fn read_pack(path: &Path) -> Result<Pack> {
    let bytes = fs::read(path).map_err(Error::cannot("read", path))?;
    Pack::from_bytes(bytes)
        .map_err(|problem| Error::failed(format!("{} cannot be used: {problem}.", path.display())))
}
