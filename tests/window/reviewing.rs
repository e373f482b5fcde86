//! What was not counted, the review, merging, and corrections as a file.

use std::fs;

use serde_json::json;

use crate::{
    demo::{
        DEMO, NAMES, PANEL, POSTS_TOTAL, ROWS, SEARCH, on_the_busiest_day, open_entity,
        show_whole_collection,
    },
    driver::{Window, wait},
};

const QUESTION: &str = "[aria-label=Review] [aria-current=true]";
const QUESTIONS: &str = "[aria-label=Review] .question";

/// "Imogen" may be either of two people, and "Anchor" is a pub in some posts and a thing in more.
fn on_a_day_with_doubts() -> Window {
    let mut posts = String::from("time,user,text\n");
    for (times, text) in [
        (30, "Mayor Imogen Thackeray spoke in Lisbon for N minutes"),
        (20, "Judge Imogen Okafor heard case N in Madrid"),
        (8, "I met Imogen today and she said N"),
        (30, "we dropped the anchor at N and it held"),
        (8, "Drinks at Anchor with N friends tonight"),
    ] {
        for number in 0..times {
            let text = text.replace('N', &number.to_string());
            posts += &format!("2024-03-01T10:{number:02}Z,user{},{text}\n", posts.len());
        }
    }
    let window = Window::open();
    window.import("doubts.csv", &posts);
    window
}

fn select_question(window: &Window, words: &str) {
    window.click_at(&format!("//*[@aria-label='To review']/li/button[contains(., '{words}')]"));
    window.see(QUESTION, words);
}

#[test]
fn a_panel_says_how_many_posts_were_not_counted_and_opens_them() {
    // With K set, a name is counted on some days and not on others.
    let window = on_the_busiest_day();
    window.click("TwiNER");
    window.click("TwiNER settings");
    window.type_into("//label[contains(., 'K, entities')]/input", "2");
    window.click("Apply");
    window.until(ROWS, |rows| rows.lines().count() == 2);
    show_whole_collection(&window);
    open_entity(&window, "Lisbon");
    let counts = window.see(&format!("{PANEL} header .count"), "not counted");
    let counts: Vec<u32> = counts.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    let [counted, _authors, uncounted] = counts[..] else { panic!("{counts:?}") };

    window.click_at("//aside//button[contains(., 'not counted')]");
    window.see(".toolbar", "Not counted for Lisbon");
    assert_eq!(window.settled(POSTS_TOTAL), format!("{uncounted} posts"));
    window.see("[role=row] mark.asked", "Lisbon");
    window.click("Remove the filter Not counted for Lisbon");
    window.type_into(SEARCH, "lisbon");
    assert_eq!(window.settled(POSTS_TOTAL), format!("{} posts", counted + uncounted));
}

#[test]
fn one_key_settles_a_question_and_one_takes_that_back() {
    let window = on_a_day_with_doubts();
    window.click("Review");
    select_question(&window, "nchor");
    window.see(QUESTION, "we dropped the anchor");
    window.press("y");
    window.until(ROWS, |rows| rows.lines().any(|row| row.contains("nchor") && row.contains("38")));
    assert!(!window.settled(QUESTIONS).contains("nchor"));

    window.press("z");
    window.see(QUESTION, "nchor");
    let ranking = window.until(ROWS, |rows| !rows.contains("38"));
    window.press("n");
    window.until(QUESTIONS, |questions| !questions.contains("nchor"));
    assert_eq!(window.settled(ROWS), ranking);

    select_question(&window, "same as");
    window.press("y");
    window.until(NAMES, |names| names.lines().all(|name| name != "Imogen"));
    window.click("Corrections");
    window.until("dialog li", |list| list.lines().count() == 2);
}

