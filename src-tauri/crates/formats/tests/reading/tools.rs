use serde_json::{Value, json};

use crate::{ID, read};

const TIME: &str = "2024-03-05T13:02:46Z";
const V1_TIME: &str = "Tue Mar 05 13:02:46 +0000 2024";

/// One retweet by ann of "Rain & wind", as each tool writes it.
fn retweets() -> Vec<Value> {
    let (cut, whole) = ("RT @bob: Rain…", "Rain &amp; wind");
    let user = json!({"user_results": {"result": {"core": {"screen_name": "ann"}}}});
    let long = json!({"note_tweet": {"note_tweet_results": {"result": {"text": "Rain & wind"}}}, "legacy": {"full_text": "Rain…"}});
    let web = json!({"rest_id": ID, "core": user, "legacy": {"created_at": V1_TIME, "full_text": cut, "retweeted_status_result": {"result": {"tweet": long}}}});
    let v2 = json!({"id": ID, "text": cut, "author_id": "7", "referenced_tweets": [{"type": "retweeted", "id": "5"}]});
    vec![
        json!({"id_str": ID, "created_at": V1_TIME, "text": cut, "user": {"screen_name": "ann"}, "retweeted_status": {"text": "Rain…", "extended_tweet": {"full_text": whole}}}),
        json!({"data": [v2], "includes": {"users": [{"id": "7", "username": "ann"}], "tweets": [{"id": "5", "text": whole}]}}),
        json!({"id": ID, "text": cut, "author": {"username": "ann"}, "referenced_tweets": [{"type": "retweeted", "text": whole}]}),
        json!({"id": format!("tag:x,2005:{ID}"), "verb": "share", "postedTime": TIME, "body": cut, "actor": {"preferredUsername": "ann"}, "object": {"long_object": {"body": whole}}}),
        json!({"data": {"timeline": [{"content": {"tweet_results": {"result": web}}}]}}),
        json!({"source_platform": "twitter.com", "data": web}),
        json!({"id": 1_765_000_000_000_000_001_u64, "date": TIME, "rawContent": cut, "user": {"username": "ann"}, "retweetedTweet": {"rawContent": whole}}),
        json!({"id": ID, "createdAt": V1_TIME, "text": cut, "author": {"userName": "ann"}, "isRetweet": true, "retweet": {"fullText": whole}}),
        json!({"feed": [{"reason": {"$type": "app.bsky.feed.defs#reasonRepost"}, "post": {"uri": "at://did:x/p/1", "author": {"handle": "ann"},
            "record": {"$type": "app.bsky.feed.post", "createdAt": TIME, "text": "Rain & wind"}}}]}),
        json!({"id": "9", "created_at": TIME, "account": {"acct": "ann"}, "content": "", "reblog": {"content": "<p><a href=\"x\">Rain</a> &amp; wind</p>"}}),
        json!({"Posted": TIME, "account": {"handle": "ann"}, "Message": "RT @bob: Rain &amp; wind"}),
    ]
}

#[test]
fn every_tool_gives_the_same_post_in_every_framing() {
    let post = format!("{TIME} ann RT Rain & wind");
    for record in retweets() {
        let pretty = serde_json::to_string_pretty(&record).unwrap();
        assert_eq!(read(record.to_string()), post, "{record}");
        for two in [
            format!("{record}\n\n{record}\n"),
            format!("[{record},{record}]"),
            format!("[\n{pretty},\n{pretty}\n]"),
            format!("{pretty}\n{pretty}"),
        ] {
            assert_eq!(read(&two), format!("{post}\n{post}"), "{two}");
        }
    }
}

#[test]
fn notices_adverts_and_private_posts_are_skipped_with_a_reason() {
    let tweet = &retweets()[0];
    assert!(
        read(format!("{{\"limit\": {{\"track\": 3}}}}\n{tweet}\n"))
            .starts_with("line 1: Not a post: a record of “limit”\n2024")
    );
    let advert = json!({"source_platform": "twitter.com", "data": {"promoted": true}});
    assert!(read(format!("{advert}\n{}\n", retweets()[5])).starts_with("line 1: An advert\n2024"));
    let toot = |to| json!({"type": "Create", "actor": "ann", "published": TIME, "to": [to], "object": {"id": to, "content": "<p>Rain</p><p>Sun<br>Fog</p>"}});
    let outbox = json!({"orderedItems": [toot("bob"), toot("as:Public")]});
    assert_eq!(
        read(outbox.to_string()),
        format!(
            "line 1: A private message, or a post for followers only\n{TIME} ann Rain\n\nSun\nFog"
        )
    );
}

#[test]
fn broken_json_costs_one_record_or_the_whole_import_but_never_a_silent_part() {
    assert_eq!(
        read(
            "{\"text\": \"Rain\"}\n{oops\n{\"text\": \"Half \\ud83d\", \"n\": NaN}\n{\"text\": \"Su"
        ),
        "- - Rain\nline 2: Not valid JSON: key must be a string\n- - Half \u{fffd}\nline 4: The JSON breaks off"
    );
    assert_eq!(
        read("[{\"text\": \"Rain\"},\n{\"text\": \"Su"),
        "- - Rain\nline 2: The JSON breaks off"
    );
    assert!(
        read("[{\"text\": \"Rain\"},\n{oops},\n{\"text\": \"Sun\"}]").contains("damaged (line 2")
    );
    assert!(
        read(r#"{"data": [{"start": "2024-03-05", "tweet_count": 4}]}"#).contains("“tweet_count”")
    );
}

#[test]
fn a_record_past_a_limit_is_refused() {
    assert!(
        read(format!(
            "{{\"text\": \"Rain\"}}\n{{\"text\": {}{}}}\n",
            "[".repeat(200),
            "]".repeat(200)
        ))
        .ends_with("128 levels deep")
    );
    assert!(
        read(format!("text\nRain\n{}\n", "a ".repeat(60_000)))
            .ends_with("longer than 100000 characters")
    );
    assert!(
        read(format!("text\nRain\n{}", "a".repeat(17 << 20)))
            .contains("line 3 is larger than 16 MB")
    );
}
