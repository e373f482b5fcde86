//! The tokenizer and the methods by themselves: `cargo bench -p twiner`. `TWINER_BENCH_POSTS` names
//! a file of posts; without it, the demo is used. Throughput is in posts.

use std::{path::PathBuf, sync::LazyLock};

use divan::{Bencher, counter::ItemsCount};
use twiner_app::{ImportRequest, Library, Method, Progress, TwinerSettings};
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
