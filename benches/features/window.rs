//! The window's commands, called from its page.

use std::{
    path::Path,
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::driver::Window;

fn report(what: &str, time: Duration) {
    println!("  window {what:24} {:8.0} ms", time.as_secs_f64() * 1000.0);
}

fn timed(window: &Window, command: &str, arguments: Value) -> (Value, Duration) {
    let (started, answer) = (Instant::now(), window.invoke(command, arguments));
    assert!(answer.get("failed").is_none(), "{command}: {answer}");
    (answer, started.elapsed())
}

/// Also reports the slowest answer that the window gave meanwhile.
fn job(window: &Window, what: &str, command: &str, arguments: Value) {
    let (started, id, mut slowest) =
        (Instant::now(), timed(window, command, arguments).0, Duration::ZERO);
    loop {
        let (jobs, time) = timed(window, "jobs", json!({}));
        slowest = slowest.max(time).max(timed(window, "collections", json!({})).1);
        match jobs.as_array().unwrap().iter().find(|job| job["id"] == id).map(|job| &job["outcome"])
        {
            Some(Value::Null) => sleep(Duration::from_millis(50)),
            outcome => {
                break assert!(
                    outcome.is_some_and(|outcome| outcome["kind"] != "failed"),
                    "{what}: {outcome:?}"
                );
            }
        }
    }
    report(what, started.elapsed());
    report("  slowest answer", slowest);
}

pub fn time_all(posts: &Path) {
    let mut window = Window::open();
    let call = |what: &str, command: &str, arguments| {
        let (answer, time) = timed(&window, command, arguments);
        report(what, time);
        answer
    };
    let method = json!({"name": "hybrid"});
    let request = json!({"request": {"paths": [posts], "collection": "c", "options": {"columns": []}, "options_by_shape": {}}});
    call("preview", "preview", request.clone());
    job(&window, "import", "start_import", request);
    job(&window, "analysis", "analyze", json!({"collection": 1, "method": method}));

    let view = |types: &[&str]| {
        let filter = json!({"kind": "names", "types": types, "without_retweets": false, "languages": {"which": "own"}});
        json!({"collection": 1, "method": method, "unit": "day", "filter": filter})
    };
    let overview = |what: &str, order: &str, span: &Value, types: &[&str]| {
        let selection = json!({"order": order, "top": 50, "search": "", "only_watched": false});
        call(
            what,
            "overview",
            json!({"query": {"view": view(types), "span": span, "selection": selection}}),
        )
    };
    let first = overview("first ranking", "posts", &Value::Null, &[]);
    let (day, name) = (&first["span"], &first["ranking"]["rows"][0]["entity"]);
    overview("a day", "posts", day, &[]);
    overview("rising", "rise", day, &[]);
    overview("central", "central", day, &[]);
    overview("all days", "posts", &json!({}), &[]);
    call("an entity", "entity", json!({"view": view(&[]), "span": day, "name": name}));
    call("finding an entity", "find_entities", json!({"view": view(&[]), "typed": "bar"}));
    call("timelines", "timelines", json!({"view": view(&[]), "span": {}, "names": [name]}));
    for (what, entities, search) in [
        ("an entity's posts", json!([name]), ""),
        ("search", json!([]), "police"),
        ("search for an emoji", json!([]), "🎉"),
    ] {
        let query = json!({"view": view(&[]), "span": {}, "entities": entities, "search": search});
        call(what, "posts", json!({"query": query, "offset": 0, "count": 50}));
    }
    overview("another filter", "posts", day, &["PER"]);
    call(
        "a correction",
        "correct",
        json!({"collection": 1, "method": method, "correction": {"action": "hide", "entity": name}}),
    );
    overview("  its ranking", "posts", day, &[]);
    call("statistics", "stats", json!({"collection": 1}));

    let draw = json!({"collection": 1, "name": "s", "guidelines": "", "size": 300, "seed": 1, "least_sure": false, "with_retweets": true, "with_duplicates": false});
    job(&window, "drawing a sample", "draw_sample", json!({"draw": draw}));
    let act = |action: Value| json!({"sample": 1, "annotator": "a", "action": action});
    call(
        "saving a label",
        "label",
        act(
            json!({"action": "label", "position": 0, "span": {"start": 0, "end": 2}, "kind": 1, "was_suggested": false}),
        ),
    );
    call("the next post", "label_screen", json!({"sample": 1, "annotator": "a", "method": method}));
    for position in 0..300 {
        timed(
            &window,
            "label",
            act(json!({"action": "finish", "position": position, "is_skipped": false})),
        );
    }
    let rules = json!({"overlap": false, "hashtags": false, "ignored_types": []});
    let query = json!({"sample": 1, "annotator": "a", "method": method, "compares_all": true, "by_day": false, "typed": false, "rules": rules});
    call("evaluation", "evaluate", json!({"query": query}));
    call("backup", "back_up", json!({}));
    job(&window, "check", "check", json!({"repair": false}));

    window.quit();
    let started = Instant::now();
    window.launch();
    report("launch", started.elapsed());
    window.until("tbody tr", |rows| !rows.is_empty());
    report("  to a ranking", started.elapsed());
}
