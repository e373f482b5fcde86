//! The offline source: sentences from the user's text files and Wikipedia dumps.

use std::{ops::ControlFlow, path::PathBuf};

use parking_lot::Mutex;
use serde::Serialize;
use twiner_engine::{
    MethodError, Monitor,
    lookup::{PAGE_DOCUMENTS, Sentences, useful},
};
use twiner_formats::{Source, list_sources, prose::each_passage, wiki::is_dump};
use twiner_knowledge::Key;
use twiner_store::{SentenceFile, SentenceSource, SentenceWriter};
use twiner_text::{Document, WikiPage, is_unspaced, sentences};

use crate::{Error, ErrorCode, Library, Progress, Result, counted, dump::each_batch};

/// An article's opening names what it is about, and whole articles would swell the index.
const SENTENCES_PER_ARTICLE: usize = 20;
/// Shorter lines are headings and list items, which give a tagger no context.
const FEWEST_WORDS: usize = 4;
const MOST_READ_SENTENCES: u32 = 300;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SentenceReceipt {
    pub summary: String,
    pub sentences: u32,
    /// Files that the index had already, and files of a folder that hold no prose.
    pub known: Vec<String>,
    pub passed_over: Vec<String>,
}

pub struct Index {
    path: PathBuf,
    sources: Vec<SentenceSource>,
    /// One for each thread that has searched.
    idle: Mutex<Vec<SentenceFile>>,
}

