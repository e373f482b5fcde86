use std::{fs, net::TcpListener};

use serde_json::json;
use twiner_app::{Correction, Method, Progress, corrections, import, upkeep};

use crate::{
    demo::{ROWS, on_the_busiest_day, open_day, open_entity},
    driver::{Window, wait},
};

#[test]
fn the_window_notices_what_another_program_does() {
    let window = Window::open();
    let other = upkeep::open_library(Some(&window.path("library"))).unwrap();
    let (collection, _) = import::import_demo(&other, &Progress::default()).unwrap();
    open_day(&window, "Friday 8 March 2024");
    window.see(ROWS, "Gannet Rock");
    let hiding = Correction::Hide { entity: "Gannet Rock".into() };
    corrections::correct(&collection, &Method::Hybrid, hiding).unwrap();
    window.until(ROWS, |rows| !rows.contains("Gannet Rock"));
}

#[test]
fn the_page_asks_again_only_when_it_hears_of_a_change() {
    let window = on_the_busiest_day();
    window.see(ROWS, "Gannet Rock");
    window.settled(ROWS);
    window.stop_listening("changed");
    open_entity(&window, "Gannet Rock");
    window.click("Not an entity");
    window.see("main", "as not an entity");
    assert!(window.settled(ROWS).contains("Gannet Rock"));
}

#[test]
fn a_collection_is_saved_as_a_file_and_opened_again() {
    let window = on_the_busiest_day();
    window.click("Actions for Demo (invented posts)");
    window.click("Save as a file…");
    window.pick("Save", &window.path("demo.twiner"));
    window.see("main", "Saved demo.twiner");
    window.drop_path(&window.path("demo.twiner"));
    window.see("[aria-label=Collections] [aria-current=true]", "Demo (invented posts) 2 788 posts");
}

#[test]
fn menus_work_and_the_size_and_a_log_outlive_the_window() {
    let mut window = on_the_busiest_day();
    window.menu_keys("ctrl+6");
    window.see("[aria-current=page]", "Statistics");
    window.menu_keys("alt+h End Return");
    window.see("dialog", "Wikipedia’s contributors");
    let has_width =
        |window: &Window| (window.run("return innerWidth", json!([])) == 900).then_some(());
    window.xdotool(&["windowsize", &window.focus("TwiNER"), "900", "600"]);
    wait("the new size", || has_width(&window));
    window.menu_keys("ctrl+q");
    wait("a backup on quitting", || fs::read_dir(window.path("library/backups")).ok());
    window.restart();
    wait("the remembered size", || has_width(&window));
    assert!(
        fs::read_to_string(window.path("org.twiner.desktop/logs/TwiNER.log"))
            .unwrap()
            .contains("Importing, after")
    );
}

#[test]
fn the_page_can_reach_nothing_but_its_own_commands() {
    let (window, server) = (Window::open(), TcpListener::bind("127.0.0.1:0").unwrap());
    let script = "document.addEventListener('securitypolicyviolation', (event) => document.body.append(` ${event.effectiveDirective}`));
        fetch(arguments[0]).catch(() => {});
        new Image().src = arguments[0];
        document.head.append(Object.assign(document.createElement('script'), {text: 'window.hasRun = true'}))";
    window.run(script, json!([format!("http://{}/", server.local_addr().unwrap())]));
    window.until("body", |text| {
        ["connect-src", "img-src", "script-src"].iter().all(|rule| text.contains(rule))
    });
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err() && window.run("return window.hasRun", json!([])).is_null());
    for command in
        ["plugin:event|emit", "plugin:dialog|open", "plugin:log|log", "plugin:window|close"]
    {
        assert!(
            window.invoke(command, json!({}))["failed"].to_string().contains("not allowed"),
            "{command}"
        );
    }
}

#[test]
fn every_control_has_a_name_for_screen_readers() {
    let window = on_the_busiest_day();
    let unnamed = "return [...document.querySelectorAll('button, input, select, textarea')]
        .filter((it) => !(it.ariaLabel || it.labels.length || (it.matches('button') && it.textContent.trim()))).map((it) => it.outerHTML)";
    open_entity(&window, "Marisol Venn");
    for (screen, sign) in [
        ("Days", "Spellings"),
        ("Posts", "posts"),
        ("Label", "Draw"),
        ("Evaluate", "abel"),
        ("Imports", "Added"),
        ("Statistics", "Mentions"),
    ] {
        window.click(screen);
        window.see("main > :not(header)", sign);
        assert_eq!(window.run(unnamed, json!([])), json!([]), "{screen}");
    }
}
