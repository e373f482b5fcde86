//! The tokenizer and the methods by themselves: `cargo bench -p twiner`. `TWINER_BENCH_POSTS` names
//! a file of posts; without it, the demo is used. Throughput is in posts.

use std::{path::PathBuf, sync::LazyLock};

use divan::{Bencher, counter::ItemsCount};
use twiner_app::{
    Collection, Library, Method, Progress, TwinerSettings, browse,
    import::{self, ImportRequest},
    recognisers,
};
use twiner_engine::Unwatched;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const METHODS: [&str; 3] = ["hybrid", "twiner", "paper"];

fn main() {
    divan::Divan::default().sample_count(3).config_with_args().main();
}

fn imported() -> Collection {
    let library = Library::scratch().unwrap();
    let progress = Progress::default();
    let Some(path) = std::env::var_os("TWINER_BENCH_POSTS") else {
        return import::import_demo(&library, &progress).unwrap().0;
    };
    let paths = vec![PathBuf::from(path)];
    let request = ImportRequest { paths, collection: "bench".into(), ..ImportRequest::default() };
    import::import(&library, &request, &progress).unwrap().0
}

static TEXTS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut texts = Vec::new();
    let read = browse::each_post(&imported(), |post| {
        texts.push(post.text);
        Ok(())
    });
    read.unwrap();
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
    let recogniser = recognisers::standalone(&method, None, Library::scratch).unwrap();
    let texts: Vec<_> = TEXTS.iter().map(String::as_str).collect();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    per_post(bencher).bench(|| {
        for batch in texts.chunks(50_000) {
            pool.install(|| recogniser.analyze(batch, &Unwatched)).unwrap();
        }
    });
}
