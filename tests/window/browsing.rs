//! From a file to its rankings, corrections and exports.

use serde_json::json;

use crate::{
    demo::{DEMO, PANEL, ROWS, on_the_busiest_day, open_day, open_entity},
    driver::Window,
};

#[test]
fn from_a_dropped_file_to_a_ranking_and_its_posts() {
    let window = Window::open();
    window.drop_file("harbour.csv", DEMO);
    window.see("[aria-label=Preview]", "4 Mar 2024");
    window.click_at("//footer/button[.='Import'][not(@disabled)]");
    window.see("[aria-label=Collections]", "harbour 788 posts 4–10 Mar 2024");
    open_day(&window, "Friday 8 March 2024");
    assert!(window.see(ROWS, "Marisol Venn").starts_with("1 New Marisol Venn"));

    window.click("TwiNER");
    window.click("Score");
    window.until(ROWS, |rows| {
        rows.contains("Marisol Venn") && rows.contains("e-") && !rows.contains("PER")
    });
    open_entity(&window, "Marisol Venn");
    window.see(&format!("{PANEL} mark"), "Marisol Venn");

    window.click("TwiNER settings");
    window.type_into("//label[contains(., 'K, entities')]/input", "3");
    window.click("Apply");
    window.until(ROWS, |rows| rows.lines().count() == 3);
    window.click("Statistics");
    window.see("main", "K = 3");
    window.see("[aria-label=Batches]", "Graph edges");
}

#[test]
fn the_preview_asks_what_is_unclear_and_the_receipt_accounts_for_every_row() {
    let window = Window::open();
    window.drop_file(
        "notes.csv",
        "date;text;translation\n01/02/2024 10:00;Hallo aus Paris;Hello from <b>Paris</b>\n\
         01/02/2024 10:00;Hallo aus Paris;Hello from <b>Paris</b>\nsoon;Bis bald;See you\n03/02/2024 11:00;In London;Now in London\n",
    );
    window.see("[role=alert]", "could have the day or the month first");
    window.choose("Date order", "day_first");
    window.see("[aria-label=Preview]", "1 Feb 2024, 10:00 Hallo aus Paris");
    window.choose("Text column", "translation");
    window.see("[aria-label=Preview]", "Hello from <b>Paris</b>");
    window.click_at("//footer/button[.='Import'][not(@disabled)]");
    window.click("View receipt");
    let receipt = window.see("[aria-label=Receipt]", "4 Time “soon” is not a date");
    for part in ["Of 4 rows read", "2 Added", "1 Duplicates", "1 Skipped", "read as UTC"] {
        assert!(receipt.contains(part), "{part} is not in {receipt}");
    }
    window.click("View");
    window.see("[role=row]", "Hello from <b>Paris</b>");

    window.click("Imports");
    window.click("Undo import…");
    window.see("dialog", "This removes 2 posts");
    window.click("Undo import");
    window.see("[aria-label=Collections]", "notes 0 posts");
    window.drop_file("picture.csv", "%PDF-1.7 and so on");
    window.see("[role=alert]", "a PDF document");
}

#[test]
fn browsing_by_order_filter_and_search() {
    let window = on_the_busiest_day();
    window.see("[aria-label=Rising]", "usually 0; first seen");
    window.click("Watch Gannet Rock");
    window.until("[aria-label=Rising] strong", |names| names.starts_with("Gannet Rock"));
    window.choose("What to count", "LOC");
    window.until(ROWS, |rows| rows.contains("Gannet Rock") && !rows.contains("PER"));

    let count = window.settled("tbody tr:first-child .count");
    window.click_at("//tbody/tr[1]//button[@title='Open these posts']");
    window.until(".toolbar [role=status]", |total| total == format!("{count} posts"));
    window.type_into("//input[@type='search']", "\"unclosed AND (");
    window.see("main", "No post matches");

    window.click("Days");
    window.click("Rising");
    window.click("Previous day");
    window.see("main", "Nothing unusual");
    window.choose("Period length", "hour");
    window.click_at("//button[starts-with(@aria-label, '7 Mar 2024, 09:00')]");
    window.see("main h1", "7 Mar 2024, 09:00–09:59");
}

#[test]
fn a_correction_outlives_a_restart_and_can_be_undone_after_it() {
    let mut window = on_the_busiest_day();
    open_entity(&window, "Gannet Rock");
    window.click("Merge");
    window.type_into("//dialog//input", "coast gu");
    window.see("dialog [role=radiogroup]", "Coast Guard");
    window.click("Merge");
    window.until(&format!("{ROWS} .name strong"), |names| !names.contains("Gannet Rock"));

    window.restart();
    open_day(&window, "Friday 8 March 2024");
    window.see(ROWS, "Coast Guard Gannet Rock");
    window.click("Corrections");
    window.click("Undo");
    window.click("Close");
    window.see(&format!("{ROWS} .name strong"), "Gannet Rock");
}

#[test]
fn a_report_is_exported() {
    let window = on_the_busiest_day();
    window.click("Export…");
    window.click("Save…");
    window.pick("Save", &window.path("report.html"));
    window.see("main", "Saved ");
    let report = std::fs::read_to_string(window.path("report.html")).unwrap();
    assert!(report.contains("Marisol Venn") && report.contains("SHA-256"));
}

#[test]
fn collections_are_created_renamed_and_deleted_after_asking() {
    let window = Window::open();
    window.click("Add a collection");
    window.click("New collection…");
    window.type_into("//dialog//input", "Storm");
    window.click("Create");
    window.click("Actions for Storm");
    window.click("Rename or change zone…");
    window.type_into("//dialog//input", "<i>Gale</i>");
    window.click("Save");
    for answer in ["Cancel", "Delete"] {
        window.click("Actions for <i>Gale</i>");
        window.click("Delete…");
        window.click(answer);
    }
    window.see("main", "See who and what");
    assert_eq!(window.run("return document.querySelectorAll('aside li').length", json!([])), 0);
}
