//! Stopping work, and which work a deletion stops.

use std::thread;

use twiner_app::{
    Collection, ErrorCode, ImportId, Method, Progress, Result, Rules, SampleId, TwinerSettings,
    evaluate::{self, EvaluationQuery},
    import,
    jobs::{JobOutcome, Jobs},
    knowledge::PackSources,
    labels::{self, LabelImport},
    upkeep::open_library,
};

use crate::Desk;

#[track_caller]
fn assert_cancelled<T>(outcome: Result<T>) {
    assert_eq!(outcome.err().map(|error| error.code()), Some(ErrorCode::Cancelled));
}

#[test]
fn an_undo_that_is_cancelled_halfway_removes_nothing() {
    let desk = Desk::new();
    desk.import("a.txt", String::from_iter((0..3_000).map(|number| format!("Post {number}\n"))));
    let library = open_library(Some(&desk.path("library"))).unwrap();
    let collection = Collection::named(&library, "c").unwrap();
    let progress = Progress::default();
    // Another writer holds the undo inside SQLite until it has been cancelled.
    let writer = rusqlite::Connection::open(desk.path(&desk.collection_file())).unwrap();
    writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    thread::scope(|scope| {
        let undo = scope.spawn(|| import::undo(&collection, ImportId(1), &progress));
        while progress.stage().is_none() {
            thread::yield_now();
        }
        progress.cancel();
        drop(writer);
        assert_cancelled(undo.join().unwrap());
    });
    assert_eq!(desk.json("posts -c c --search post").len(), 3_000);
    assert!(desk.ok("check").contains("no faults"));
}

#[test]
fn evaluation_experiments_and_imports_of_labels_stop() {
    let desk = Desk::with_work();
    let work = desk.work();
    let library = open_library(Some(&desk.path("library"))).unwrap();
    let collection = Collection::named(&library, "c").unwrap();
    let progress = Progress::default();
    progress.cancel();
    let query = EvaluationQuery {
        sample: SampleId(1),
        annotator: "ann".into(),
        method: Method::Twiner(TwinerSettings::default()),
        compares_all: false,
        by_day: false,
        rules: Rules::default(),
        typed: false,
    };
    assert_cancelled(evaluate::evaluate(&collection, &query, &progress));
    assert_cancelled(evaluate::experiments(&collection, &query, &progress));
    let request = LabelImport {
        path: desk.path("labels.jsonl"),
        collection: "new".into(),
        annotator: Some("bob".into()),
        ..LabelImport::default()
    };
    assert_cancelled(labels::import(&library, &request, &progress));
    assert_eq!((desk.work(), desk.json("collections --json").len()), (work, 1));
}

#[test]
fn deleting_a_collection_stops_its_own_jobs_whatever_it_is_called() {
    let desk = Desk::with_demo();
    let library = open_library(Some(&desk.path("library"))).unwrap();
    let collection = Collection::named(&library, "c").unwrap();
    // Nothing drives it, so every job stays waiting.
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let jobs = Jobs::new(library, runtime.handle().clone());
    jobs.undo_import(&collection, ImportId(1)).unwrap();
    jobs.build_pack(PackSources::default());
    desk.ok("collections rename c Knowledge");
    jobs.delete_collection(&collection).unwrap();
    let [own, pack] = &jobs.poll()[..] else { panic!() };
    assert!(
        matches!(&own.outcome, Some(JobOutcome::Failed { error }) if error.code == ErrorCode::Cancelled)
    );
    assert!(pack.subject == "Knowledge" && pack.is_waiting);
}
