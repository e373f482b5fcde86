//! Sentences from the open web: the result pages of the user's own SearXNG.

use serde_json::Value;
use twiner_engine::{
    Monitor,
    lookup::{PAGE_DOCUMENTS, useful},
};
use twiner_text::{Document, sentences};

use super::{
    http::{Answer, Client, Request},
    public::{Fetched, fetch},
};
use crate::error::ServiceError;

/// If this many pages are tried and none answers, the fault is not theirs.
const ENOUGH_SILENT_PAGES: usize = 3;

/// Sends `query`, and keeps the sentences with `phrase`.
pub fn search(
    client: &mut Client,
    phrase: &str,
    query: &str,
    page: u32,
    monitor: &dyn Monitor,
) -> Result<Answer, ServiceError> {
    let url = format!("{}/search", client.url.trim_end_matches('/').trim_end_matches("/search"));
    let query = [
        ("q", query),
        ("format", "json"),
        ("language", "en"),
        ("categories", "general"),
        ("pageno", &(page + 1).to_string()),
    ];
    let request =
        Request { url: &url, query: &query, refusal: || ServiceError::SearxngRefused, busy };
    let answer = client.json(&request, monitor)?;
    let results = answer["results"].as_array().ok_or(ServiceError::NotSearxng)?;

    let mut documents = Vec::new();
    let mut read_pages = 0;
    let mut silent_pages = 0;
    for result in results.iter().take(PAGE_DOCUMENTS) {
        monitor.check()?;
        let link = field(result, "url");
        let mut found = Vec::new();
        match fetch(link) {
            Fetched::Text(page) => {
                read_pages += 1;
                found = useful(sentences(&page), phrase);
            }
            Fetched::Silent => silent_pages += 1,
            Fetched::Nothing => {}
        }
        if found.is_empty() {
            found = useful(sentences(field(result, "content")), phrase);
        }
        if !found.is_empty() {
            let title = field(result, "title").into();
            documents.push(Document { title, link: Some(link.into()), sentences: found });
        }
    }
    if read_pages == 0 && silent_pages >= ENOUGH_SILENT_PAGES {
        return Err(ServiceError::PagesUnreachable);
    }
    Ok(Answer {
        is_partial: silent_pages > 0 && documents.is_empty(),
        documents: (!results.is_empty()).then_some(documents),
    })
}

/// Engines that failed still give a 200, and their silence is not "no results".
fn busy(answer: &Value) -> Option<ServiceError> {
    let is_silent = answer["results"][0].is_null() && !answer["unresponsive_engines"][0].is_null();
    is_silent.then_some(ServiceError::EnginesSilent)
}

fn field<'a>(result: &'a Value, key: &str) -> &'a str {
    result[key].as_str().unwrap_or_default()
}
