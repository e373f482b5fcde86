//! What the online sources share: consent, one search at a time, and the cache.

use std::path::PathBuf;

use parking_lot::Mutex;
use twiner_engine::{
    Cancelled, MethodError, Monitor,
    lookup::{Sentences, SourceKind},
};
use twiner_store::AnswerFile;
use twiner_text::Document;

use super::{Service, http::Client, is_on, mediawiki, searxng};
use crate::{Error, ErrorCode, Result};

pub struct Answer {
    /// `None` if the search has no results.
    pub documents: Option<Vec<Document>>,
    /// Some result could not be read, so another try may find more.
    pub is_partial: bool,
}

pub struct Online {
    kind: SourceKind,
    service: Service,
    user_file: PathBuf,
    state: Mutex<State>,
}

struct State {
    answers: AnswerFile,
    client: Option<Client>,
    /// After a failure, the searches that were waiting their turn are not sent.
    failure: Option<Error>,
}

impl Online {
    pub fn new(
        kind: SourceKind,
        service: Service,
        answers: AnswerFile,
        user_file: PathBuf,
    ) -> Self {
        Self {
            kind,
            service,
            user_file,
            state: State { answers, client: None, failure: None }.into(),
        }
    }

    fn ask(
        &self,
        state: &mut State,
        query: &str,
        page: u32,
        monitor: &dyn Monitor,
    ) -> Result<Option<Vec<Document>>> {
        let url = &self.service.url;
        if let Some(cached) = state.answers.get(url, query, page)? {
            return Ok(serde_json::from_str(&cached)?);
        }
        if !is_on(&self.user_file, self.kind, url)? {
            let name = if self.kind == SourceKind::Mediawiki { "mediawiki" } else { "searxng" };
            return Err(Error::failed(format!(
                "This source of sentences is off, so nothing was sent. Turn it on in the Lookup settings, or with `twiner sentences on {name}`."
            )));
        }
        let Some(quoted) = quoted(query) else { return Ok(None) };
        let client = state.client.get_or_insert_with(|| Client::new(&self.service));
        let answer = match self.kind {
            SourceKind::Mediawiki => mediawiki::search(client, query, &quoted, page, monitor),
            _ => searxng::search(client, query, &quoted, page, monitor),
        };
        let answer = answer.map_err(|error| Error {
            message: format!(
                "{url}: {} The answers so far are kept; analyse again to go on.",
                error.message
            ),
            ..error
        })?;
        if !answer.is_partial {
            state.answers.set(url, query, page, &serde_json::to_string(&answer.documents)?)?;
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
    ) -> std::result::Result<Option<Vec<Document>>, MethodError> {
        let state = &mut *self.state.lock();
        monitor.check()?;
        let answer =
            state.failure.clone().map_or_else(|| self.ask(state, phrase, page, monitor), Err);
        answer.map_err(|error| match state.failure.insert(error) {
            error if error.code == ErrorCode::Cancelled => Cancelled.into(),
            error => MethodError::Source(error.message.clone()),
        })
    }

    fn version(&self) -> String {
        self.service.url.clone()
    }

    fn description(&self) -> String {
        Some(self.service.url.clone()).filter(|url| !url.is_empty()).unwrap_or("SearXNG".into())
    }
}

/// A phrase in quotes, without the signs that a search engine takes for commands.
fn quoted(phrase: &str) -> Option<String> {
    let plain =
        phrase.replace(|c: char| !c.is_alphanumeric() && !"'’.&-".contains(c) && c.is_ascii(), " ");
    let words: Vec<_> = plain.split_whitespace().map(|word| word.trim_start_matches('-')).collect();
    plain.contains(char::is_alphanumeric).then(|| format!("\"{}\"", words.join(" ")))
}
