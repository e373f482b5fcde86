//! Adapting `hybrid` to a collection's labels, and going back.

use std::sync::Arc;

use twiner_engine::{
    Recogniser,
    evaluation::LabelledPost,
    hybrid::{Hybrid, Lesson, Tagger},
};
use twiner_knowledge::Key;
use twiner_store::{SampleId, Topic};

use crate::{
    collection::Collection,
    error::{LabelError, Result},
    labels::{
        annotators::FinishedPosts,
        samples::{all_posts, samples},
    },
    progress::Progress,
    wording::counted,
};

const FEWEST_POSTS: u32 = 20;

/// Learns from an annotator's finished posts, in one sample or in all, in place of any earlier
/// lesson. Gives the lesson's description. The collection needs a new analysis afterwards.
pub fn learn(
    collection: &Collection,
    sample: Option<SampleId>,
    annotator: &str,
    progress: &Progress,
) -> Result<String> {
    progress.begin("Learning from the labels", 0);
    let posts = finished_posts(collection, sample, annotator)?;
    let count = posts.len() as u32;
    if count < FEWEST_POSTS {
        let annotator = annotator.into();
        return Err(
            LabelError::TooFewToLearn { annotator, posts: count, fewest: FEWEST_POSTS }.into()
        );
    }
    let description = format!("{} labelled by {annotator}", counted(count, "post"));
    let json = serde_json::to_string(&posts)?;
    let hash = Key::word(&json).0 as u32;
    let lesson = Lesson { hash, description: description.clone(), posts };
    let hybrid = Hybrid::new(Tagger::built_in().clone(), Some(lesson));
    hybrid.prepare(progress)?;
    collection.write(Topic::Learning, |user| {
        Ok(user.set_lesson(collection.id(), hash, &description, &json)?)
    })?;
    *collection.caches.adapted.lock() = Some((hash, Arc::new(hybrid)));
    Ok(description)
}

fn finished_posts(
    collection: &Collection,
    only: Option<SampleId>,
    annotator: &str,
) -> Result<Vec<LabelledPost>> {
    let mut posts = Vec::new();
    for found in samples(collection)? {
        let sample = &found.sample;
        if only.is_none_or(|only| only == sample.id)
            && let Some(annotator) = found.annotator(annotator)
            && !annotator.is_system
        {
            let finished = collection.read(|user| {
                FinishedPosts::read(user, sample, &all_posts(user, sample.id)?, annotator.id)
            })?;
            posts.extend(finished.posts);
        }
    }
    Ok(posts)
}

/// Goes back to the built-in tagger. The labels stay.
pub fn unlearn(collection: &Collection) -> Result<()> {
    collection.write(Topic::Learning, |user| Ok(user.delete_lesson(collection.id())?))
}

/// The hash and the description of what `hybrid` has learnt from in this collection.
pub fn lesson(collection: &Collection) -> Result<Option<(u32, String)>> {
    collection.read(|user| Ok(user.lesson(collection.id())?))
}
