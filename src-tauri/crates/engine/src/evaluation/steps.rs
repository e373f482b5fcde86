//! The 2014 paper's table 6: at which step the look-up method lost each label that it missed.

use serde::Serialize;

use super::{labelled::LabelledPost, matching::Rules};
use crate::lookup::Decision;

/// How many labels there were, and how many of them each step lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Misses {
    pub labels: u32,
    /// Step 2.
    pub not_candidates: u32,
    /// Step 3.
    pub without_sentences: u32,
    /// Step 4: the wrong type, or "not an entity".
    pub misclassified: u32,
}

impl Misses {
    /// Counts a post, given what became of its candidates.
    pub fn add(&mut self, post: &LabelledPost, decisions: &[Decision], rules: &Rules) {
        for label in rules.scored_labels(&post.text, &post.labels) {
            self.labels += 1;
            let candidate = decisions.iter().find(|decision| {
                let found = rules.scored(&post.text, decision.span);
                found.is_some_and(|found| {
                    found == label.span || (rules.overlap && found.overlaps(label.span))
                })
            });
            match candidate {
                None => self.not_candidates += 1,
                Some(Decision { verdict: Some((kind, _)), .. })
                    if label.kind.is_none_or(|wanted| wanted == *kind) => {}
                Some(decision) if decision.evidence.is_empty() => self.without_sentences += 1,
                Some(_) => self.misclassified += 1,
            }
        }
    }
}
