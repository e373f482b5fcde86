//! One program for every target, since each would be built alike. `scripts/fuzz` runs it.

#![no_main]

use std::{env, fs, ops::ControlFlow, path::Path, sync::LazyLock};

use tempfile::NamedTempFile;
use twiner_formats::{Plan, ReadOptions, labels::read_labels, list_sources, wiki};
use twiner_knowledge::{Key, Pack};
use twiner_text::{CharCursor, fold, sentences, tokenize};

static TARGET: LazyLock<String> = LazyLock::new(|| env::var("TWINER_FUZZ").expect("a target"));
static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = || fs::write(FILE.path(), bytes).map(|()| FILE.path()).unwrap();
    match TARGET.as_str() {
        "tokenizer" => tokenizer(&String::from_utf8_lossy(bytes)),
        "posts" => posts(file()),
        "labels" => labels(file()),
        "dump" => dump(file()),
        "pack" => pack(bytes.to_vec()),
        other => panic!("there is no target {other}"),
    }
});

fn tokenizer(text: &str) {
    let (mut cursor, mut end) = (CharCursor::new(text), 0);
    for token in tokenize(text) {
        assert!(token.span.fits(text) && token.span.start >= end);
        assert_eq!(cursor.convert(token.span).in_bytes(text), Some(token.span));
        fold(token.span.of(text));
        end = token.span.end;
    }
    assert!(sentences(text).all(|sentence| !sentence.is_empty()));
}

fn posts(path: &Path) {
    let plan = Plan::new(&[path.to_owned()], &ReadOptions::default(), &Default::default());
    for file in plan.into_iter().flat_map(|plan| plan.files).filter_map(|(_, file)| file.ok()) {
        let _ = file.read("hash", &jiff::tz::TimeZone::UTC, &mut |row| {
            row.post.iter().for_each(|post| assert!(!post.text.is_empty() && !post.key.is_empty()));
            ControlFlow::Continue(())
        });
    }
}

fn labels(path: &Path) {
    for document in
        read_labels(path, &|_| None, &|| false).into_iter().flat_map(|file| file.documents)
    {
        assert!(document.labels.iter().flatten().all(|label| label.span.fits(&document.text)));
    }
}

fn dump(path: &Path) {
    // The fuzzer's hook would also abort on a panic that the reader catches.
    drop(std::panic::take_hook());
    for source in list_sources(&[path.to_owned()]).into_iter().flatten() {
        let _ = wiki::each_page(&source, |site, page| {
            wiki::Markup::of(site).read(page);
            ControlFlow::Continue(())
        });
    }
}

fn pack(mut bytes: Vec<u8>) {
    // With a right checksum, so that the tables behind it are reached.
    if let Some((header, body)) = bytes.split_first_chunk_mut::<24>() {
        header[16..].copy_from_slice(&xxhash_rust::xxh3::xxh3_64(body).to_le_bytes());
    }
    let Ok(pack) = Pack::from_bytes(bytes) else { return };
    for key in (0..64).map(|step: u64| Key(step << 58)).chain(Key::phrase("Gannet Rock")) {
        let _ = (pack.word(key), pack.ngram(key), pack.article(key), pack.cluster("Rock"));
        assert!((0.0..=1.0).contains(&pack.anchor_probability(key)));
    }
}
