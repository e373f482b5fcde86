//! snscrape, twscrape and Apify.

use serde_json::Value;

use super::{
    lookup::{Lookup, escaped_text},
    shape::{Shape, retweet_of},
};
use crate::draft::Draft;

pub static SNSCRAPE: Shape = Shape {
    name: "snscrape or twscrape",
    recognises: |record| {
        (record.has("rawContent") || record.has("content"))
            && record.has("date")
            && record.get("retweetedTweet").is_some()
    },
    read: |record, _| vec![Ok(snscrape(record))],
};

pub static APIFY: Shape = Shape {
    name: "Apify",
    recognises: |record| record.has("createdAt") && record.has("author.userName"),
    read: |record, _| vec![Ok(apify(record))],
};

fn snscrape(tweet: &Value) -> Draft {
    let original = tweet.at("retweetedTweet");
    let draft = Draft {
        id: tweet.text(&["id_str", "id"]),
        is_tweet: true,
        time: tweet.text(&["date"]),
        author: tweet.text(&["user.username", "username"]),
        text: escaped_text(tweet, &["rawContent", "content"]),
        is_retweet: Some(original.is_some()),
        lang: tweet.text(&["lang"]),
        ..Draft::default()
    };
    retweet_of(original.map(snscrape), draft)
}

fn apify(tweet: &Value) -> Draft {
    let original =
        tweet.at("retweet").or(tweet.at("retweeted_tweet")).filter(|original| original.is_object());
    let texts = ["fullText", "text"].map(|key| escaped_text(tweet, &[key]));
    let draft = Draft {
        id: tweet.text(&["id"]),
        is_tweet: true,
        time: tweet.text(&["createdAt"]),
        author: tweet.text(&["author.userName"]),
        text: texts.into_iter().max_by_key(String::len).unwrap_or_default(),
        is_retweet: tweet["isRetweet"].as_bool(),
        lang: tweet.text(&["lang"]),
        ..Draft::default()
    };
    retweet_of(original.map(apify), draft)
}
