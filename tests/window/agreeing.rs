//! What one screen shows, the others and the exports show too, and it stays while the user is away.

use std::fs;

use serde_json::Value;

use crate::{
    demo::{
        DEMO, NAMES, PANEL, POSTS_TOTAL, ROWS, SEARCH, on_the_busiest_day, open_entity,
        show_whole_collection,
    },
    driver::Window,
};

const COUNTS: &str = "[aria-label='Ranked entities'] .count";
const BARS: &str = ".bars button";
const PERIOD_TOTAL: &str = ".remarks .count";

/// Exports a table as JSON Lines from the open dialog, and gives its rows.
fn export_rows(window: &Window, file: &str) -> Vec<Value> {
    window.choose("Format", "jsonl");
    window.click("Save…");
    window.pick("Save", &window.path(file));
    window.see("main", file);
    let text = fs::read_to_string(window.path(file)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(rows: &[Value], field: &str) -> String {
    let cells: Vec<_> = rows.iter().map(|row| row[field].to_string().replace('"', "")).collect();
    cells.join("\n")
}

#[test]
fn a_period_keeps_its_posts_and_its_words_in_every_unit_and_zone() {
    let window = on_the_busiest_day();
    window.choose("Period length", "hour");
    window.click_at("//button[starts-with(@aria-label, '8 Mar 2024, 09:00')]");
    window.see("main h1", "8 Mar 2024, 09:00–09:59");
    let total = window.settled(PERIOD_TOTAL);
    window.click(&total);
    window.see(POSTS_TOTAL, &total);

    for unit in ["week", "day"] {
        window.click("Days");
        window.choose("Period length", unit);
        assert_eq!(window.settled("main h1"), "8 Mar 2024, 09:00–09:59");
        assert_eq!(window.settled(PERIOD_TOTAL), total);
        window.click("Posts");
        window.see(".toolbar", "8 Mar 2024, 09:00–09:59");
        assert_eq!(window.settled(POSTS_TOTAL), total);
    }

    window.hover("//select[@aria-label='Time zone']");
    window.choose("Time zone", "Pacific/Honolulu");
    window.see(".toolbar", "7 Mar 2024, 23:00–23:59");
    assert_eq!(window.settled(POSTS_TOTAL), total);
    window.click("Days");
    window.see("main h1", "7 Mar 2024, 23:00–23:59");
    window.click("Show the calendar day");
    window.see("main h1", "Thursday 7 March 2024");
}

#[test]
fn a_type_narrows_only_the_ranking_that_shows_it() {
    let window = on_the_busiest_day();
    open_entity(&window, "Marisol Venn");
    let panel = window.settled(PANEL);
    window.choose("What to count", "LOC");
    window.until(NAMES, |names| !names.contains("Marisol Venn"));
    assert_eq!(window.settled(PANEL), panel);

    window.click("Compare");
    window.see("dialog svg text", "Marisol Venn");
    window.click("Cancel");
    window.click_at("//aside//button[starts-with(normalize-space(), 'Open all')]");
    let total = window.see(POSTS_TOTAL, "posts");
    assert!(panel.contains(&format!("{total} by")), "{total} is not in {panel}");
}

#[test]
fn an_exported_ranking_is_the_table_on_screen() {
    let window = on_the_busiest_day();
    show_whole_collection(&window);
    window.click("Central");
    window.type_into(SEARCH, "r");
    let names = window.settled(NAMES);
    let counts = window.settled(COUNTS);
    assert!(names.lines().count() > 3, "{names}");

    window.click("Export…");
    window.click_at("//input[@value='rankings']");
    let rows = export_rows(&window, "whole.jsonl");
    assert_eq!(column(&rows, "name"), names);
    assert_eq!(column(&rows, "posts"), counts);

    window.click("Export…");
    window.click_at("//input[@value='rankings']");
    window.choose("Rankings", "day");
    let days = column(&export_rows(&window, "daily.jsonl"), "day");
    assert!(days.starts_with("2024-03-04") && days.ends_with("2024-03-10"), "{days}");
}

#[test]
fn mentions_are_exported_without_their_texts() {
    let window = on_the_busiest_day();
    window.click("Export…");
    window.click_at("//input[@value='mentions']");
    window.click_at("//label[contains(., 'texts')]/input");
    let rows = export_rows(&window, "mentions.jsonl");
    assert!(rows.iter().any(|row| row.to_string().contains("Marisol Venn")));
    assert!(rows.iter().all(|row| row["text"].is_null()), "{}", rows[0]);
}

#[test]
fn the_whole_collection_is_charted_whole() {
    let window = Window::open();
    let mut posts = String::from("time,text\n");
    for month in 1..=12 {
        posts += &format!("2023-{month:02}-10T12:00:00Z,We flew to Paris again\n");
    }
    window.import("year.csv", &posts);
    show_whole_collection(&window);
    let script = "return [...document.querySelectorAll(arguments[0])].map(bar => bar.ariaLabel)";
    let bars = window.run(script, serde_json::json!([BARS]));
    let bars = bars.as_array().unwrap();
    assert!(bars[0].to_string().contains("Week of 9 Jan 2023: 1 post"), "{}", bars[0]);
    assert!(bars[bars.len() - 1].to_string().contains("Week of 4 Dec 2023: 1 post"));
    let script = "return document.querySelector('tbody .trend path:last-child').getAttribute('d')";
    let sparkline = window.run(script, serde_json::json!([]));
    assert_eq!(sparkline.to_string().matches('M').count(), 12, "{sparkline}");
}

#[test]
fn undated_posts_are_offered_no_chart() {
    let window = Window::open();
    window.import("notes.csv", "text\nWe flew to Paris with Barack Obama\n");
    open_entity(&window, "Paris");
    assert!(!window.settled(PANEL).contains("Compare"));
    window.click("Export…");
    let dialog = window.see("dialog", "Mentions");
    assert!(!dialog.contains("Chart") && !dialog.contains("Timelines"), "{dialog}");
}

#[test]
fn settings_the_search_and_the_sort_outlive_a_visit_elsewhere() {
    let mut window = on_the_busiest_day();
    window.click("TwiNER");
    window.click("TwiNER settings");
    window.type_into("//label[contains(., 'K, entities')]/input", "3");
    window.click("Apply");
    window.until(ROWS, |rows| rows.lines().count() == 3);
    window.click("Central");
    window.type_into(SEARCH, "venn");
    window.click("Hybrid");
    window.see(ROWS, "PER");

    window.click("Statistics");
    window.import("other.csv", DEMO);
    window.click_at("//*[@aria-label='Collections']//button[@title='Demo (invented posts)']");
    window.until(NAMES, |names| names == "Marisol Venn");
    window.see("[aria-label=Sort] [aria-pressed=true]", "Central");

    window.restart();
    window.click("TwiNER");
    window.until(ROWS, |rows| rows.lines().count() == 3 && !rows.contains("PER"));
}

#[test]
fn a_double_click_corrects_once_and_undoes_once() {
    let window = on_the_busiest_day();
    for name in ["Gannet Rock", "Coast Guard"] {
        open_entity(&window, name);
        window.double_click("//button[normalize-space()='Not an entity']");
        window.until(NAMES, |names| !names.contains(name));
    }
    window.click("Corrections");
    window.until("dialog li", |list| list.lines().count() == 2);
    window.double_click("//dialog//li[1]/button");
    window.see(NAMES, "Coast Guard");
    window.click("Close");
    assert!(!window.settled(NAMES).contains("Gannet Rock"));
}

#[test]
fn the_watchlist_and_the_posts_have_the_names_of_today() {
    let window = on_the_busiest_day();
    window.click("Watch Gannet Rock");
    open_entity(&window, "Gannet Rock");
    window.click("Rename");
    window.type_into("//dialog//input", "Bird Island");
    window.click("Rename");
    window.see(NAMES, "Bird Island");
    window.click_at("//aside//button[starts-with(normalize-space(), 'Open all')]");
    window.see(".toolbar", "Bird Island");
    window.click("Days");
    window.see(NAMES, "Bird Island");
    window.click("Watchlist");
    window.click("Stop watching Bird Island");
    window.until("tbody [aria-pressed=true], dialog .wrap", str::is_empty);
}

#[test]
fn an_error_notice_goes_when_an_action_has_worked() {
    let window = on_the_busiest_day();
    window.drop_file("broken.twiner", "no collection");
    window.see("main > [role=status] .notice", "broken.twiner");
    window.click("Watch Gannet Rock");
    window.until("main > [role=status]", str::is_empty);
}
