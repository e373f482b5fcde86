//! Scores a system against labels, and one annotator against another.

mod agreement;
mod cross_validation;
mod experiments;
mod matching;
mod scores;
mod statistics;
mod steps;

pub use agreement::{AgreementScores, TwiceLabelled, Verdict};
pub use cross_validation::{FOLDS, cross_validate};
pub use experiments::{Experiments, experiments};
pub use matching::{Counts, ErrorKind, Rules, SpanPairs};
pub use scores::{Comparison, Measure, Scores, compare};
use serde::{Deserialize, Serialize};
pub use statistics::{Welch, cohens_kappa, welch};
pub use steps::Misses;
use twiner_text::{EntityType, Label, Mention};

/// With this many labels, a type that never occurs was not being labelled.
const ENOUGH_LABELS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabelledPost {
    pub text: String,
    pub labels: Vec<Label<EntityType>>,
}

/// The types that these labels leave aside, as a corpus of people only does.
pub fn unlabelled_types(posts: &[LabelledPost]) -> Vec<EntityType> {
    let types = || posts.iter().flat_map(|post| &post.labels).map(|label| label.kind);
    let is_telling = types().count() >= ENOUGH_LABELS && types().all(|kind| kind.is_some());
    EntityType::ALL
        .into_iter()
        .filter(|&kind| is_telling && !types().any(|used| used == Some(kind)))
        .collect()
}

pub fn as_labels(mentions: &[Mention]) -> Vec<Label<EntityType>> {
    mentions.iter().map(|mention| Label::new(mention.span, mention.entity_type)).collect()
}
