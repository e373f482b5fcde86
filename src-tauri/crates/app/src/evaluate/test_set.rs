//! What systems are scored against.

use twiner_engine::evaluation::{Rules, unlabelled_types};
use twiner_store::Sample;
use twiner_text::Post;

use super::query::EvaluationQuery;
use crate::{
    collection::Collection,
    error::{LabelError, Result},
    labels::{
        annotators::{self, FinishedPosts},
        samples::{all_posts, read_sample},
    },
    wording::counted,
};

/// Resampling fewer gives intervals that are too narrow.
const FEWEST_LABELS: usize = 30;

/// One person's labels of one sample, and the rules that they are scored by.
pub(super) struct TestSet {
    pub sample: Sample,
    /// All of the sample's, since a method reads the unlabelled ones too.
    pub posts: Vec<Post>,
    pub labelled: FinishedPosts,
    pub rules: Rules,
}

impl TestSet {
    pub fn read(collection: &Collection, query: &EvaluationQuery) -> Result<Self> {
        collection.read(|user| {
            let sample = read_sample(user, collection.id(), query.sample)?;
            let annotator = annotators::named(user, &sample, &query.annotator)?;
            let posts = all_posts(user, sample.id)?;
            let labelled = FinishedPosts::read(user, &sample, &posts, annotator.id)?;
            if annotator.is_system || labelled.posts.is_empty() {
                let error =
                    LabelError::NothingToScore { annotator: annotator.name, sample: sample.name };
                return Err(error.into());
            }
            let mut rules = query.rules.clone();
            rules.ignored_types.extend(unlabelled_types(&labelled.posts));
            Ok(Self { sample, posts, labelled, rules })
        })
    }

    /// Of all of the sample's posts.
    pub fn texts(&self) -> Vec<&str> {
        self.posts.iter().map(|post| post.text.as_str()).collect()
    }

    /// What a reader must know of the labels and the rules.
    pub fn notes(&self, by_day: bool) -> Vec<String> {
        let mut notes = vec![format!("{}.", self.sample.origin)];
        let labels: usize = self.labelled.posts.iter().map(|post| post.labels.len()).sum();
        if labels < FEWEST_LABELS {
            notes.push(format!(
                "With fewer than {FEWEST_LABELS} labels, neither the scores nor their intervals can be trusted."
            ));
        }
        if self.sample.kind == Sample::UNSURE {
            notes.push(
                "These are the hardest posts, so the scores do not describe the collection.".into(),
            );
        }
        let batch = if by_day { "each post’s whole day" } else { "the sample" };
        notes.push(format!("The batch was {batch}, and corrections were not applied."));
        let signs = if self.rules.hashtags { "handles" } else { "handles or hashtags" };
        notes.push(format!("Spans that are only {signs} are left out on both sides."));
        if self.rules.overlap {
            notes.push("Any overlap with a label counts as right.".into());
        }
        let ignored: Vec<_> = self.rules.ignored_types.iter().map(|kind| kind.code()).collect();
        if !ignored.is_empty() {
            let ignored = ignored.join(", ");
            notes.push(format!("Not labelled here, and so left out on both sides: {ignored}."));
        }
        if self.labelled.unscored_labels > 0 {
            let labels = counted(self.labelled.unscored_labels, "label");
            notes.push(format!("Left out for a type that is no name: {labels}."));
        }
        notes
    }
}
