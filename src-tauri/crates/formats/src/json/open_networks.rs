//! Bluesky and Mastodon.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::{
    lookup::Lookup,
    shape::{Shape, retweet_of},
};
use crate::draft::{Draft, Found, unescaped};

const POST: &str = "app.bsky.feed.post";

pub static JETSTREAM: Shape = Shape {
    name: "Bluesky Jetstream",
    recognises: |event| event.has("did") && event.has("time_us"),
    read: |event, _| vec![jetstream(event)],
};

pub static BLUESKY: Shape = Shape {
    name: "Bluesky",
    recognises: |item| {
        ["post.record.$type", "record.$type", "value.$type"].iter().any(|path| item.is(path, POST))
    },
    read: |item, _| {
        let post = item.at("post").unwrap_or(item);
        let record = post.at("record").or(post.at("value")).unwrap_or(post);
        let is_repost = item.is("reason.$type", "app.bsky.feed.defs#reasonRepost");
        let draft = bluesky(post.text(&["uri"]), record);
        let author = post.text(&["author.handle"]).or(draft.author);
        vec![Ok(Draft { author, is_retweet: Some(is_repost), ..draft })]
    },
};

pub static MASTODON: Shape = Shape {
    name: "Mastodon",
    recognises: |status| status.has("account.acct") && status.has("content"),
    read: |status, _| match status["visibility"].as_str() {
        Some("direct" | "private") => vec![Err(NOT_PUBLIC.into())],
        _ => vec![Ok(mastodon(status))],
    },
};

pub static OUTBOX: Shape = Shape {
    name: "Mastodon archive",
    recognises: |activity| {
        activity.has("actor") && activity.has("published") && activity.has("object")
    },
    read: |activity, _| vec![outbox(activity)],
};

const NOT_PUBLIC: &str = "A private message, or a post for followers only";

fn jetstream(event: &Value) -> Found {
    if !event.is("commit.collection", POST) || !event.is("commit.operation", "create") {
        return Err("Not a new post".into());
    }
    let account = event.text(&["did"]).unwrap_or_default();
    let key = event.text(&["commit.rkey"]).unwrap_or_default();
    Ok(bluesky(Some(format!("at://{account}/{POST}/{key}")), &event["commit"]["record"]))
}

fn bluesky(uri: Option<String>, record: &Value) -> Draft {
    Draft {
        author: uri.as_deref().and_then(|uri| uri.split('/').nth(2)).map(str::to_owned),
        id: uri,
        time: record.text(&["createdAt"]),
        text: record.text(&["text"]).unwrap_or_default(),
        is_retweet: Some(false),
        is_original_text: true,
        lang: record.list("langs").first().and_then(Value::as_str).map(str::to_owned),
        ..Draft::default()
    }
}

fn mastodon(status: &Value) -> Draft {
    let draft = Draft {
        id: status.text(&["id"]),
        address: status.text(&["uri"]),
        time: status.text(&["created_at"]),
        author: status.text(&["account.acct"]),
        text: html_as_text(&status["content"]),
        is_retweet: Some(status.has("reblog")),
        lang: status.text(&["language", "reblog.language"]),
        ..Draft::default()
    };
    retweet_of(status.at("reblog").map(mastodon), draft)
}

fn outbox(activity: &Value) -> Found {
    if !activity.is("type", "Create") {
        return Err("A boost, whose text the archive does not hold".into());
    }
    let audience: Vec<_> =
        ["to", "cc"].iter().flat_map(|key| activity.list(key)).filter_map(Value::as_str).collect();
    if !audience.is_empty() && !audience.iter().any(|address| address.ends_with("Public")) {
        return Err(NOT_PUBLIC.into());
    }
    let note = &activity["object"];
    Ok(Draft {
        id: note.text(&["id"]),
        time: activity.text(&["published"]),
        author: activity.text(&["actor"]),
        text: html_as_text(&note["content"]),
        is_retweet: Some(false),
        lang: note["contentMap"].as_object().and_then(|map| map.keys().next().cloned()),
        ..Draft::default()
    })
}

/// Servers reduce a post to a few plain tags, so these can simply be dropped.
fn html_as_text(html: &Value) -> String {
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("<(/?[a-z0-9]+)[^>]*>").expect("a valid pattern"));
    let html = html.as_str().unwrap_or_default();
    let text = TAG.replace_all(html, |tag: &Captures| match &tag[1] {
        "br" | "/li" => "\n",
        "/p" => "\n\n",
        _ => "",
    });
    unescaped(&text)
}
