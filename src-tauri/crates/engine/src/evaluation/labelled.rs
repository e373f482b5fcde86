//! Labels in terms of the four types.

use serde::{Deserialize, Serialize};
use twiner_text::{EntityType, Label, Mention};

/// With this many labels, a type that never occurs was not being labelled.
const ENOUGH_LABELS: usize = 100;

/// A post whose labels are complete.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabelledPost {
    pub text: String,
    pub labels: Vec<Label<EntityType>>,
}

/// The types that these labels leave aside, as a corpus of people only does.
pub fn unlabelled_types(posts: &[LabelledPost]) -> Vec<EntityType> {
    let used: Vec<_> = posts.iter().flat_map(|post| &post.labels).map(|label| label.kind).collect();
    if used.len() < ENOUGH_LABELS || used.contains(&None) {
        return Vec::new();
    }
    EntityType::ALL.into_iter().filter(|&kind| !used.contains(&Some(kind))).collect()
}

/// What a method found, in the form that is scored.
pub fn as_labels(mentions: &[Mention]) -> Vec<Label<EntityType>> {
    mentions.iter().map(|mention| Label::new(mention.span, mention.entity_type)).collect()
}
