//! Adding files to the offline index, and taking them out.

use std::{ops::ControlFlow, path::PathBuf};

use serde::Serialize;
use twiner_engine::Monitor;
use twiner_formats::{Source, list_sources, prose::each_passage, wiki::is_dump};
use twiner_store::{Change, SentenceWriter, SourceId, Topic};
use twiner_text::{Document, is_unspaced, sentences};

use super::index::open_index;
use crate::{
    dump::each_batch,
    error::{KnowledgeError, Result},
    library::Library,
    output::remember_imported,
    progress::Progress,
    wording::counted,
};

/// An article's opening names what it is about, and whole articles would swell the index.
const SENTENCES_PER_ARTICLE: usize = 20;
/// Shorter lines are headings and list items, which give a tagger no context.
const FEWEST_WORDS: usize = 4;
/// These hold records, most likely the posts themselves, which must not vouch for one another.
const ENDINGS_OF_RECORDS: [&str; 5] = ["csv", "tsv", "json", "jsonl", "ndjson"];

/// What adding files to the index did.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SentenceReceipt {
    pub summary: String,
    pub sentences: u32,
    /// Files that the index had already, and files of a folder that hold no prose.
    pub known: Vec<String>,
    pub passed_over: Vec<String>,
}

impl SentenceReceipt {
    fn summarise(&self) -> String {
        let mut summary = format!("Added {}", counted(self.sentences, "sentence"));
        for (files, why) in
            [(&self.known, "in the index already"), (&self.passed_over, "without prose")]
        {
            if !files.is_empty() {
                summary += &format!("; passed over {} {why}", counted(files.len() as u32, "file"));
            }
        }
        summary + "."
    }
}

/// Each file is added whole or not at all, so adding a folder again goes on where it stopped.
pub fn add_sentences(
    library: &Library,
    paths: &[PathBuf],
    progress: &Progress,
) -> Result<SentenceReceipt> {
    let sources = list_sources(paths)?;
    let mut index = open_index(library)?;
    let mut receipt = SentenceReceipt::default();
    progress.begin("Adding sentences", sources.iter().map(|source| source.bytes).sum());
    for source in &sources {
        let (start, _) = progress.amounts();
        let sha256 = source.sha256().map_err(|problem| problem.in_file(&source.name))?;
        if let Some(mut writer) = index.begin_source(&source.name, &sha256)? {
            if is_dump(source) {
                add_dump(source, &mut writer, progress)?;
            } else if !holds_records(source) {
                add_text(source, &mut writer, progress)?;
            }
            let added = writer.commit()?;
            if added == 0 {
                receipt.passed_over.push(source.name.clone());
            } else {
                receipt.sentences += added;
                let change = Change::of_library(Topic::Sources);
                remember_imported(library, change, &[source.path().into()])?;
            }
        } else {
            receipt.known.push(source.name.clone());
        }
        progress.set(start + source.bytes);
    }
    if receipt.passed_over.len() == sources.len() {
        return Err(KnowledgeError::NoProse.into());
    }
    receipt.summary = receipt.summarise();
    Ok(receipt)
}

/// Takes a file's sentences out of the index.
pub fn remove_sentences(library: &Library, source: SourceId) -> Result<()> {
    if !open_index(library)?.remove_source(source)? {
        return Err(KnowledgeError::NoSuchSource(source).into());
    }
    library.note(Change::of_library(Topic::Sources))
}

/// The ending may come before that of a compression.
fn holds_records(source: &Source) -> bool {
    let name = source.file_name().to_lowercase();
    name.rsplit('.').take(2).any(|ending| ENDINGS_OF_RECORDS.contains(&ending))
}

fn prose(text: &str) -> impl Iterator<Item = String> {
    sentences(text).filter(|sentence| is_long_enough(sentence)).map(str::to_owned)
}

fn is_long_enough(sentence: &str) -> bool {
    sentence.split_whitespace().nth(FEWEST_WORDS - 1).is_some() || sentence.contains(is_unspaced)
}

/// Each article is a document.
fn add_dump(source: &Source, writer: &mut SentenceWriter, progress: &Progress) -> Result<()> {
    each_batch(source, progress, |site, pages| {
        for page in pages.into_iter().filter(|page| !page.is_disambiguation) {
            let sentences = prose(&page.text).take(SENTENCES_PER_ARTICLE).collect();
            writer.add(&Document { link: site.link(&page.title), title: page.title, sentences })?;
        }
        Ok(())
    })
}

/// Each passage is a document.
fn add_text(source: &Source, writer: &mut SentenceWriter, progress: &Progress) -> Result<()> {
    let (start, _) = progress.amounts();
    let mut written = Ok(());
    let read = each_passage(source, |line, passage| {
        progress.set(start + source.position());
        let title = format!("{}, line {line}", source.name);
        written = writer.add(&Document { title, link: None, sentences: prose(passage).collect() });
        if written.is_ok() && progress.check().is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    written?;
    progress.check()?;
    match read {
        Err(problem) if !problem.is_other_content() => Err(problem.in_file(&source.name).into()),
        _ => Ok(()),
    }
}
