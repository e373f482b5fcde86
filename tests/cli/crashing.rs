//! Killing the program, and running several at once.

use std::{
    env,
    io::{BufRead, BufReader, Read},
    path::Path,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::json;
use twiner_app::{
    Collection, Method, Progress, Query, SampleId, analysis, browse, labels, upkeep::open_library,
};

use crate::Desk;

const KILLS: usize = 100;
const LABELLER: &str = "TWINER_TEST_LABELLER";

fn numbered_posts(numbers: std::ops::Range<usize>, day: impl Fn(usize) -> usize) -> String {
    let rows = numbers.map(|number| format!("2024-04-0{}T10:00:00Z,Paris {number}\n", day(number)));
    "time,text\n".to_owned() + &rows.collect::<String>()
}

/// The collection `c`.
fn open(library: &Path) -> Collection {
    Collection::named(&open_library(Some(library)).unwrap(), "c").unwrap()
}

/// Labels a post as the window does.
fn label(collection: &Collection, annotator: &str, position: u32) {
    let actions = [
        json!({"action": "label", "position": position, "span": {"start": 0, "end": 2}, "kind": null, "was_suggested": false}),
        json!({"action": "finish", "position": position, "is_skipped": false}),
    ];
    for action in actions {
        let action = serde_json::from_value(action).unwrap();
        labels::label(collection, SampleId(1), annotator, action).unwrap();
    }
}

/// Says whether it had finished.
fn kill(child: &mut Child) -> bool {
    child.kill().unwrap();
    child.wait().unwrap().success()
}

fn posts_of(desk: &Desk, name: &str) -> u64 {
    let collections = desk.json("collections --json");
    collections
        .iter()
        .find(|found| found["name"] == name)
        .map_or(0, |found| found["posts"].as_u64().unwrap())
}

#[test]
fn killed_at_any_moment_the_library_is_whole() {
    // This test starts itself again as the program that labels.
    if let Ok(annotator) = env::var(LABELLER) {
        let collection = open("library".as_ref());
        for position in 0..400 {
            label(&collection, &annotator, position);
            eprintln!("{position}");
        }
        return;
    }
    let (desk, mut random) = (Desk::with_demo(), fastrand::Rng::with_seed(1));
    desk.ok("labels draw s -c c --size 400");
    let ranking = desk.rank("");
    desk.write("more.csv", numbered_posts(0..300, |_| 1));
    let jobs = ["import more.csv -c more", "analyze -c c --again", "correct -c c hide Gannet~Rock"];
    let durations = jobs.map(|job| (Instant::now(), desk.ok(job)).0.elapsed());
    desk.ok("correct -c c undo");

    let (mut round, mut kills) = (0, [0; 4]);
    while let Some(kind) =
        (0..4).filter(|&kind| kills[kind] < KILLS / 4).min_by_key(|&kind| kills[kind])
    {
        round += 1;
        let mut run = |job: &str| {
            let mut child = desk.command(job).spawn().unwrap();
            sleep(durations[kind].mul_f64(random.f64()));
            kill(&mut child)
        };
        let has_finished = match kind {
            0 => {
                let name = if round % 3 == 0 { format!("new{round}") } else { "more".into() };
                desk.write("more.csv", numbered_posts(300 * round..300 * round + 300, |_| 1));
                let (before, has_finished) =
                    (posts_of(&desk, &name), run(&format!("import more.csv -c {name}")));
                let added = posts_of(&desk, &name) - before;
                assert!(added == 300 || (added == 0 && !has_finished), "{added}");
                has_finished
            }
            1 => {
                let has_finished = run(jobs[1]);
                assert_eq!(desk.rank(""), ranking);
                has_finished
            }
            2 => {
                let (has_finished, is_stored) =
                    (run(jobs[2]), desk.pipe("correct -c c undo", b"").code == Some(0));
                assert!(is_stored || !has_finished);
                has_finished
            }
            _ => label_until_killed(
                &desk,
                &format!("ann{round}"),
                Duration::from_micros(random.u64(..30_000)),
            ),
        };
        kills[kind] += usize::from(!has_finished);
        desk.ok("check");
    }
    assert_eq!(desk.files("library/collections").len(), desk.json("collections --json").len());
}

fn label_until_killed(desk: &Desk, annotator: &str, time: Duration) -> bool {
    let mut labeller = Command::new(env::current_exe().unwrap());
    labeller
        .args(["killed_at_any_moment", "--nocapture"])
        .env(LABELLER, annotator)
        .current_dir(desk.path(""));
    let mut child = labeller.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut shown, mut saved) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    shown.read_line(&mut saved).unwrap();
    sleep(time);
    let has_finished = kill(&mut child);
    shown.read_to_string(&mut saved).unwrap();
    let stored = desk.json(&format!("labels export -c c -a {annotator}"));
    assert!(saved.starts_with("0\n") && stored.len() >= saved.lines().count(), "{saved}");
    assert!(stored.iter().all(|post| post["entities"][0]["start"] == 0));
    has_finished
}

#[test]
fn the_first_days_can_be_browsed_and_a_killed_analysis_resumes() {
    let desk = Desk::new();
    desk.import("a.csv", numbered_posts(0..72_000, |number| 1 + number % 2));
    let mut child = desk.command("analyze -c c").spawn().unwrap();
    let collection = open(&desk.path("library"));
    while browse::find_entities(&collection, &Query::default(), "Paris").unwrap().is_empty() {
        assert!(child.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(10));
    }
    kill(&mut child);
    assert_eq!(analysis::analyze(&collection, &Method::Hybrid, &Progress::default()).unwrap(), 1);
    desk.import("b.csv", numbered_posts(0..5, |_| 3));
    assert_eq!(analysis::unanalysed_posts(&collection, &Method::Hybrid).unwrap(), 5);
}

#[test]
fn labelling_and_browsing_go_on_while_an_import_holds_the_collection() {
    let desk = Desk::with_demo();
    desk.ok("labels draw s -c c");
    let ranking = desk.rank("");
    let collection = open(&desk.path("library"));
    let import = rusqlite::Connection::open(desk.path(&desk.collection_file())).unwrap();
    import.execute_batch("BEGIN IMMEDIATE; INSERT INTO imports VALUES (NULL, 0, '')").unwrap();
    label(&collection, "ann", 0);
    let screen = labels::screen(&collection, SampleId(1), "ann", &Method::Hybrid).unwrap();
    assert_eq!(screen.annotator.done, 1);
    assert_eq!(desk.rank(""), ranking);
    desk.ok("correct -c c hide Gannet~Rock");
}

#[test]
fn simultaneous_writers_all_succeed_even_in_a_new_library() {
    let desk = Desk::new();
    let start = |part: usize, name: &str| {
        desk.write(
            &format!("{name}{part}.csv"),
            numbered_posts(100 * part..100 * part + 100, |_| 1),
        );
        desk.command(&format!("import {name}{part}.csv -c {name}")).spawn().unwrap()
    };
    let children: Vec<_> = (0..4)
        .flat_map(|part| [start(part, "shared"), start(part, &format!("own{part}"))])
        .collect();
    for child in children {
        let outcome = child.wait_with_output().unwrap();
        assert!(outcome.status.success(), "{}", String::from_utf8_lossy(&outcome.stderr));
    }
    assert_eq!((posts_of(&desk, "shared"), posts_of(&desk, "own3")), (400, 100));
    desk.ok("check");
}
