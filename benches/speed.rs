//! `cargo bench -p twiner`. `TWINER_BENCH_POSTS` names a file of JSON Lines with a `text` and a
//! time; without it, the demo is used. Throughput is in posts.

use std::{
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
    sync::LazyLock,
};

use divan::{Bencher, counter::ItemsCount};
use twiner_app::{
    ImportRequest, Library, Method, Order, OverviewQuery, Progress, Selection, TwinerSettings, View,
};
use twiner_engine::{Models, Unwatched};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const METHODS: [&str; 3] = ["hybrid", "twiner", "paper"];

fn main() {
    divan::Divan::default().sample_count(3).config_with_args().main();
}

fn imported() -> (Library, u32) {
    let (library, progress) = (Library::scratch(None).unwrap(), Progress::default());
    let request = |path| ImportRequest {
        paths: vec![PathBuf::from(path)],
        collection: "bench".into(),
        ..ImportRequest::default()
    };
    let file = std::env::var_os("TWINER_BENCH_POSTS").map(request);
    let (collection, _) = file
        .map_or_else(|| library.import_demo(&progress), |file| library.import(&file, &progress))
        .unwrap();
    (library, collection)
}

static TEXTS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let ((library, collection), mut texts) = (imported(), Vec::new());
    let keep = |post: twiner_app::Post| {
        texts.push(post.text);
        Ok(())
    };
    library.each_post(collection, keep).unwrap();
    texts
});

fn per_post<'a, 'b>(bencher: Bencher<'a, 'b>) -> Bencher<'a, 'b> {
    bencher.counter(ItemsCount::new(TEXTS.len()))
}

#[divan::bench]
fn tokenizer(bencher: Bencher) {
    per_post(bencher)
        .bench(|| TEXTS.iter().map(|text| twiner_text::tokenize(text).count()).sum::<usize>());
}

/// On one thread, in batches of 50,000, with TwiNER's walk.
#[divan::bench(args = METHODS)]
fn method(bencher: Bencher, name: &str) {
    let twiner =
        Method::Twiner(TwinerSettings { paper: name == "paper", ..TwinerSettings::default() });
    let method = if name == "hybrid" { Method::Hybrid } else { twiner };
    let (texts, pool): (Vec<_>, _) = (
        TEXTS.iter().map(String::as_str).collect(),
        rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap(),
    );
    let run = || {
        texts
            .chunks(50_000)
            .for_each(|batch| drop(method.analyze(batch, Models::default(), &Unwatched)))
    };
    per_post(bencher).bench(|| pool.install(run));
}

/// The whole process, on one thread.
#[divan::bench(args = METHODS)]
fn tag_command(bencher: Bencher, name: &str) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let lines: String =
        TEXTS.iter().map(|text| format!("{}\n", serde_json::json!({"text": text}))).collect();
    file.write_all(lines.as_bytes()).unwrap();
    let method = if name == "paper" { "--paper".into() } else { format!("--method={name}") };
    per_post(bencher).bench(|| {
        let mut tag = Command::new(env!("CARGO_BIN_EXE_twiner"));
        assert!(
            tag.args(["tag", "--threads=1", &method])
                .arg(file.path())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status()
                .unwrap()
                .success()
        );
    });
}

#[divan::bench]
fn import(bencher: Bencher) {
    per_post(bencher).bench(imported);
}

/// What the window asks for on the Days screen.
#[divan::bench(args = ["posts", "rise", "central", "entity"], sample_count = 20)]
fn browse(bencher: Bencher, what: &str) {
    let (library, collection) = imported();
    library.analyze(collection, &Method::Hybrid, &Progress::default()).unwrap();
    let order = match what {
        "rise" => Order::Rise,
        "central" => Order::Central,
        _ => Order::Posts,
    };
    let (view, selection) = (
        View { collection, ..View::default() },
        Selection { order, top: 50, ..Selection::default() },
    );
    let query = OverviewQuery { view, span: None, selection, chart_start: None };
    let first = library.overview(&query).unwrap().unwrap();
    bencher.bench(|| match what {
        "entity" => drop(library.entity(&query.view, &first.span, &first.ranking.rows[0].entity)),
        _ => drop(library.overview(&query)),
    });
}
