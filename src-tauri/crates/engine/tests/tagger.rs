use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::Value;
use twiner_engine::{
    Cancelled, Monitor, Recogniser, Unwatched,
    hybrid::{self, Adaptation, Hybrid, Lesson, Tagger},
    settle::Judge,
    twiner::{Settings, Twiner},
};
use twiner_knowledge::Pack;
use twiner_text::TOKENIZER_VERSION;

fn methods() -> [Box<dyn Recogniser>; 3] {
    let pack = Pack::built_in();
    let paper = Settings { paper: true, ..Settings::default() };
    [
        Box::new(Hybrid::new(Tagger::built_in().clone(), None)),
        Box::new(Twiner { settings: Settings::default(), pack: pack.clone() }),
        Box::new(Twiner { settings: paper, pack: pack.clone() }),
    ]
}

fn names(method: &dyn Recogniser, texts: &[&str]) -> Vec<String> {
    let found = method.tag(texts, &Unwatched).unwrap().mentions;
    let names = |(mentions, text): (&Vec<twiner_text::Mention>, &&str)| {
        mentions.iter().map(|mention| mention.span.of(text)).collect::<Vec<_>>().join("|")
    };
    found.iter().zip(texts).map(names).collect()
}

#[test]
fn rust_gives_the_probabilities_that_the_trainer_recorded() {
    for case in
        serde_json::from_str::<Vec<Value>>(include_str!("data/tagger-recorded.json")).unwrap()
    {
        let found = Tagger::built_in().probabilities(case["text"].as_str().unwrap()).concat();
        let recorded = case["probabilities"].as_array().unwrap();
        assert_eq!(found.len(), recorded.len());
        for (found, recorded) in found.iter().zip(recorded) {
            assert!(
                (f64::from(*found) - recorded.as_f64().unwrap()).abs() < 2e-4,
                "{found} is not {recorded}"
            );
        }
    }
}

#[test]
fn the_weights_were_trained_with_this_tokenizer_and_pack() {
    assert_eq!(
        hybrid::trained_with(),
        [TOKENIZER_VERSION.to_string(), Pack::built_in().checksum().to_string()].map(Some)
    );
}

#[test]
fn a_version_changes_with_the_pack_and_the_lesson() {
    let file = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../../tests/fixtures/0.1.0/library/packs/seawiki.en.7fe157e766c19157.pack"
    );
    let pack = std::sync::Arc::new(Pack::from_bytes(std::fs::read(file).unwrap()).unwrap());
    let lesson = Lesson { hash: 1, description: "no posts".into(), posts: Vec::new() };
    let mut versions = vec![
        methods()[0].version(),
        Hybrid::new(Tagger::new(pack.clone(), Adaptation::default()).into(), None).version(),
        Hybrid::new(Tagger::built_in().clone(), Some(lesson)).version(),
        methods()[1].version(),
        Twiner { settings: Settings::default(), pack }.version(),
    ];
    assert!(versions.iter().all(|version| version.contains("lists ")));
    versions.sort();
    versions.dedup();
    assert_eq!(versions.len(), 5);
}

#[test]
fn names_keep_their_inner_signs_and_lose_their_outer_ones() {
    let text = "RT @ann: we left St. Louis on Monday to see Obama's speech at Bank of America, lol";
    for method in &methods()[..2] {
        assert_eq!(names(&**method, &[text]), ["St. Louis|Obama|Bank of America"]);
    }
}

#[test]
fn the_batch_shows_twiner_a_name_that_the_pack_lacks() {
    let twiner = &*methods()[1];
    let lower = "i like zorblat #zorblat";
    assert_eq!(names(twiner, &[lower]), [""]);
    assert_eq!(
        names(twiner, &[lower, "we all saw Zorblat there", "it was Zorblat again"])[0],
        "zorblat|#zorblat"
    );
}

#[test]
fn every_method_stops_when_cancelled() {
    struct Stopped;
    impl Monitor for Stopped {
        fn advance(&self, _: u64) -> Result<(), Cancelled> {
            Err(Cancelled)
        }
    }
    for method in methods() {
        assert_eq!(method.analyze(&["Rain in Paris"], &Stopped), Err(Cancelled.into()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn mentions_are_in_order_apart_and_never_accounts(
        texts in prop::collection::vec("((Paris|New York|Bank of|St\\.|the|'s|#Rome|@ann|Zoë|東京|🦭|[-.,&]|\\PC) ?){0,130}", 0..4),
    ) {
        let texts: Vec<_> = texts.iter().map(String::as_str).collect();
        for method in methods() {
            let findings = method.analyze(&texts, &Unwatched).unwrap();
            let has_candidates = !findings.candidates.of_posts.is_empty();
            let settled = findings.candidates.settle(Judge::built_in());
            let found = if has_candidates { settled } else { findings.mentions };
            prop_assert_eq!(&found, &method.tag(&texts, &Unwatched).unwrap().mentions);
            prop_assert_eq!(found.len(), texts.len());
            for (mentions, text) in found.iter().zip(&texts) {
                prop_assert!(mentions.is_sorted_by(|a, b| a.span.end <= b.span.start));
                prop_assert!(mentions.iter().all(|mention| !mention.span.of(text).starts_with(['@', ' '])));
            }
        }
    }
}
