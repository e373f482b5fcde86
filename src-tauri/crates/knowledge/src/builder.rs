//! Collects facts about words and phrases, in any order, and writes them as a pack.

use foldhash::{HashMap, HashSet};
use twiner_text::{Casing, tokenize};

use crate::{
    Article, Key, WordStats,
    pack::{encode_log, encode_share, with_header},
    table::Table,
};

/// The summed probabilities of a word's spellings.
#[derive(Default)]
struct Uses {
    all: f64,
    capitalised: f64,
    all_capitals: f64,
}

#[derive(Default)]
pub struct PackBuilder {
    uses: HashMap<Key, Uses>,
    unigrams: HashMap<Key, f64>,
    common_nouns: HashSet<Key>,
    clusters: Vec<(Key, [u8; 3])>,
    ngrams: Vec<(Key, [u8; 1])>,
    titles: Vec<(Key, [u8; 0])>,
    redirects: Vec<(Key, [u8; 5])>,
    anchors: Vec<(Key, [u8; 1])>,
}

impl PackBuilder {
    /// Adds one spelling of a word. A `cluster` of 0 means none.
    pub fn add_word(&mut self, typed: &str, log10_probability: f64, cluster: u32) {
        let Some(key) = single_word(typed) else { return };
        let (probability, casing) = (10f64.powf(log10_probability), Casing::of(typed));
        let uses = self.uses.entry(key).or_default();
        uses.all += probability;
        uses.capitalised += if casing.has_capital() { probability } else { 0.0 };
        uses.all_capitals += if casing == Casing::Upper { probability } else { 0.0 };
        if let [a, b, c, 0] = cluster.to_le_bytes()
            && cluster != 0
        {
            self.clusters.push((Key::word(typed), [a, b, c]));
        }
    }

    pub fn add_ngram(&mut self, phrase: &str, log10_probability: f64) {
        if let Some(word) = single_word(phrase) {
            let known = self.unigrams.entry(word).or_insert(log10_probability);
            *known = known.max(log10_probability);
        } else if let Some(key) = Key::phrase(phrase) {
            self.ngrams.push((key, [encode_log(log10_probability)]));
        }
    }

    pub fn add_common_noun(&mut self, noun: &str) {
        self.common_nouns.extend(single_word(noun));
    }

    pub fn add_title(&mut self, title: &str) {
        self.titles.extend(Key::phrase(title).map(|key| (key, [])));
    }

    pub fn add_redirect(&mut self, title: &str, target: &str) {
        if let (Some(from), Some(to)) = (Key::phrase(title), Key::phrase(target))
            && from != to
        {
            self.titles.push((from, []));
            self.redirects.push((from, Article::titled(to).0));
        }
    }

    /// Of the `holding` articles that contain `phrase`, `linking` have it as a link.
    pub fn add_anchor(&mut self, phrase: &str, linking: u64, holding: u64) {
        if let Some(key) = Key::phrase(phrase).filter(|_| linking > 0) {
            let share = linking as f64 / holding.max(linking) as f64;
            self.anchors.push((key, [encode_share(share)]));
        }
    }

    pub fn finish(self) -> Vec<u8> {
        let words = self.uses.iter().map(|(key, uses)| {
            // The n-grams come from another corpus, and no word may be rarer than its phrases.
            let in_ngrams = self.unigrams.get(key).copied().unwrap_or(f64::NEG_INFINITY);
            let stats = WordStats {
                log10_probability: uses.all.log10().max(in_ngrams),
                capitalised: uses.capitalised / uses.all,
                all_capitals: uses.all_capitals / uses.all,
                is_common_noun: self.common_nouns.contains(key),
            };
            (*key, stats.encode())
        });
        let mut tables = Vec::new();
        Table::write(words.collect(), &mut tables);
        Table::write(self.clusters, &mut tables);
        Table::write(self.ngrams, &mut tables);
        Table::write(self.titles, &mut tables);
        Table::write(self.redirects, &mut tables);
        Table::write(self.anchors, &mut tables);
        with_header(&tables)
    }
}

fn single_word(text: &str) -> Option<Key> {
    tokenize(text).nth(1).is_none().then(|| Key::phrase(text))?
}
