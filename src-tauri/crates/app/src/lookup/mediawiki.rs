//! Sentences from a MediaWiki site, through its search and the TextExtracts extension.

use serde_json::Value;
use twiner_engine::{
    Monitor,
    lookup::{PAGE_DOCUMENTS, useful},
};
use twiner_text::{Document, sentences};

use super::http::{Answer, Client, Request};
use crate::error::ServiceError;

/// One request gives ten introductions, but only one whole article.
const WHOLE_ARTICLES: usize = 2;
/// The codes of errors that pass hold one of these.
const BUSY_CODES: [&str; 4] = ["maxlag", "ratelimited", "too-busy", "backend-error"];

/// Sends `query`, and keeps the sentences with `phrase`.
pub fn search(
    client: &mut Client,
    phrase: &str,
    query: &str,
    page: u32,
    monitor: &dyn Monitor,
) -> Result<Answer, ServiceError> {
    let limit = PAGE_DOCUMENTS.to_string();
    let offset = (page as usize * PAGE_DOCUMENTS).to_string();
    let search = [
        ("generator", "search"),
        ("gsrsearch", query),
        ("gsrwhat", "text"),
        ("gsrnamespace", "0"),
        ("gsrlimit", &limit),
        ("gsroffset", &offset),
        ("exintro", "1"),
        ("exlimit", &limit),
    ];
    let mut hits = pages(client, &search, monitor)?;
    hits.sort_by_key(|hit| hit["index"].as_u64());
    let mut documents: Vec<_> = hits.iter().filter_map(|hit| document(hit, phrase)).collect();
    if documents.is_empty() {
        for hit in hits.iter().take(WHOLE_ARTICLES) {
            let whole = pages(client, &[("pageids", &hit["pageid"].to_string())], monitor)?;
            documents.extend(whole.iter().filter_map(|article| document(article, phrase)));
        }
    }
    Ok(Answer { documents: (!hits.is_empty()).then_some(documents), is_partial: false })
}

/// `None` if no sentence of the page holds the phrase.
fn document(page: &Value, phrase: &str) -> Option<Document> {
    let found = useful(sentences(page["extract"].as_str()?), phrase);
    if found.is_empty() {
        return None;
    }
    Some(Document {
        title: page["title"].as_str().unwrap_or_default().into(),
        link: page["fullurl"].as_str().map(str::to_owned),
        sentences: found,
    })
}

fn pages(
    client: &mut Client,
    which: &[(&str, &str)],
    monitor: &dyn Monitor,
) -> Result<Vec<Value>, ServiceError> {
    let common = [
        ("action", "query"),
        ("format", "json"),
        ("formatversion", "2"),
        ("maxlag", "5"),
        ("prop", "extracts|info"),
        ("inprop", "url"),
        ("explaintext", "1"),
        ("exsectionformat", "plain"),
    ];
    let request = Request {
        url: &client.url.clone(),
        query: &[&common, which].concat(),
        refusal: || ServiceError::WikiRefused,
        busy,
    };
    let mut answer = client.json(&request, monitor)?;
    if let Some(error) = answer.get("error") {
        return Err(ServiceError::WikiReports(error["info"].as_str().unwrap_or("unknown.").into()));
    }
    if answer["warnings"]["query"].to_string().contains("extracts") {
        return Err(ServiceError::NoExtracts);
    }
    match answer.pointer_mut("/query/pages").map(Value::take) {
        Some(Value::Array(pages)) => Ok(pages),
        // A search without results has only this key.
        None if answer.get("batchcomplete").is_some() => Ok(Vec::new()),
        _ => Err(ServiceError::NotAWiki),
    }
}

fn busy(answer: &Value) -> Option<ServiceError> {
    let code = answer["error"]["code"].as_str()?;
    let is_busy = BUSY_CODES.iter().any(|busy| code.contains(busy));
    is_busy.then(|| ServiceError::WikiBusy(code.into()))
}
