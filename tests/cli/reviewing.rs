//! What was not counted, and corrections as a file.

use serde_json::Value;

use crate::{DEMO, Desk, column, named};

/// "Imogen" may be either of two people, and "Anchor" is a pub in some posts and a thing in more.
fn desk() -> Desk {
    let desk = Desk::new();
    let mut rows = String::from("time,user,text\n");
    for number in 0..30 {
        let texts = [
            format!("Mayor Imogen Thackeray spoke in Lisbon for {number} minutes"),
            format!("we dropped the anchor at {number} and it held"),
        ];
        let rarer = [
            format!("I met Imogen today and she said {number}"),
            format!("Drinks at Anchor with {number} friends tonight"),
        ];
        let count = if number < 8 { 4 } else { 2 };
        for (place, text) in texts.iter().chain(&rarer).take(count).enumerate() {
            rows += &format!("2024-03-01T10:{number:02}Z,user{number}x{place},{text}\n");
        }
    }
    desk.import("a.csv", rows);
    desk
}

fn question<'a>(questions: &'a [Value], name: &str) -> Option<&'a Value> {
    questions.iter().find(|item| item["name"].as_str().unwrap().eq_ignore_ascii_case(name))
}

#[test]
fn the_posts_that_were_not_counted_are_all_the_others_with_the_spelling() {
    let desk = desk();
    let counted = desk.json("posts -c c --entity Anchor");
    let uncounted = desk.json("posts -c c --uncounted Anchor");
    assert!(!uncounted.is_empty() && uncounted.iter().all(|post| !counted.contains(post)));
    assert_eq!(counted.len() + uncounted.len(), desk.json("posts -c c --search anchor").len());

    desk.ok("correct -c c add anchor");
    assert!(desk.json("posts -c c --uncounted Anchor").is_empty());
}

#[test]
fn a_question_goes_once_it_is_answered_either_way() {
    let desk = desk();
    let before = desk.rank("");
    for answer in ["add anchor", "ignore anchor"] {
        let questions = desk.json("review -c c --json");
        assert_eq!(question(&questions, "anchor").unwrap()["posts"], 30);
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
