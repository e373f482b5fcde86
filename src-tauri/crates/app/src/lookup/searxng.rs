//! Sentences from the open web: the result pages of the user's own SearXNG.

use serde_json::Value;
use twiner_engine::{
    Monitor,
    lookup::{PAGE_DOCUMENTS, useful},
};
use twiner_text::{Document, sentences};

use super::{
    http::Client,
    online::Answer,
    public::{Fetched, fetch},
};
use crate::{Error, Result};

/// If this many pages are tried and none answers, the fault is not theirs.
const ENOUGH_SILENT_PAGES: usize = 3;

pub fn search(
    client: &mut Client,
    phrase: &str,
    query: &str,
    page: u32,
    monitor: &dyn Monitor,
) -> Result<Answer> {
    let url = format!("{}/search", client.url.trim_end_matches('/').trim_end_matches("/search"));
    let query = [
        ("q", query),
        ("format", "json"),
        ("language", "en"),
        ("categories", "general"),
        ("pageno", &(page + 1).to_string()),
    ];
    // Engines that failed still give a 200, and their silence is not "no results".
    let busy = |answer: &Value| {
        (answer["results"][0].is_null() && !answer["unresponsive_engines"][0].is_null())
            .then(|| "its search engines did not answer".into())
    };
    let answer = client.json(
        &url,
        &query,
        "it refused (403). Add json to search.formats in its settings.yml.",
        busy,
        monitor,
    )?;
    let results = answer["results"]
        .as_array()
        .ok_or_else(|| Error::failed("its answer is not SearXNG’s. Check the address."))?;

    let (mut documents, mut read, mut silent) = (Vec::new(), 0, 0);
    for result in results.iter().take(PAGE_DOCUMENTS) {
        monitor.check()?;
        let text = |key: &str| result[key].as_str().unwrap_or_default();
        let mut found = Vec::new();
        match fetch(text("url")) {
            Fetched::Text(page) => (read, found) = (read + 1, useful(sentences(&page), phrase)),
            Fetched::Silent => silent += 1,
            Fetched::Nothing => {}
        }
        if found.is_empty() {
            found = useful(sentences(text("content")), phrase);
        }
        documents.extend((!found.is_empty()).then(|| Document {
            title: text("title").into(),
            link: Some(text("url").into()),
            sentences: found,
        }));
    }
    if read == 0 && silent >= ENOUGH_SILENT_PAGES {
        return Err(Error::failed(
            "none of its result pages can be reached. Check your connection.",
        ));
    }
    Ok(Answer {
        is_partial: silent > 0 && documents.is_empty(),
        documents: (!results.is_empty()).then_some(documents),
    })
}
