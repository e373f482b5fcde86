//! Backups, restoring and checks.

use std::fs::{self, File};

use serde_json::json;

use crate::{
    demo::{ROWS, on_the_busiest_day, open_entity},
    driver::Window,
};

const UPKEEP: &str = "alt+f End Up Return";

fn back_up(window: &Window) {
    window.menu_keys(UPKEEP);
    window.click("Back up now");
    window.see("[aria-label=Backups]", "manual");
}

#[test]
fn a_damaged_library_is_restored_and_checked_from_the_window() {
    let mut window = on_the_busiest_day();
    window.click("Watch Gannet Rock");
    back_up(&window);
    window.menu_keys("ctrl+q");
    fs::write(window.path("library/library.sqlite"), "no database any more").unwrap();
    let _ = fs::remove_file(window.path("library/library.sqlite-wal"));
    window.restart();

    window.click("Restore a backup…");
    window.click("Restore…");
    window.see("[aria-label='Comes back']", "collection “Demo");
    // Whoever has the library open for a moment, as the page's own questions do, is waited for.
    let in_use = File::open(window.path("library/.in-use.lock")).unwrap();
    in_use.lock_shared().unwrap();
    window.click("Restore");
    window.see("dialog", "Restoring…");
    assert!(window.invoke("backups", json!({})).is_array());
    drop(in_use);
    window.see("dialog", "Restored.");
    window.click("Check the library");
    window.see("dialog", "found no faults");
    window.click("Close");
    window.click("Watchlist");
    window.see("dialog", "Gannet Rock");
}

#[test]
fn a_restore_shows_what_would_be_lost_and_waits_to_be_asked() {
    let window = on_the_busiest_day();
    back_up(&window);
    window.click("Close");
    open_entity(&window, "Gannet Rock");
    window.click("Not an entity");
    window.until(ROWS, |rows| !rows.contains("Gannet Rock"));

    window.menu_keys(UPKEEP);
    window.click_at("//li[contains(., 'manual')]/button");
    window.see("[aria-label=Stays]", "1 correction in “Demo");
    window.see("dialog button.primary:disabled", "Restore");
    window.click_at("//label[contains(., 'Go back on later work')]/input");
    window.see("[aria-label='Is lost']", "1 correction in “Demo");
    window.click("Restore");
    window.see("[aria-label=Backups]", "before restoring");
    window.click("Close");
    window.see(ROWS, "Gannet Rock");
}

#[test]
fn a_file_is_not_saved_into_the_library() {
    let window = on_the_busiest_day();
    window.menu_keys(UPKEEP);
    window.click("Save a copy…");
    window.pick("Save", &window.path("library/copy.sqlite"));
    window.see("dialog [role=alert]", "outside the library");
    assert!(!window.path("library/copy.sqlite").exists());
}
