//! The offline source: an index of sentences from the user's text files and Wikipedia dumps.

use std::{ops::ControlFlow, path::PathBuf};

use parking_lot::Mutex;
use twiner_engine::{
    Monitor, RecogniserError,
    lookup::{PAGE_DOCUMENTS, Sentences, useful},
};
use twiner_knowledge::Key;
use twiner_store::{SentenceFile, SentenceSource};
use twiner_text::Document;

use crate::{
    error::{KnowledgeError, Result},
    library::Library,
    wording::counted,
};

const MOST_READ_SENTENCES: u32 = 300;
/// A description names only this many of the files.
const NAMED_FILES: usize = 3;

pub(super) fn open_index(library: &Library) -> Result<SentenceFile> {
    Ok(SentenceFile::open(&library.folder().sentences_path())?)
}

/// Whether the library has any sentences of its own.
pub(crate) fn has_index(library: &Library) -> Result<bool> {
    Ok(library.folder().sentences_path().exists() && !open_index(library)?.sources()?.is_empty())
}

pub(super) struct Index {
    path: PathBuf,
    sources: Vec<SentenceSource>,
    /// One for each thread that has searched.
    idle: Mutex<Vec<SentenceFile>>,
}

impl Index {
    pub fn open(library: &Library) -> Result<Self> {
        let file = open_index(library)?;
        let sources = file.sources()?;
        if sources.is_empty() {
            return Err(KnowledgeError::EmptyIndex.into());
        }
        Ok(Self { path: library.folder().sentences_path(), sources, idle: Mutex::new(vec![file]) })
    }

    fn search(&self, phrase: &str, page: u32) -> Result<Option<Vec<Document>>> {
        let idle = self.idle.lock().pop();
        let file = match idle {
            Some(file) => file,
            None => SentenceFile::open(&self.path)?,
        };
        let first = page as usize * PAGE_DOCUMENTS;
        let mut found = Vec::new();
        file.each_document(phrase, MOST_READ_SENTENCES, |document| {
            let sentences = useful(document.sentences.iter().map(String::as_str), phrase);
            if !sentences.is_empty() {
                found.push(Document { sentences, ..document });
            }
            if found.len() < first + PAGE_DOCUMENTS {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        self.idle.lock().push(file);
        Ok((found.len() > first).then(|| found.split_off(first)))
    }
}

impl Sentences for Index {
    fn documents(
        &self,
        phrase: &str,
        page: u32,
        _: &dyn Monitor,
    ) -> Result<Option<Vec<Document>>, RecogniserError> {
        self.search(phrase, page).map_err(|error| RecogniserError::Source(error.to_string()))
    }

    fn version(&self) -> String {
        let hashes = self.sources.iter().map(|source| Key::word(&source.sha256));
        format!("index {:016x}", hashes.fold(Key(0), Key::then).0)
    }

    fn description(&self) -> String {
        let sentences = self.sources.iter().map(|source| source.sentences).sum();
        let names: Vec<_> =
            self.sources.iter().take(NAMED_FILES).map(|source| source.name.as_str()).collect();
        let more = if self.sources.len() > NAMED_FILES { " and more" } else { "" };
        format!("an index of {} ({}{more})", counted(sentences, "sentence"), names.join(", "))
    }
}