#[test]
fn the_examples_of_a_name_have_it_in_any_letter_case() {
    let window = on_a_day_with_doubts();
    window.see(NAMES, "Lisbon");
    let filter = json!({
        "kind": "names", "types": [], "without_retweets": false, "languages": {"which": "own"},
    });
    let query = json!({
        "method": {"name": "hybrid"}, "period": "all", "unit": "day", "filter": filter, "search": "",
        "entities": [], "matching": "", "only_watched": false, "order": "posts", "top": 50,
    });
    for name in ["Met", "MET", "met", "Held"] {
        let yes = json!({"action": "add", "name": name, "entity_type": null});
        let examples =
            window.invoke("review_posts", json!({"collection": 1, "query": query, "yes": yes}));
        assert_eq!(examples.as_array().map(Vec::len), Some(4), "{name}: {examples}");
    }
}

#[test]
fn the_merge_dialog_offers_the_likeliest_first() {
    let window = on_a_day_with_doubts();
    open_entity(&window, "Imogen");
    window.click_at("//aside//button[normalize-space()='Merge']");
    let offered = window.see("dialog [role=radiogroup] .clip", "Imogen");
    assert_eq!(offered, "Imogen Thackeray\nImogen Okafor");
    window.press("Down Enter");
    window.see(&format!("{PANEL} header"), "Imogen Okafor PER 28 posts");
}

#[test]
fn rows_found_by_several_searches_are_merged_and_undone_as_one() {
    let window = on_the_busiest_day();
    let before = window.settled(ROWS);
    for name in ["Gannet Rock", "Coast Guard", "Wexcombe"] {
        window.type_into(SEARCH, name);
        window.settled(ROWS);
        window.click_at(&format!("//input[@aria-label='Select {name}']"));
    }
    window.type_into(SEARCH, " ");
    window.see("[aria-label='Selected rows']", "3 selected");
    window.click("Merge…");
    window.click_at("//dialog//label[contains(., 'Coast Guard')]/input");
    window.click("Merge");
    window.until(NAMES, |names| {
        names.contains("Coast Guard")
            && names.lines().all(|name| name != "Gannet Rock" && name != "Wexcombe")
    });

    window.click("Days");
    window.press("Ctrl+z");
    window.until(ROWS, |rows| rows == before);
}

#[test]
fn the_ranking_fits_beside_a_panel_in_a_small_window() {
    let window = on_the_busiest_day();
    window.xdotool(&["windowsize", &window.focus("TwiNER"), "960", "600"]);
    wait("the new size", || (window.run("return innerWidth", json!([])) == 960).then_some(()));
    window.click("Review");
    window.until("thead", |columns| columns.contains("Posts") && !columns.contains("Authors"));
    let script =
        "const page = document.querySelector('.page'); return page.scrollWidth - page.clientWidth";
    assert_eq!(window.run(script, json!([])), 0);
}

#[test]
fn a_missed_name_is_added_without_leaving_the_corrections() {
    let window = on_a_day_with_doubts();
    window.click("Corrections");
    window.type_into("//dialog//input", "Atlantis");
    window.press("Enter");
    window.see("dialog [role=alert]", "Atlantis");
    window.type_into("//dialog//input", "minutes");
    window.press("Enter");
    window.see("dialog li", "Added “minutes”");
    window.until("dialog [role=alert]", str::is_empty);
    window.see(NAMES, "inutes");
}

#[test]
fn corrections_are_saved_and_applied_to_another_collection() {
    let window = on_the_busiest_day();
    let file = window.path("corrections.csv");
    open_entity(&window, "Gannet Rock");
    window.click("Not an entity");
    window.click("Corrections");
    window.click("Save as CSV…");
    window.pick("Save", &file);
    window.see("dialog", "Saved ");
    window.click("Close");
    fs::write(&file, fs::read_to_string(&file).unwrap() + "paint,Lisbon,red\n").unwrap();

    window.import("other.csv", DEMO);
    show_whole_collection(&window);
    window.see(NAMES, "Gannet Rock");
    window.click("Corrections");
    window.click("Apply a file…");
    window.pick("Apply corrections", &file);
    window.see("dialog", "Added 1 correction. Left out: 1.");
    window.see("[aria-label='Left out']", "Line 3");
    window.until(NAMES, |names| !names.contains("Gannet Rock"));
    window.click("Undo these");
    window.see(NAMES, "Gannet Rock");
}
