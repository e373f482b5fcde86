//! What was not counted, and corrections as a file.

use serde_json::Value;

use crate::{DEMO, Desk, column, named};

/// "Anchor" is a pub in 8 posts, and a thing in 30.
fn desk() -> Desk {
    let mut rows = String::from("time,user,text\n");
    for number in 0..30 {
        let start = format!("2024-03-01T10:{number:02}Z,user{number}");
        rows += &format!("{start},we dropped the anchor at {number} and it held\n");
        if number < 8 {
            rows += &format!("{start}x,Drinks at Anchor with {number} friends tonight\n");
        }
    }
    let desk = Desk::new();
    desk.import("a.csv", rows);
    desk
}

fn question<'a>(questions: &'a [Value], name: &str) -> Option<&'a Value> {
    questions.iter().find(|item| item["name"].as_str().unwrap().eq_ignore_ascii_case(name))
}

#[test]
fn the_posts_that_were_not_counted_are_all_the_others_with_the_spelling() {
    // With K set, a name is counted on some days and not on others.
    let desk = Desk::with_demo();
    let posts = |options: &str| desk.json(&format!("posts -c c -k 2 {options}"));
    let counted = posts("--entity Lisbon");
    let uncounted = posts("--uncounted Lisbon");
    assert!(!counted.is_empty() && !uncounted.is_empty());
    assert!(uncounted.iter().all(|post| !counted.contains(post)));
    assert_eq!(counted.len() + uncounted.len(), posts("--search lisbon").len());

    desk.ok("correct -c c -k 2 add Lisbon");
    assert!(posts("--uncounted Lisbon").is_empty());
}

#[test]
fn a_short_word_in_lower_case_is_no_uncounted_use_of_a_name() {
    let mut rows = String::from("time,user,text\n");
    for number in 0..10 {
        let start = format!("2024-03-01T10:{number:02}Z,user{number}");
        rows += &format!("{start},Flights to the US are {number} hours late #us\n");
        rows += &format!("{start}x,please send us {number} more blankets\n");
    }
    let desk = Desk::new();
    desk.import("a.csv", rows);
    assert_eq!(desk.json("posts -c c --entity US").len(), 10);
    assert!(desk.json("posts -c c --uncounted US").is_empty());
}

#[test]
fn a_question_goes_once_it_is_answered_either_way() {
    let desk = desk();
    let before = desk.rank("");
    for answer in ["add anchor", "ignore anchor"] {
        let questions = desk.json("review -c c --json");
        assert!(question(&questions, "anchor").unwrap()["posts"].as_u64() >= Some(30));
        desk.ok(&format!("correct -c c {answer}"));
        assert!(question(&desk.json("review -c c --json"), "anchor").is_none());
        assert_eq!(desk.rank("") == before, answer.starts_with("ignore"));
        desk.ok("correct -c c undo");
    }
}

#[test]
fn several_entities_are_merged_at_once_or_not_at_all() {
    let desk = Desk::with_demo();
    desk.fails("correct -c c merge Lisbon Atlantis Wexcombe", 1, "No entity is spelled “Atlantis”");
    assert_eq!(desk.ok("correct -c c"), "");
    desk.ok("correct -c c merge Lisbon Gannet~Rock Wexcombe");
    let rows = desk.rank("--whole --top 100");
    assert!(named(&rows, "Lisbon").is_none() && named(&rows, "Gannet Rock").is_none());
}

#[test]
fn saved_corrections_give_another_collection_the_same_ranking() {
    let (here, there) = (Desk::with_demo(), Desk::new());
    for correction in [
        "merge Lisbon Wexcombe",
        "split Venn",
        "hide Venn",
        "rename Gannet~Rock =Rock",
        "type Kestrel~Point ORG",
        "add old~lighthouse LOC",
        "keep-apart Wexcombe Wexcombe~Gazette",
        "ignore ferry",
    ] {
        here.ok(&format!("correct -c c {correction}"));
    }
    here.ok("correct -c c save corrections.csv");
    there.write("corrections.csv", here.read("corrections.csv"));
    there.import("first.txt", "Rain in Paris\n");
    assert!(there.ok("correct -c c apply corrections.csv").contains("lacks so far: 6"));
    assert_eq!(
        there.ok("correct -c c apply corrections.csv"),
        "Added 0 corrections. Here already: 8.\n"
    );
    there.ok("imports -c c --undo 1 --yes");
    there.import("demo.csv", DEMO);
    assert_eq!(there.rank("--whole --top 100"), here.rank("--whole --top 100"));
}

#[test]
fn a_typed_file_of_corrections_is_read_as_people_save_it() {
    let desk = Desk::with_demo();
    desk.write(
        "typed.csv",
        "Our list;;\r\n;;\r\nEntity;Action;Value\r\nmarisol venn;Hide;\r\n;;\r\nLisbon;TYPE;org\r\nLisbon;paint;red\r\nLisbon;rename;Wexcombe\r\n",
    );
    let outcome = desk.pipe("correct -c c apply typed.csv", b"");
    assert_eq!(outcome.output, "Added 2 corrections. Left out: 2.\n");
    assert!(outcome.messages.contains("Line 7: “paint” is no action"), "{}", outcome.messages);
    let rows = desk.rank("--whole --top 100");
    assert!(!column(&rows, "name").iter().any(|name| name.contains("Venn")));
    assert_eq!(named(&rows, "Lisbon").unwrap()["type"], "ORG");
    desk.fails("correct -c c apply demo.csv", 1, "no row names the columns");
}
