//! Showing what a pack holds.

use serde::Serialize;
use twiner_knowledge::{Key, Pack};

/// What a pack knows of one phrase.
#[derive(Clone, Debug, Serialize)]
pub struct PhraseFacts<'a> {
    pub phrase: &'a str,
    pub log10_probability: Option<f64>,
    pub capitalised: Option<f64>,
    /// `None` from a pack without the true Q(s).
    pub q: Option<f64>,
    pub is_title: bool,
    pub is_redirect: bool,
    pub is_disambiguation: bool,
}

/// Looks a word or a phrase up in each of a pack's tables.
pub fn phrase_facts<'a>(pack: &Pack, phrase: &'a str) -> PhraseFacts<'a> {
    let key = Key::phrase(phrase).unwrap_or(Key(0));
    PhraseFacts {
        phrase,
        log10_probability: pack.word(key).map(|word| word.log10_probability).or(pack.ngram(key)),
        capitalised: pack.word(key).map(|word| word.capitalised),
        q: pack.has_anchor_probabilities().then(|| pack.anchor_probability(key)),
        is_title: pack.is_title(key),
        is_redirect: pack.is_redirect(key),
        is_disambiguation: pack.is_title(key) && pack.article(key).is_none(),
    }
}
