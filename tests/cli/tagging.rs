use serde_json::json;

use crate::{DEMO, Desk, json_lines, lines};

const METHODS: [&str; 5] =
    ["--method hybrid", "--method twiner", "--paper", "--method lookup", "--method lookup --paper"];

#[test]
fn finds_typed_names_in_any_letter_case_without_a_library() {
    let (desk, text) = (Desk::new(), "🦭 Angela Merkel visited Microsoft in #Seattle with @bob");
    for text in [text.to_owned(), text.to_lowercase(), text.to_uppercase()] {
        let answer = json_lines(&desk.pipe("tag", &lines([text])).output).remove(0);
        let found = answer["entities"]
            .as_array()
            .unwrap()
            .iter()
            .map(|entity| format!("{} {} {}", entity["start"], entity["end"], entity["type"]));
        assert_eq!(found.collect::<Vec<_>>(), ["2 15 \"PER\"", "24 33 \"ORG\"", "37 45 \"LOC\""]);
    }
    assert!(!desk.path("library").exists());
}

#[test]
fn odd_texts_get_valid_answers_from_every_method() {
    let long = "Ada Lovelace left London 🦭 for Zürich. ".repeat(640);
    let texts =
        ["", " ", "😀👨‍👩‍👧", "東京で会いましょう", "مرحبا من Paris", "e\u{301}\u{0}\r\n", &long];
    for method in METHODS {
        let answers = json_lines(
            &Desk::with_sentences().pipe(&format!("tag {method}"), &lines(texts)).output,
        );
        assert_eq!(answers.len(), texts.len());
        for (answer, text) in answers.iter().zip(texts) {
            let chars: Vec<_> = text.chars().collect();
            for entity in answer["entities"].as_array().unwrap() {
                let [start, end] =
                    ["start", "end"].map(|key| entity[key].as_u64().unwrap() as usize);
                assert_eq!(entity["text"], chars[start..end].iter().collect::<String>());
                assert!((0.0..=1.0).contains(&entity["confidence"].as_f64().unwrap()));
            }
        }
        assert!(answers[6]["entities"].as_array().unwrap().len() >= 640, "{method}");
    }
}

#[test]
fn a_bad_line_keeps_its_place_and_is_named() {
    let input = b"\xef\xbb\xbf{\"id\": 12345678901234567890123, \"text\": \"Paris\"}\nnot json\n\n{\"id\": \"x\"}\n{\"text\": \"\\ud83d \xff in Rome\"}";
    let outcome = Desk::new().pipe("tag", input);
    let answers = json_lines(&outcome.output);
    assert!(outcome.output.starts_with(r#"{"id":12345678901234567890123,"#));
    assert_eq!(
        answers.iter().map(|answer| answer.get("error").is_some()).collect::<Vec<_>>(),
        [false, true, true, true, false]
    );
    assert_eq!(
        (&answers[1]["entities"], &answers[3]["id"], &answers[4]["entities"][0]["start"]),
        (&json!([]), &json!("x"), &json!(7))
    );
    assert!(outcome.code == Some(0) && outcome.messages.contains("line 2: Not valid JSON"));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let (desk, input) = (Desk::with_sentences(), lines(DEMO.lines()));
    for method in METHODS {
        let [one, many] = [1, 5]
            .map(|threads| desk.pipe(&format!("tag {method} --threads {threads}"), &input).output);
        assert!(one == many && one.contains("confidence"), "{method}");
    }
}
