use serde_json::json;

use crate::driver::Window;

const LABELS: &str = "[aria-label=Labels] tbody td:nth-child(-n+2)";

fn drop_labels(window: &Window, name: &str, records: &[serde_json::Value], annotator: &str) {
    window.drop_file(name, &records.iter().map(|record| format!("{record}\n")).collect::<String>());
    window.type_into("//label[contains(., 'Whose')]/input", annotator);
    window.click("Import");
    window.see("dialog", "Labels imported");
    window.click("Close");
}

fn start_labelling(window: &Window) {
    window.click("Enter a name…");
    window.type_into("//dialog//input", "Ann");
    window.click("Start labelling");
    window.see("main h1", "Post 1");
}

#[test]
fn labels_made_by_keyboard_and_the_place_outlive_a_crash() {
    let mut window = Window::open();
    let texts = [
        "👩\u{200d}🚀🦭 Zoe\u{308} Venn saw\nGull Stack 🇫🇷",
        "🦭 nothing",
        "skip me",
        "שלום 🦭 תל אביב",
        "🎉 #GoGull Stack",
        "Gull Stack again",
    ];
    drop_labels(&window, "s.sample.jsonl", &texts.map(|text| json!({"text": text})), "Ann");
    start_labelling(&window);
    window.click("Blind mode");
    window.see("[role=switch]", "Blind mode on");
    window.press(
        "Shift+Right 1 Right 3 Ctrl+z Right Shift+Right 2 Enter Enter s Left Shift+Left 2 Enter",
    );
    window.press("Alt+Right Alt+Right Alt+Right 0");
    window.see("main", "Last action: labelled “Gull” as a name");

    window.crash();
    window.click("Label");
    window.see("main h1", "Post 5");
    assert_eq!(window.see(LABELS, "Gull"), "Gull\n");
    window.see(
        "[aria-label=Progress] header",
        "3 of 6 done 4 labels · 1 post without entities · 1 skipped",
    );
    window.press("Up");
    window.until(LABELS, |labels| labels == "תל אביב\nLOC");
    window.press("Up Up Up");
    window.until(LABELS, |labels| labels == "Zoe\u{308} Venn\nPER\nGull Stack\nLOC");

    window.press("Right Right m");
    window.see("dialog", "Gull Stack LOC again");
    window.click("Label 1 post");
    window.see("[aria-label=Progress] header", "5 labels");
    window.click("Undo");
    window.see("[aria-label=Progress] header", "4 labels");
}

#[test]
fn a_random_sample_is_blind_and_a_suggestion_counts_only_once_accepted() {
    let window = Window::open();
    window.import("a.csv", "text\nWe flew to Paris with Barack Obama\n");
    window.click("Label");
    window.click("Draw a sample…");
    window.type_into("//label[contains(., 'Your name')]/input", "Ann");
    window.click("Draw");
    window.see("main", "No labels yet");
    window.click("Blind mode");
    window.see(LABELS, "Barack Obama");
    window.press("a Enter");
    window.see("[aria-label=Progress] header", "1 of 1 done 1 label ");
    window.click_at("//span[@data-start][.='flew']");
    window.press("4");
    window.see(LABELS, "flew\nMISC");
    window.click("Evaluate");
    window.see("main", "flatter the method that made them: 1 label");
    window.click_at("//table[@aria-label='Scores']//tr[1]//button");
    window.see("[aria-label=Errors]", "Not a name Barack Obama");
    window.click("Post 1");
    window.click("Edit in Label");
    window.see("main h1", "Post 1");
}

#[test]
fn a_disagreement_is_settled_into_the_gold_set() {
    let window = Window::open();
    let posts = |kind| {
        [
            json!({"text": "Paris won", "label": [[0, 5, kind]]}),
            json!({"text": "Rome fell", "label": [[0, 4, "LOC"]]}),
        ]
    };
    drop_labels(&window, "ann.sample.jsonl", &posts("LOC"), "Ann");
    window.click("Evaluate");
    drop_labels(&window, "bob.jsonl", &posts("ORG"), "Bob");
    window.see("[aria-label=Agreement]", "Span F1 0.50");
    window.click("Keep Bob’s");
    window.see("main", "The gold set has 2 posts");
    window.choose("Labels", "3");
    window.see("main", "2 posts with 2 labels by Gold");
}
