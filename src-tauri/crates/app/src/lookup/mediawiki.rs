//! Sentences from a MediaWiki site, through its search and the TextExtracts extension.

use serde_json::Value;
use twiner_engine::{
    Monitor,
    lookup::{PAGE_DOCUMENTS, useful},
};
use twiner_text::{Document, sentences};

use super::{http::Client, online::Answer};
use crate::{Error, Result};

/// One request gives ten introductions, but only one whole article.
const WHOLE_ARTICLES: usize = 2;

pub fn search(
    client: &mut Client,
    phrase: &str,
    query: &str,
    page: u32,
    monitor: &dyn Monitor,
) -> Result<Answer> {
    let (limit, offset) =
        (PAGE_DOCUMENTS.to_string(), (page as usize * PAGE_DOCUMENTS).to_string());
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
    let document = |page: &Value| {
        let text = |key: &str| page[key].as_str().unwrap_or_default();
        let found = useful(sentences(text("extract")), phrase);
        (!found.is_empty()).then(|| Document {
            title: text("title").into(),
            link: page["fullurl"].as_str().map(str::to_owned),
            sentences: found,
        })
    };
    let mut documents: Vec<_> = hits.iter().filter_map(document).collect();
    for hit in hits.iter().take(if documents.is_empty() { WHOLE_ARTICLES } else { 0 }) {
        documents.extend(
            pages(client, &[("pageids", &hit["pageid"].to_string())], monitor)?
                .iter()
                .filter_map(document),
        );
    }
    Ok(Answer { documents: (!hits.is_empty()).then_some(documents), is_partial: false })
}

fn pages(client: &mut Client, which: &[(&str, &str)], monitor: &dyn Monitor) -> Result<Vec<Value>> {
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
    let busy = |answer: &Value| {
        let code = answer["error"]["code"].as_str()?;
        ["maxlag", "ratelimited", "too-busy", "backend-error"]
            .iter()
            .any(|passing| code.contains(passing))
            .then(|| format!("it is busy ({code})"))
    };
    let forbidden = "it refused this program (403). Check the contact that you gave.";
    let mut answer =
        client.json(&client.url.clone(), &[&common, which].concat(), forbidden, busy, monitor)?;
    if let Some(error) = answer.get("error") {
        return Err(Error::failed(format!(
            "it reports an error: {:.200}",
            error["info"].as_str().unwrap_or("unknown.")
        )));
    }
    if answer["warnings"]["query"].to_string().contains("extracts") {
        return Err(Error::failed(
            "it lacks the TextExtracts extension, which gives the articles’ text.",
        ));
    }
    match answer.pointer_mut("/query/pages").map(Value::take) {
        Some(Value::Array(pages)) => Ok(pages),
        // A search without results has only this key.
        None if answer.get("batchcomplete").is_some() => Ok(Vec::new()),
        _ => Err(Error::failed(
            "its answer is not MediaWiki’s. Give the address that ends in api.php.",
        )),
    }
}
