//! Twitter's own formats: API v1.1 and v2, Gnip, and the personal archive.

use serde_json::Value;

use super::{
    companions::{Companions, v2_text},
    lookup::{Lookup, escaped_text},
    shape::{Shape, retweet_of},
};
use crate::draft::{Draft, Found};

pub static V1: Shape = Shape {
    name: "Twitter API v1.1",
    recognises: |record| {
        (record.has("text") || record.has("full_text"))
            && record.has("created_at")
            && [
                "truncated",
                "retweeted_status",
                "extended_tweet",
                "user.id_str",
                "entities.user_mentions",
            ]
            .iter()
            .any(|key| record.has(key))
            && !record.get("user").is_some_and(Value::is_string)
            && (record.has("user") || record.has("entities") || record.has("retweeted_status"))
    },
    read: |record, _| vec![Ok(v1(record))],
};

pub static ARCHIVE: Shape = Shape {
    name: "Twitter archive",
    recognises: |record| record.has("tweet.full_text") && record.has("tweet.id_str"),
    read: |record, companions| {
        let mut draft = v1(record.at("tweet").unwrap_or(record));
        draft.is_retweet = None;
        draft.author = companions.owner.clone();
        if let Some(text) = companions.long_text(&draft) {
            draft.text = text.to_owned();
        }
        vec![Ok(draft)]
    },
};

pub static GNIP: Shape = Shape {
    name: "Gnip activity streams",
    recognises: |record| record.has("verb") && record.has("postedTime"),
    read: |record, _| {
        let original = record.at("object").filter(|_| record.is("verb", "share"));
        vec![Ok(retweet_of(original.map(gnip), gnip(record)))]
    },
};

pub static V2_PAGE: Shape = Shape {
    name: "Twitter API v2 pages",
    recognises: |record| {
        record.list("data").first().is_some_and(|post| post.has("id") && post.has("text"))
            && (record.has("includes")
                || record.has("meta")
                || record.has("matching_rules")
                || is_v2(&record.list("data")[0]))
    },
    read: |page, _| v2_page(page),
};

pub static V2: Shape = Shape {
    name: "Twitter API v2",
    recognises: is_v2,
    read: |record, companions| vec![Ok(v2(record, companions))],
};

pub fn v1(tweet: &Value) -> Draft {
    let original = tweet.at("retweeted_status");
    let draft = Draft {
        id: tweet.text(&["id_str", "id"]),
        is_tweet: true,
        time: tweet.text(&["created_at"]),
        author: tweet.text(&["user.screen_name"]),
        text: escaped_text(tweet, &["extended_tweet.full_text", "full_text", "text"]),
        // An archive's tweets come without their author, and without this field.
        is_retweet: (original.is_some() || tweet.has("user")).then_some(original.is_some()),
        is_cut: tweet["truncated"] == true && !tweet.has("extended_tweet"),
        lang: tweet.text(&["lang"]),
        ..Draft::default()
    };
    retweet_of(original.map(v1), draft)
}

fn gnip(activity: &Value) -> Draft {
    Draft {
        id: activity.text(&["id"]).and_then(|id| id.rsplit(':').next().map(str::to_owned)),
        is_tweet: true,
        time: activity.text(&["postedTime"]),
        author: activity.text(&["actor.preferredUsername"]),
        text: escaped_text(activity, &["long_object.body", "body"]),
        is_retweet: Some(activity.is("verb", "share")),
        lang: activity.text(&["twitter_lang"]),
        ..Draft::default()
    }
}

fn is_v2(record: &Value) -> bool {
    let is_only_v2 = ["edit_history_tweet_ids", "referenced_tweets", "public_metrics", "__twarc"];
    record.has("id") && record.has("text") && is_only_v2.iter().any(|key| record.has(key))
}

fn v2_page(page: &Value) -> Vec<Found> {
    let mut includes = Companions::default();
    includes.add_includes(&page["includes"]);
    page.list("data").iter().map(|tweet| Ok(v2(tweet, &includes))).collect()
}

fn v2(tweet: &Value, includes: &Companions) -> Draft {
    let reference =
        tweet.list("referenced_tweets").iter().find(|other| other.is("type", "retweeted"));
    let original = reference.map(|reference| {
        let included = reference.text(&["id"]).and_then(|id| includes.texts.get(&id).cloned());
        Draft { text: included.unwrap_or_else(|| v2_text(reference)), ..Draft::default() }
    });
    let author_id = tweet.text(&["author_id"]);
    let included_author = author_id.as_ref().and_then(|id| includes.authors.get(id).cloned());
    let draft = Draft {
        id: tweet.text(&["id"]),
        is_tweet: true,
        time: tweet.text(&["created_at"]),
        author: tweet.text(&["author.username", "username"]).or(included_author).or(author_id),
        text: v2_text(tweet),
        // The API leaves the references out unless they are asked for.
        is_retweet: (tweet.has("referenced_tweets") || tweet.has("conversation_id"))
            .then_some(reference.is_some()),
        lang: tweet.text(&["lang"]),
        ..Draft::default()
    };
    retweet_of(original, draft)
}
