//! The literal method against an invented example that has a value for every equation.

use std::{collections::HashMap, sync::LazyLock};

use serde_json::Value;
use twiner_engine::{
    Unwatched,
    twiner::{self, Batch, GlobalContext, Scheme, Settings, Stickiness},
};
use twiner_knowledge::{Key, WordStats};

static EXAMPLE: LazyLock<Value> = LazyLock::new(|| {
    serde_json::from_str(include_str!("data/twiner-worked-example.json")).unwrap()
});

struct Tables {
    log10: HashMap<Key, f64>,
    q: HashMap<Key, f64>,
}

impl GlobalContext for Tables {
    fn word(&self, word: Key) -> Option<WordStats> {
        let log10_probability = self.ngram(word)?;
        Some(WordStats {
            log10_probability,
            capitalised: 0.0,
            all_capitals: 0.0,
            is_common_noun: false,
        })
    }

    fn ngram(&self, phrase: Key) -> Option<f64> {
        self.log10.get(&phrase).copied()
    }

    fn is_title(&self, _: Key) -> bool {
        false
    }

    fn anchor_probability(&self, phrase: Key) -> Option<f64> {
        Some(self.q.get(&phrase).copied().unwrap_or(0.0))
    }
}

fn tables() -> Tables {
    let table = |name: &str| {
        let entries = EXAMPLE[name].as_object().unwrap().iter();
        entries
            .map(|(phrase, value)| (Key::phrase(phrase).unwrap(), value.as_f64().unwrap()))
            .collect()
    };
    Tables { log10: table("log10_prob"), q: table("Q") }
}

fn expected(name: &str) -> &'static Value {
    &EXAMPLE["expected"][name]
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

fn variant(name: &str) -> Settings {
    Settings {
        paper: true,
        stickiness: if name.starts_with("SCP") { Stickiness::Scp } else { Stickiness::Pmi },
        wikipedia_factor: name.contains("Wiki"),
        length_normalisation: name.contains("Norm"),
        top_k: Some(1000),
        ..Settings::default()
    }
}

/// A segment as the example writes it.
fn plain(typed: &str) -> String {
    let (lower, stop_words) = (typed.to_lowercase(), strings(&EXAMPLE["stop_words"]));
    let words =
        lower.split([' ', ',']).filter(|word| !word.is_empty() && !stop_words.contains(word));
    words.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_close(found: f64, expected: &Value) {
    let expected = expected.as_f64().unwrap();
    assert!((found - expected).abs() <= 1e-9 * expected.abs(), "{found} is not {expected}");
}

#[test]
fn stickiness_of_every_phrase_in_all_eight_variants() {
    let tables = tables();
    for (phrase, values) in expected("stickiness").as_object().unwrap() {
        for (name, value) in
            values.as_object().unwrap().iter().filter(|(name, _)| *name != "log10_prob")
        {
            assert_close(
                twiner::phrase_stickiness(phrase, &variant(name), &tables).unwrap(),
                value,
            );
        }
    }
}

#[test]
fn segmentation_in_all_eight_variants() {
    for (name, posts) in expected("segmentations").as_object().unwrap() {
        for (index, text) in strings(&EXAMPLE["tweets"]).into_iter().enumerate() {
            let segments = twiner::segment_post(text, &variant(name), &tables()).segments;
            let found: Vec<_> =
                segments.iter().map(|segment| plain(segment.span.of(text))).collect();
            assert_eq!(found, strings(&posts[index]["segments"]), "{name}");
        }
    }
}

#[test]
fn noise_filters() {
    for (index, text) in strings(&EXAMPLE["tweets"]).into_iter().enumerate() {
        let segments = twiner::segment_post(text, &variant("SCP+Norm+Wiki"), &tables()).segments;
        let kept = segments.iter().filter(|segment| !segment.is_noise);
        let found: Vec<_> = kept.map(|segment| plain(segment.span.of(text))).collect();
        assert_eq!(found, strings(&expected("segments_after_noise_filter")[index]));
    }
}

#[test]
fn jaccard_graph() {
    let texts = strings(&EXAMPLE["tweets"]);
    let batch = Batch::segment(&texts, &variant("SCP+Norm+Wiki"), &tables(), &Unwatched).unwrap();
    let graph = batch.graph();
    let node =
        |name: &Value| batch.nodes.iter().position(|node| plain(node.spelling) == *name).unwrap();
    let edges = expected("jaccard").as_array().unwrap();
    assert_eq!(graph.nnz(), 2 * edges.len());
    for edge in edges {
        let (a, b) = (node(&edge[0]), node(&edge[1]));
        assert_close(graph.index_entry(a, b).into_value(), &edge[2]);
        assert_close(graph.index_entry(b, a).into_value(), &edge[2]);
    }
}

#[test]
fn scores_of_all_five_schemes() {
    let rows = expected("ranking").as_array().unwrap();
    for (scheme, column) in [
        (Scheme::Mfs, "MFS"),
        (Scheme::Wiki, "e"),
        (Scheme::Rw, "pi_RW"),
        (Scheme::Rww, "pi_RWW"),
        (Scheme::RwwWiki, "y"),
    ] {
        let settings = Settings { scheme, ..variant("SCP+Norm+Wiki") };
        let found = twiner::analyze(&strings(&EXAMPLE["tweets"]), &settings, &tables(), &Unwatched);
        let scores = found.unwrap().scores;
        assert_eq!(scores.len(), rows.len());
        for score in &scores {
            let row = rows.iter().find(|row| row["segment"] == plain(&score.spelling)).unwrap();
            assert_close(score.score, &row[column]);
        }
        if scheme == Scheme::RwwWiki {
            assert!(
                scores
                    .iter()
                    .zip(rows)
                    .all(|(score, row)| row["segment"] == plain(&score.spelling))
            );
        }
    }
}

#[test]
fn only_the_top_k_are_entities() {
    let texts = strings(&EXAMPLE["tweets"]);
    let settings = Settings { top_k: Some(2), ..variant("SCP+Norm+Wiki") };
    let mentions = twiner::tag(&texts, &settings, &tables(), &Unwatched).unwrap();
    let found =
        mentions.iter().zip(&texts).flat_map(|(found, text)| found.iter().map(|m| m.span.of(text)));
    assert_eq!(found.collect::<Vec<_>>(), ["Yio Chu Kang", "Youth Olympic Games", "Yio Chu Kang"]);
}
