//! The way to the demo's busiest day, where most tests start.

use crate::driver::Window;

pub const DEMO: &str = include_str!("../../assets/demo.csv");
pub const ROWS: &str = "[aria-label='Ranked entities'] tbody tr";
pub const NAMES: &str = "[aria-label='Ranked entities'] .name strong";
pub const POSTS_TOTAL: &str = ".toolbar [role=status]";
pub const SEARCH: &str = "//input[@type='search']";
pub const PANEL: &str = "[aria-label=Entity]";

pub fn open_day(window: &Window, day: &str) {
    window.click_at(&format!("//button[starts-with(@aria-label, '{day}')]"));
    window.see("main h1", day);
}

pub fn open_entity(window: &Window, name: &str) {
    window.click_at(&format!("//tbody//button[strong='{name}']"));
    window.see(&format!("{PANEL} h1"), name);
}

pub fn on_the_busiest_day() -> Window {
    let window = Window::open();
    window.click("Try the demo (invented posts)");
    open_day(&window, "Friday 8 March 2024");
    window
}

pub fn show_whole_collection(window: &Window) {
    window.click("Choose the period");
    window.click("Whole collection");
    window.see("main h1", "Whole collection");
    window.settled("main");
}
