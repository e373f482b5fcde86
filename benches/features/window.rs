//! The window's commands, called from its page.

use std::{
    path::Path,
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::driver::Window;

const SAMPLE_POSTS: u32 = 300;
/// Later than any real collection.
const NEW_DAY: &str = "2040-01-01T00:00:00Z/2040-01-02T00:00:00Z";

pub fn time_all(posts: &Path) {
    let mut window = Window::open();
    // Or the page would start its own analysis, and its own questions would be timed too.
    window.stop_listening("changed");
    time_importing(&window, posts);
    time_browsing(&window);
    time_labelling(&window);
    call(&window, "backup", "back_up", json!({}));
    job(&window, "check", "check", json!({"repair": false}));

    window.quit();
    let started = Instant::now();
    window.launch();
    report("launch", started.elapsed());
    window.until("tbody tr", |rows| !rows.is_empty());
    report("  to a ranking", started.elapsed());
    window.stop_listening("changed");
    time_new_day(&window);
}

fn import_request(posts: &Path) -> Value {
    json!({"request": {
        "paths": [posts], "collection": "c", "options": {"columns": []}, "options_by_shape": {},
    }})
}

fn time_importing(window: &Window, posts: &Path) {
    let request = import_request(posts);
    call(window, "preview", "preview", request.clone());
    job(window, "import", "start_import", request);
    job(window, "analysis", "analyze", json!({"collection": 1, "method": hybrid()}));
}

fn time_browsing(window: &Window) {
    let first = ask(window, "first ranking", "overview", json!({}), json!({"opensLatest": true}));
    let day = &first["period"]["period"];
    let name = &first["ranking"]["rows"][0]["entity"];
    overview(window, "a day", json!({"period": day}));
    overview(window, "rising", json!({"period": day, "order": "rise"}));
    overview(window, "central", json!({"period": day, "order": "central"}));
    overview(window, "all days", json!({}));
    ask(window, "an entity", "entity", json!({"period": day}), json!({"name": name}));
    ask(window, "finding an entity", "find_entities", json!({}), json!({"typed": "bar"}));
    ask(window, "timelines", "timelines", json!({"entities": [name]}), json!({}));
    for (what, parts) in [
        ("an entity's posts", json!({"entities": [name]})),
        ("search", json!({"search": "police"})),
        ("search for an emoji", json!({"search": "🎉"})),
    ] {
        ask(window, what, "posts", parts, json!({"offset": 0, "count": 50}));
    }
    let panel = json!({"entity": name, "offset": 0, "count": 0});
    ask(window, "posts not counted", "uncounted_posts", json!({"period": day}), panel);
    ask(window, "review", "review", json!({"period": day}), json!({}));
    overview(window, "another filter", json!({"period": day, "filter": filter(&["PER"])}));
    let hiding = json!({"action": "hide", "entity": name});
    let arguments = json!({"collection": 1, "method": hybrid(), "correction": hiding});
    call(window, "a correction", "correct", arguments);
    overview(window, "  its ranking", json!({"period": day}));
    call(window, "statistics", "stats", json!({"collection": 1}));
}

/// Adds a copy of the day on screen, and asks for its ranking over and over while it is analysed.
fn time_new_day(window: &Window) {
    let shown = timed(window, "overview", with_query(json!({}), json!({"opensLatest": true}))).0;
    let day = shown["period"]["first"].as_str().unwrap();
    let mut command = Command::new(std::env::var("TWINER_COMMAND").unwrap());
    command.arg("--library").arg(window.path("library")).args(["posts", "-c", "c", "--day", day]);
    let mut lines = String::new();
    for line in String::from_utf8(command.output().unwrap().stdout).unwrap().lines() {
        let post: Value = serde_json::from_str(line).unwrap();
        let copy =
            json!({"time": "2040-01-01T12:00:00Z", "author": post["author"], "text": post["text"]});
        lines += &format!("{copy}\n");
    }
    let file = tempfile::NamedTempFile::with_suffix(".jsonl").unwrap();
    std::fs::write(&file, lines).unwrap();
    job(window, "importing a new day", "start_import", import_request(file.path()));

    let days_before = stored_days(window);
    let started = Instant::now();
    timed(window, "analyze", json!({"collection": 1, "method": hybrid()}));
    let mut stored = None;
    let mut slowest = Duration::ZERO;
    loop {
        if stored.is_none() && stored_days(window) > days_before {
            stored = Some(Instant::now());
        }
        let arguments = with_query(json!({"period": NEW_DAY}), json!({"opensLatest": false}));
        let (overview, time) = timed(window, "overview", arguments);
        if overview["ranking"]["coverage"]["posts"] != 0 {
            break;
        }
        slowest = slowest.max(time);
        sleep(Duration::from_millis(20));
    }
    let stored = stored.unwrap_or_else(Instant::now);
    report("  its analysis", stored - started);
    report("  then to its ranking", stored.elapsed());
    report("  slowest ranking", slowest);
}

fn stored_days(window: &Window) -> usize {
    timed(window, "stats", json!({"collection": 1})).0[0]["batches"].as_array().unwrap().len()
}

fn time_labelling(window: &Window) {
    let draw = json!({
        "collection": 1, "name": "s", "guidelines": "", "size": SAMPLE_POSTS, "seed": 1,
        "least_sure": false, "with_retweets": true, "with_duplicates": false,
    });
    job(window, "drawing a sample", "draw_sample", json!({"draw": draw}));
    let label = json!({
        "action": "label", "position": 0, "span": {"start": 0, "end": 2}, "kind": 1,
        "was_suggested": false,
    });
    call(window, "saving a label", "label", labelling(&label));
    let arguments = json!({"sample": 1, "annotator": "a", "method": hybrid()});
    call(window, "the next post", "label_screen", arguments);
    for position in 0..SAMPLE_POSTS {
        let finish = json!({"action": "finish", "position": position, "is_skipped": false});
        timed(window, "label", labelling(&finish));
    }
    let query = json!({
        "sample": 1, "annotator": "a", "method": hybrid(), "compares_all": true, "by_day": false,
        "typed": false, "rules": {"overlap": false, "hashtags": false, "ignored_types": []},
    });
    job(window, "evaluation", "evaluate", json!({"query": query}));
}

fn hybrid() -> Value {
    json!({"name": "hybrid"})
}

fn filter(types: &[&str]) -> Value {
    json!({"kind": "names", "types": types, "without_retweets": false, "languages": {"which": "own"}})
}

fn labelling(action: &Value) -> Value {
    json!({"sample": 1, "annotator": "a", "action": action})
}

fn overview(window: &Window, what: &str, parts: Value) {
    ask(window, what, "overview", parts, json!({"opensLatest": false}));
}

/// Times a command that takes a query: that of the whole collection, but for `parts`.
fn ask(window: &Window, what: &str, command: &str, parts: Value, arguments: Value) -> Value {
    call(window, what, command, with_query(parts, arguments))
}

fn with_query(parts: Value, mut arguments: Value) -> Value {
    let mut query = json!({
        "method": hybrid(), "period": "all", "unit": "day", "filter": filter(&[]), "search": "",
        "entities": [], "matching": "", "only_watched": false, "order": "posts", "top": 50,
    });
    for (field, value) in parts.as_object().unwrap() {
        query[field] = value.clone();
    }
    arguments["collection"] = json!(1);
    arguments["query"] = query;
    arguments
}

fn call(window: &Window, what: &str, command: &str, arguments: Value) -> Value {
    let (answer, time) = timed(window, command, arguments);
    report(what, time);
    answer
}

/// Also reports the slowest answer that the window gave meanwhile.
fn job(window: &Window, what: &str, command: &str, arguments: Value) {
    let started = Instant::now();
    let (id, _) = timed(window, command, arguments);
    let mut slowest = Duration::ZERO;
    loop {
        let (jobs, jobs_time) = timed(window, "jobs", json!({}));
        let (_, list_time) = timed(window, "collections", json!({}));
        slowest = slowest.max(jobs_time).max(list_time);
        let job = jobs.as_array().unwrap().iter().find(|job| job["id"] == id).unwrap();
        assert!(job["outcome"]["kind"] != "failed", "{what}: {job}");
        if !job["outcome"].is_null() {
            break;
        }
        sleep(Duration::from_millis(50));
    }
    report(what, started.elapsed());
    report("  slowest answer", slowest);
}

fn timed(window: &Window, command: &str, arguments: Value) -> (Value, Duration) {
    let started = Instant::now();
    let answer = window.invoke(command, arguments);
    assert!(answer.get("failed").is_none(), "{command}: {answer}");
    (answer, started.elapsed())
}

fn report(what: &str, time: Duration) {
    println!("  window {what:24} {:8.0} ms", time.as_secs_f64() * 1000.0);
}
