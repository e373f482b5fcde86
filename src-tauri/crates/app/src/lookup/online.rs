//! What the online sources share: consent, one search at a time, and the cache.

use parking_lot::Mutex;
use twiner_engine::{
    Cancelled, Monitor, RecogniserError,
    lookup::{Sentences, SourceKind},
};
use twiner_store::{AnswerFile, Change, Topic};
use twiner_text::Document;

use super::{
    http::Client,
    mediawiki, searxng,
    settings::{Service, service},
};
use crate::{
    error::{Error, ErrorCode, KnowledgeError, Result},
    library::Library,
};

pub(super) fn open_answers(library: &Library) -> Result<AnswerFile> {
    Ok(AnswerFile::open(&library.folder().answers_path())?)
}

/// Empties the cache of the online sources' answers.
pub fn forget_answers(library: &Library) -> Result<()> {
    open_answers(library)?.clear()?;
    library.note(Change::of_library(Topic::Sources))
}

pub(super) struct Online {
    library: Library,
    kind: SourceKind,
    service: Service,
    state: Mutex<State>,
}

struct State {
    answers: AnswerFile,
    client: Option<Client>,
    /// After a failure, the searches that were waiting their turn are not sent.
    failure: Option<RecogniserError>,
}

impl Online {
    /// Nothing is sent yet.
    pub fn open(library: &Library, kind: SourceKind) -> Result<Self> {
        let state = State { answers: open_answers(library)?, client: None, failure: None };
        let service = service(library, kind)?;
        Ok(Self { library: library.clone(), kind, service, state: Mutex::new(state) })
    }

    /// The user may turn a service off during a long analysis, so this is asked before each search.
    fn is_still_on(&self) -> Result<bool> {
        let now = service(&self.library, self.kind)?;
        Ok(now.is_on && now.url == self.service.url)
    }

    fn ask(
        &self,
        state: &mut State,
        phrase: &str,
        page: u32,
        monitor: &dyn Monitor,
    ) -> Result<Option<Vec<Document>>> {
        let Service { url, contact, .. } = &self.service;
        if let Some(cached) = state.answers.get(url, phrase, page)? {
            return Ok(serde_json::from_str(&cached)?);
        }
        if !self.is_still_on()? {
            return Err(RecogniserError::SourceOff.into());
        }
        let Some(query) = quoted(phrase) else { return Ok(None) };
        let client = state.client.get_or_insert_with(|| Client::new(url, contact));
        let answer = match self.kind {
            SourceKind::Mediawiki => mediawiki::search(client, phrase, &query, page, monitor),
            _ => searxng::search(client, phrase, &query, page, monitor),
        };
        let answer = answer.map_err(|cause| KnowledgeError::Service { url: url.clone(), cause })?;
        if !answer.is_partial {
            state.answers.set(url, phrase, page, &serde_json::to_string(&answer.documents)?)?;
        }
        Ok(answer.documents)
    }
}

impl Sentences for Online {
    fn documents(
        &self,
        phrase: &str,
        page: u32,
        monitor: &dyn Monitor,
    ) -> Result<Option<Vec<Document>>, RecogniserError> {
        let mut state = self.state.lock();
        monitor.check()?;
        if let Some(failure) = &state.failure {
            return Err(failure.clone());
        }
        let answer = self.ask(&mut state, phrase, page, monitor).map_err(for_recogniser);
        state.failure = answer.as_ref().err().cloned();
        answer
    }

    fn version(&self) -> String {
        self.service.url.clone()
    }

    fn description(&self) -> String {
        if self.service.url.is_empty() { "SearXNG".into() } else { self.service.url.clone() }
    }
}

fn for_recogniser(error: Error) -> RecogniserError {
    match error {
        Error::Recogniser(error) => error,
        error if error.code() == ErrorCode::Cancelled => Cancelled.into(),
        error => RecogniserError::Source(error.to_string()),
    }
}

/// A phrase in quotes, without the signs that a search engine takes for commands.
fn quoted(phrase: &str) -> Option<String> {
    let plain =
        phrase.replace(|c: char| !c.is_alphanumeric() && !"'’.&-".contains(c) && c.is_ascii(), " ");
    let words: Vec<_> = plain.split_whitespace().map(|word| word.trim_start_matches('-')).collect();
    plain.contains(char::is_alphanumeric).then(|| format!("\"{}\"", words.join(" ")))
}
