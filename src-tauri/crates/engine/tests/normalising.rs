use proptest::{prelude::*, test_runner::RngSeed};
use twiner_engine::lookup::{Abbreviations, Normalised, nearest_title};
use twiner_knowledge::Pack;
use twiner_text::{ByteSpan, Mention, tokenize};

fn normalised(text: &str, names: &[Mention]) -> Normalised {
    Normalised::new(
        text,
        names,
        &Abbreviations::with(&[("ppl".into(), String::new())]),
        Pack::built_in(),
    )
}

#[test]
fn abbreviations_and_repeats_are_rewritten_but_no_known_name() {
    for (typed, expected) in [
        ("see u tmrw!!! it was goooood, greeeeat", "see you tomorrow! it was good, great"),
        ("ppl like #u and @u", "ppl like #u and @u"),
        ("playing on my Wii U", "playing on my Wii U"),
    ] {
        assert_eq!(normalised(typed, &[]).text, expected);
    }
    let name = Mention { span: ByteSpan::new(0, 4), entity_type: None, confidence: 1.0 };
    assert_eq!(normalised("tmrw tmrw", &[name]).text, "tmrw tomorrow");
}

#[test]
fn only_a_misspelt_name_has_a_nearest_title() {
    let nearest = |phrase| nearest_title(phrase, Pack::built_in());
    assert_eq!(nearest("britnay spers").unwrap(), "britney spears");
    assert_eq!(nearest("annie lenox").unwrap(), "annie lennox");
    assert_eq!(["britney spears", "table", "zzqx wwkv", "東京"].map(nearest), [const { None }; 4]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_word_points_back_at_a_word_of_the_original(text in "(u|tmrw|idk|sooo|ééé|!!!|\\.\\.|🦭|Paris|'s|#a| |\n|\\PC){0,20}") {
        let (post, originals): (_, Vec<_>) = (normalised(&text, &[]), tokenize(&text).map(|token| token.span).collect());
        let mut last = 0;
        for token in tokenize(&post.text) {
            let origin = post.origin(token.span).unwrap();
            prop_assert!(origin.start >= last && originals.iter().any(|span| span.start == origin.start));
            prop_assert!(originals.iter().any(|span| span.end == origin.end));
            last = origin.start;
        }
    }
}
