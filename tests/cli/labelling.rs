use serde_json::{Value, json};
use twiner_app::{
    Collection, Method, Revision,
    labels::{self, LabelAction},
    upkeep::open_library,
};

use crate::{Desk, column, json_lines};

/// A line of JSON for a text in which names stand as `[Paris|LOC]`.
fn labelled(marked: &str) -> String {
    let (mut text, mut entities) = (String::new(), Vec::new());
    for part in marked.split(['[', ']']) {
        let (words, kind) =
            part.split_once('|').map_or((part, None), |(name, kind)| (name, Some(kind)));
        let start = text.chars().count();
        text += words;
        entities.extend(
            kind.map(|kind| json!({"start": start, "end": text.chars().count(), "type": kind})),
        );
    }
    format!("{}\n", json!({"text": text, "entities": entities}))
}

pub fn import(desk: &Desk, annotator: &str, posts: &[&str]) -> Value {
    desk.write("labels.jsonl", posts.iter().copied().map(labelled).collect::<String>());
    desk.json(&format!("labels import labels.jsonl -c c -a {annotator} --json")).remove(0)
}

#[test]
fn a_seed_draws_one_sample_without_retweets_or_copies() {
    let desk = Desk::with_demo();
    let draw = |name: &str, options: &str| {
        desk.ok(&format!("labels draw {name} -c c --size 40 {options}"));
        desk.json(&format!("labels export -c c -s {name} --format sample")).split_off(1)
    };
    let (first, again, other) =
        (draw("a", "--seed 7"), draw("b", "--seed 7"), draw("c", "--seed 8"));
    assert!(first == again && first != other);
    assert_eq!(column(&first, "text").iter().collect::<std::collections::HashSet<_>>().len(), 40);
    let posts = desk.json("posts -c c");
    let is_own =
        |key: &&str| posts.iter().any(|post| post["id"] == *key && post["is_retweet"] == false);
    assert!(column(&first, "key").iter().all(is_own));
    assert!(
        column(&draw("d", "--day 2024-03-08"), "time")
            .iter()
            .all(|time| time.starts_with("2024-03-08"))
    );
    assert_ne!(draw("e", "--least-sure --seed 7"), first);
}

#[test]
fn by_day_it_scores_the_names_that_the_whole_collection_settles() {
    let desk = Desk::new();
    import(&desk, "ann", &["what a day [#zorvik|PER]"]);
    let frames = [
        "I met {} at the station",
        "so {} said nothing about it",
        "why is {} still here",
        "the coach thanked {} after the match",
        "can someone tell {} to stop",
        "they asked {} for an answer",
    ];
    let rows = frames.map(|frame| format!("2024-03-11T10:00Z,{}\n", frame.replace("{}", "Zorvik")));
    desk.import("more.csv", format!("time,text\n{}", rows.concat()));
    for (batch, recall) in [("sample", 0.0), ("day", 1.0)] {
        let scores = desk.json(&format!("evaluate -c c -a ann --json --hashtags --batch {batch}"));
        assert_eq!(scores[0]["typed"]["recall"].as_f64().unwrap_or(0.0), recall, "{batch}");
    }
}

#[test]
fn scores_are_those_counted_by_hand_and_leave_corrections_aside() {
    let desk = Desk::new();
    import(
        &desk,
        "ann",
        &[
            "We flew to [Paris|LOC] with [Barack Obama|PER]",
            "It is wet in [London|ORG] today",
            "I like [toast|MISC] and [#Berlin|LOC]",
        ],
    );
    desk.ok("correct -c c hide Paris");
    let scores = desk.json("evaluate -c c -a ann --json --errors").remove(0);
    assert_eq!(["precision", "recall"].map(|key| &scores["untyped"][key]), [1.0, 0.75]);
    assert_eq!(scores["typed"]["recall"], 0.5);
    assert_eq!(column(scores["errors"].as_array().unwrap(), "kind"), ["wrong_type", "missed"]);
    assert_eq!(desk.json("evaluate -c c -a ann --json --hashtags")[0]["untyped"]["labelled"], 5);
    assert_eq!(
        desk.json("evaluate -c c -a ann --json --batch day")[0]["untyped"],
        scores["untyped"]
    );
    assert!(desk.ok("explain 1 -c c").contains("Barack Obama"));
    let experiments = desk.json("evaluate -c c -a ann --json --experiments").remove(0);
    assert_eq!(
        ["segmentation", "schemes"].map(|key| experiments[key].as_array().unwrap().len()),
        [8, 5]
    );

    import(&desk, "ann", &["Hello from [Rome|LOC]"]);
    desk.fails("evaluate -c c -a ann", 2, "never pooled");
}

#[test]
fn another_system_is_trained_on_one_part_and_compared_on_the_other() {
    let desk = Desk::new();
    let posts: Vec<_> = (0..20).map(|number| format!("Day {number} in [Paris|LOC]")).collect();
    import(&desk, "ann", &posts.iter().map(String::as_str).collect::<Vec<_>>());
    let [train, test] =
        ["train", "test"].map(|part| desk.ok(&format!("labels export -c c -a ann --split {part}")));
    assert_eq!([train.lines().count(), test.lines().count()], [12, 8]);
    assert!(test.lines().all(|line| !train.contains(line)));
    desk.write("other.jsonl", test);
    desk.ok("labels import other.jsonl -c c -a other --predictions");
    let systems = desk.json("evaluate -c c -a ann --all --json");
    let other = systems.last().unwrap();
    assert_eq!(
        (&other["method"], &other["posts"], &other["typed"]["f1"]),
        (&json!("other"), &json!(8), &json!(1.0))
    );
    desk.fails("evaluate -c c -a other", 1, "is no person");
}

