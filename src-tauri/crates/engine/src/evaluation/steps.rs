//! The 2014 paper's table 6: at which step the look-up method lost each label that it missed.

use serde::Serialize;

use super::{LabelledPost, Rules};
use crate::lookup::Decision;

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
    pub fn add(&mut self, post: &LabelledPost, decisions: &[Decision], rules: &Rules) {
        let labels = post
            .labels
            .iter()
            .filter(|label| label.kind.is_none_or(|kind| !rules.ignored_types.contains(&kind)));
        for (label, span) in
            labels.filter_map(|label| Some((label, rules.scored(&post.text, label.span)?)))
        {
            let fits = |decision: &&Decision| {
                rules
                    .scored(&post.text, decision.span)
                    .is_some_and(|found| found == span || (rules.overlap && found.overlaps(span)))
            };
            self.labels += 1;
            match decisions.iter().find(fits) {
                None => self.not_candidates += 1,
                Some(Decision { verdict: Some((kind, _)), .. })
                    if label.kind.is_none_or(|wanted| wanted == *kind) => {}
                Some(decision) if decision.evidence.is_empty() => self.without_sentences += 1,
                Some(_) => self.misclassified += 1,
            }
        }
    }
}
