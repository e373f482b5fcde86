//! The responses that X's own web pages receive, as saved or as Zeeschuimer captures them.

use serde_json::Value;

use super::{
    lookup::Lookup,
    shape::{Shape, retweet_of},
    twitter,
};
use crate::draft::{Draft, Found};

pub static RESPONSE: Shape = Shape {
    name: "X web responses",
    recognises: |record| {
        record.has("legacy.full_text") || (record.has("data") && !posts_in(record).is_empty())
    },
    read: |record, _| posts_in(record),
};

pub static ZEESCHUIMER: Shape = Shape {
    name: "Zeeschuimer",
    recognises: |record| record.has("source_platform") && record.has("data"),
    read: |record, _| {
        let platform = record.text(&["source_platform"]).unwrap_or_default();
        let data = &record["data"];
        vec![match platform.as_str() {
            "twitter.com" | "x.com" if data["promoted"] == true => Err(ADVERT.into()),
            "twitter.com" | "x.com" => Ok(tweet(data)),
            _ => Err(format!("A capture from {platform:.40}, not from X")),
        }]
    },
};

const ADVERT: &str = "An advert";

/// Posts sit at varying depth. Those inside one, such as a quoted post, are context.
fn posts_in(value: &Value) -> Vec<Found> {
    match (value, value.at("tweet_results.result")) {
        (_, Some(_)) if value.has("promotedMetadata") => vec![Err(ADVERT.into())],
        (_, Some(result)) => vec![Ok(tweet(result))],
        _ if value.has("legacy.full_text") => vec![Ok(tweet(value))],
        (Value::Object(object), _) => object.values().flat_map(posts_in).collect(),
        (Value::Array(items), _) => items.iter().flat_map(posts_in).collect(),
        _ => Vec::new(),
    }
}

fn tweet(result: &Value) -> Draft {
    let result = result.at("tweet").unwrap_or(result);
    let legacy = twitter::v1(result.at("legacy").unwrap_or(result));
    let original = result.at("legacy.retweeted_status_result.result");
    let handles = [
        "core.user_results.result.core.screen_name",
        "core.user_results.result.legacy.screen_name",
        "user.screen_name",
    ];
    let draft = Draft {
        id: result.text(&["rest_id"]).or(legacy.id),
        author: result.text(&handles),
        // Unlike the short text, the long one is not escaped.
        text: result.text(&["note_tweet.note_tweet_results.result.text"]).unwrap_or(legacy.text),
        is_retweet: Some(original.is_some()),
        ..legacy
    };
    retweet_of(original.map(tweet), draft)
}