#[test]
fn colleagues_exchange_a_file_and_settle_a_gold_set() {
    let (here, there) = (Desk::new(), Desk::new());
    import(&here, "ann", &["🦭 [Paris|LOC] is wet", "[Ada|PER] sings", "Nothing here"]);
    there.write("sample.jsonl", here.ok("labels export -c c --format sample"));
    there.ok("labels import sample.jsonl -c c");
    import(&there, "bob", &["🦭 [Paris|LOC] is wet", "[Ada|ORG] sings", "[Nothing|MISC] here"]);
    here.write("back.jsonl", there.ok("labels export -c c -a bob --format sample"));
    here.ok("labels import back.jsonl -c c");

    let agreement = here.json("labels agree ann bob -c c --json").remove(0);
    assert_eq!([&agreement["typed"]["f1"], &agreement["untyped"]["f1"]], [0.4, 0.8]);
    here.ok("labels agree ann bob -c c --settle second --post 2");
    here.ok("labels agree ann bob -c c --settle drop");
    let gold = here.json("labels export -c c -a Gold");
    assert_eq!(
        gold.iter().map(|post| &post["entities"][0]["type"]).collect::<Vec<_>>(),
        ["LOC", "ORG"]
    );

    here.ok("labels types ORG -c c --merge-into PER");
    assert_eq!(here.json("labels agree ann bob -c c --json")[0]["typed"]["f1"], 0.8);
}

#[test]
fn a_span_that_does_not_fit_is_repaired_or_reported() {
    let desk = Desk::new();
    let spans = json!([{"start": 3, "end": 8, "text": "Paris", "label": "city"}, {"start": 40, "end": 45, "label": "city"}]);
    desk.write("a.jsonl", format!("{}\nnot JSON\n", json!({"text": "🦭 Paris", "spans": spans})));
    let outcome = desk.pipe("labels import a.jsonl -c c -a ann --json", b"");
    assert_eq!(json_lines(&outcome.output)[0]["repaired_spans"], 1);
    assert!(outcome.messages.contains("40–45 does not fit") && outcome.messages.contains("Line 2"));
    assert_eq!(
        desk.json("labels export -c c -a ann")[0]["entities"],
        json!([{"start": 2, "end": 7, "type": "city"}])
    );
}

#[test]
fn learning_changes_the_ranking_is_scored_fairly_and_can_be_reverted() {
    let desk = Desk::new();
    let posts: Vec<_> =
        (0..30).map(|number| format!("we saw {number} seals and [sea foam|MISC] again")).collect();
    import(&desk, "ann", &posts.iter().map(String::as_str).collect::<Vec<_>>());
    let before = desk.rank("");
    assert!(crate::named(&before, "Sea Foam").is_none());
    desk.ok("learn -c c -a ann");
    assert_eq!(crate::named(&desk.rank(""), "Sea Foam").unwrap()["posts"], 30);
    let systems = desk.json("evaluate -c c -a ann --json");
    assert_eq!(column(&systems, "method"), ["hybrid, adapted", "hybrid"]);
    assert!(systems[0]["notes"].to_string().contains("learnt without it"));
    desk.ok("learn -c c --revert");
    assert_eq!(desk.rank(""), before);
}

#[test]
fn looking_at_a_sample_writes_only_a_new_name() {
    let desk = Desk::new();
    desk.import("a.txt", "We flew to Paris today\nIt is wet in London\n");
    desk.ok("labels draw s -c c --least-sure");
    let library = open_library(Some(&desk.path("library"))).unwrap();
    let collection = Collection::named(&library, "c").unwrap();
    let sample = labels::find_sample(&collection, None, None).unwrap();
    let first = labels::screen(&collection, sample, "ann", &Method::Hybrid).unwrap();
    let writes = library.changes_since(Revision::default()).unwrap();

    let types = labels::label_types(&collection).unwrap();
    labels::screen(&collection, sample, " Ann", &Method::Hybrid).unwrap();
    labels::labelled_post(&collection, sample, "ann", 0).unwrap();
    labels::label_matches(&collection, sample, "ann", "Paris", None).unwrap();
    assert_eq!(library.changes_since(Revision::default()).unwrap(), writes);

    // The types were shown before they were stored, and must keep their ids.
    let suggestion = &first.suggestions[0];
    let kind = suggestion.kind.as_ref().map(|kind| kind.id);
    let accept =
        LabelAction::Label { position: 0, span: suggestion.span, kind, was_suggested: true };
    labels::label(&collection, sample, "ann", accept).unwrap();
    assert_eq!(labels::label_types(&collection).unwrap(), types);
    let post = labels::labelled_post(&collection, sample, "ann", 0).unwrap();
    assert_eq!(post.marks[0].kind.as_ref().unwrap().name, "LOC");
}
