use crate::{Desk, json_lines, lines, named};

const PROSE: &str = "Ada Lovelace was an English mathematician. She was born in London in 1815.
The singer Britney Spears released her first album in 1999.

The ferry sails from the town of Quillby
every morning. Many fishermen live in Quillby, on the north coast.
Marisol Venn said on Monday that the harbour would close.
";

impl Desk {
    pub fn with_sentences() -> Self {
        let desk = Self::new();
        desk.write("prose.txt", PROSE);
        desk.ok("sentences add prose.txt");
        desk
    }

    /// Each name that `tag` finds, with its type.
    #[track_caller]
    pub fn tagged(&self, options: &str, text: &str) -> Vec<String> {
        let outcome = self.pipe(&format!("tag {options}"), &lines([text]));
        assert_eq!(outcome.code, Some(0), "{}", outcome.messages);
        let answer = json_lines(&outcome.output).remove(0);
        let shown = |entity: &serde_json::Value| {
            format!("{} {}", entity["text"], entity["type"]).replace('"', "")
        };
        answer["entities"].as_array().unwrap().iter().map(shown).collect()
    }
}

#[test]
fn an_empty_index_says_how_to_fill_it() {
    let desk = Desk::with_demo();
    desk.fails("rank -c c --method lookup", 1, "twiner sentences add PATH");
    desk.fails("sentences add demo.csv", 1, "tables and JSON are passed over");
    desk.write("prose.txt", PROSE);
    assert!(desk.ok("sentences add prose.txt").contains("Added 6 sentences"));
    assert!(desk.ok("sentences add prose.txt").contains("in the index already"));
    let outcome = desk.pipe("rank -c c --method lookup --day 2024-03-08 --format json", b"");
    assert_eq!(named(&json_lines(&outcome.output), "Marisol Venn").unwrap()["type"], "PER");
    assert!(outcome.messages.contains("found sentences"), "{}", outcome.messages);
    desk.ok("sentences remove 1");
    desk.fails("rank -c c --method lookup", 1, "index of sentences is empty");
}

#[test]
fn the_paper_drops_a_candidate_without_sentences_and_the_default_keeps_it() {
    let (desk, text) = (Desk::with_sentences(), "Angela Merkel is going to Quillby tmrw!!!");
    assert_eq!(desk.tagged("--method lookup --paper", text), ["Quillby LOC"]);
    assert_eq!(desk.tagged("--method lookup", text), ["Angela Merkel PER", "Quillby LOC"]);
}

#[test]
fn a_decision_shows_its_sentences_but_never_the_post_itself() {
    let desk = Desk::with_sentences();
    let shown = desk.ok("sentences explain Marisol~Venn~is~in~Quillby");
    assert!(shown.contains("the town of [Quillby] every morning. (prose.txt, line 4)"), "{shown}");
    let copy = "Marisol Venn said on Monday that the harbour would close https://t.co/x";
    assert_eq!(desk.tagged("--method lookup --paper", copy), [""; 0]);
}

#[test]
fn a_misspelt_name_is_looked_up_under_its_nearest_title() {
    let desk = Desk::with_sentences();
    for name in ["britnay spers", "Britnay Spers"] {
        let text = format!("listening to {name} all day");
        assert_eq!(desk.tagged("--method lookup", &text), [format!("{name} PER")]);
        let shown = desk.ok(&format!("sentences explain {}", text.replace(' ', "~")));
        assert!(shown.contains("looked up as “britney spears”"), "{shown}");
    }
}

#[test]
fn a_users_own_abbreviation_is_expanded() {
    let (desk, text) = (Desk::with_sentences(), "we are moving to qby in the spring");
    assert_eq!(desk.tagged("--method lookup --paper", text), [""; 0]);
    desk.ok("sentences abbreviate qby Quillby");
    assert_eq!(desk.tagged("--method lookup --paper", text), ["qby LOC"]);
    assert!(desk.ok("sentences explain moving~to~qby~soon").contains("looked up as “Quillby”"));
    desk.fails("sentences abbreviate two~words x", 2, "not one word");
}

#[test]
fn misses_are_counted_by_step() {
    let desk = Desk::with_sentences();
    desk.write(
        "a.conll",
        "Angela B-PER\nMerkel I-PER\nis O\nin O\nQuillby B-LOC\nwith O\ntoast B-MISC\n",
    );
    desk.ok("labels import a.conll -c c -a ann");
    let scores = desk.json("evaluate -c c -a ann --method lookup --paper --json").remove(0);
    let steps = ["labels", "not_candidates", "without_sentences", "misclassified"];
    assert_eq!(steps.map(|step| &scores["misses"][step]), [3, 1, 1, 0]);
}