impl Sentences for Index {
    fn documents(
        &self,
        phrase: &str,
        page: u32,
        _: &dyn Monitor,
    ) -> std::result::Result<Option<Vec<Document>>, MethodError> {
        let search = || -> Result<_> {
            let (idle, mut found) = (self.idle.lock().pop(), Vec::new());
            let (file, first) = (
                idle.map_or_else(|| SentenceFile::open(&self.path), Ok)?,
                page as usize * PAGE_DOCUMENTS,
            );
            file.each_document(phrase, MOST_READ_SENTENCES, |document| {
                let sentences = useful(document.sentences.iter().map(String::as_str), phrase);
                found.extend((!sentences.is_empty()).then_some(Document { sentences, ..document }));
                if found.len() < first + PAGE_DOCUMENTS {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
            self.idle.lock().push(file);
            Ok((found.len() > first).then(|| found.split_off(first)))
        };
        search().map_err(|error| MethodError::Source(error.message))
    }

    fn version(&self) -> String {
        let hashes = self.sources.iter().map(|source| Key::word(&source.sha256));
        format!("index {:016x}", hashes.fold(Key(0), Key::then).0)
    }

    fn description(&self) -> String {
        let names: Vec<_> =
            self.sources.iter().take(3).map(|source| source.name.as_str()).collect();
        let more = if self.sources.len() > names.len() { " and more" } else { "" };
        format!(
            "an index of {} ({}{more})",
            counted(self.sources.iter().map(|source| source.sentences).sum(), "sentence"),
            names.join(", ")
        )
    }
}

impl Library {
    pub(crate) fn index_path(&self) -> PathBuf {
        self.folder().join("sentences.sqlite")
    }

    pub(super) fn sentence_file(&self) -> Result<SentenceFile> {
        Ok(SentenceFile::open(&self.index_path())?)
    }

    pub(crate) fn has_index(&self) -> Result<bool> {
        Ok(self.index_path().exists() && !self.sentence_file()?.sources()?.is_empty())
    }

    pub(super) fn index(&self) -> Result<Index> {
        let file = self.sentence_file()?;
        let sources = file.sources()?;
        if sources.is_empty() {
            let message = "The index of sentences is empty, so names cannot be looked up. Fill it from text files or a Wikipedia dump.";
            return Err(Error { code: ErrorCode::NoSentences, message: message.into() });
        }
        Ok(Index { path: self.index_path(), sources, idle: vec![file].into() })
    }

    /// Each file is added whole or not at all, so adding a folder again goes on where it stopped.
    pub fn add_sentences(&self, paths: &[PathBuf], progress: &Progress) -> Result<SentenceReceipt> {
        let (sources, mut file, mut receipt) =
            (list_sources(paths)?, self.sentence_file()?, SentenceReceipt::default());
        progress.begin("Adding sentences", sources.iter().map(|source| source.bytes).sum());
        for source in &sources {
            let (start, sha256) = (
                progress.amounts().0,
                source.sha256().map_err(|problem| problem.in_file(&source.name))?,
            );
            if let Some(mut writer) = file.begin_source(&source.name, &sha256)? {
                if is_dump(source) {
                    add_dump(source, &mut writer, progress)
                } else {
                    add_text(source, &mut writer, progress)
                }?;
                let added = writer.commit()?;
                self.user.lock().note_change()?;
                receipt.sentences += added;
                receipt.passed_over.extend((added == 0).then(|| source.name.clone()));
            } else {
                receipt.known.push(source.name.clone());
            }
            progress.set(start + source.bytes);
        }
        if receipt.passed_over.len() == sources.len() {
            return Err(Error::failed(
                "No sentences were found. Add prose as plain text, or a Wikipedia dump; tables and JSON are passed over.",
            ));
        }
        let remarks =
            [(&receipt.known, "in the index already"), (&receipt.passed_over, "without prose")];
        let remarks = remarks.iter().filter(|(files, _)| !files.is_empty()).map(|(files, why)| {
            format!("; passed over {} {why}", counted(files.len() as u32, "file"))
        });
        Ok(SentenceReceipt {
            summary: format!(
                "Added {}{}.",
                counted(receipt.sentences, "sentence"),
                remarks.collect::<String>()
            ),
            ..receipt
        })
    }

    pub fn remove_sentences(&self, source: u32) -> Result<()> {
        self.sentence_file()?
            .remove_source(source)?
            .then_some(())
            .ok_or_else(|| Error::failed(format!("The index has no file number {source}.")))?;
        Ok(self.user.lock().note_change()?)
    }
}

fn prose(text: &str) -> impl Iterator<Item = String> {
    let is_whole = |sentence: &&str| {
        sentence.split_whitespace().nth(FEWEST_WORDS - 1).is_some()
            || sentence.contains(is_unspaced)
    };
    sentences(text).filter(is_whole).map(str::to_owned)
}

fn add_dump(source: &Source, writer: &mut SentenceWriter, progress: &Progress) -> Result<()> {
    each_batch(source, progress, |site, pages| {
        for WikiPage { title, text, .. } in pages.into_iter().filter(|page| !page.is_disambiguation)
        {
            writer.add(&Document {
                link: site.link(&title),
                title,
                sentences: prose(&text).take(SENTENCES_PER_ARTICLE).collect(),
            })?;
        }
        Ok(())
    })
}

/// Each passage is a document.
fn add_text(source: &Source, writer: &mut SentenceWriter, progress: &Progress) -> Result<()> {
    // These hold records, most likely the posts themselves, which must not vouch for one another.
    let is_of_records = |ending| ["csv", "tsv", "json", "jsonl", "ndjson"].contains(&ending);
    if source.file_name().to_lowercase().rsplit('.').take(2).any(is_of_records) {
        return Ok(());
    }
    let (start, mut outcome) = (progress.amounts().0, Ok(()));
    let read = each_passage(source, |line, passage| {
        progress.set(start + source.position());
        let document = Document {
            title: format!("{}, line {line}", source.name),
            link: None,
            sentences: prose(passage).collect(),
        };
        outcome = progress.check().map_err(Error::from).and_then(|()| Ok(writer.add(&document)?));
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    match read {
        Err(problem) if problem.is_other_content() => Ok(()),
        read => outcome.and(read.map_err(|problem| problem.in_file(&source.name).into())),
    }
}
