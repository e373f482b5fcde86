//! What an annotator sees.

use serde::Serialize;
use twiner_engine::{Method, Unwatched};
use twiner_store::{
    Annotator, AnnotatorId, LabelTypeId, Sample, SampleId, Status, Step, Topic, UserFile,
};
use twiner_text::{CharCursor, CharSpan, Label, Mention, tokenize};

use super::{
    annotators,
    editing::free_matches,
    marks::{Mark, MarkedPost, marks},
    samples::{all_posts, read_sample, text_at},
    types::Types,
};
use crate::{
    collection::Collection,
    error::{LabelError, Result},
    recognisers,
};

/// How many posts of the queue are shown before and after the current one.
const QUEUED_BEFORE: u32 = 2;
const QUEUED_AFTER: u32 = 6;
/// The posts are suggested for in blocks of this many, which share their evidence.
const SUGGESTION_BLOCK: u32 = 200;

/// The post that an annotator is at, and all that is shown around it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct LabelScreen {
    pub annotator: Annotator,
    pub post: MarkedPost,
    pub author: Option<String>,
    pub time: Option<String>,
    pub words: Vec<CharSpan>,
    /// These two are empty in blind mode. Suggestions are never stored.
    pub suggestions: Vec<Mark>,
    pub others: Vec<(String, MarkedPost)>,
    /// Why the method has no suggestions. Labelling goes on without them.
    pub suggestion_problem: Option<String>,
    pub queue: Vec<MarkedPost>,
    /// What undoing and redoing would take back and do again.
    pub undo: Option<String>,
    pub redo: Option<String>,
}

/// The annotator's place in a sample. A new name is added, and starts at the first post; nothing
/// else is written.
pub fn screen(
    collection: &Collection,
    sample: SampleId,
    name: &str,
    method: &Method,
) -> Result<LabelScreen> {
    let sample = collection.read(|user| read_sample(user, collection.id(), sample))?;
    let annotator = match collection.read(|user| annotators::find(user, &sample, name))? {
        Some(known) if known.is_system => return Err(LabelError::NameOfSystem(name.into()).into()),
        Some(known) => known,
        None => collection.write(Topic::Labels, |user| {
            annotators::person(user, &sample, name)?;
            annotators::named(user, &sample, name)
        })?,
    };
    let mut suggested = Vec::new();
    let mut suggestion_problem = None;
    if !annotator.is_blind {
        match find_names(collection, sample.id, annotator.place, method) {
            Ok(found) => suggested = found,
            Err(error) => suggestion_problem = Some(error.to_string()),
        }
    }
    let screen = collection.read(|user| read_screen(user, &sample, annotator, &suggested))?;
    Ok(LabelScreen { suggestion_problem, ..screen })
}

fn read_screen(
    user: &UserFile,
    sample: &Sample,
    annotator: Annotator,
    suggested: &[Mention],
) -> Result<LabelScreen> {
    let types = Types::read(user, sample.collection)?;
    let place = annotator.place;
    let first = place.saturating_sub(QUEUED_BEFORE);
    let posts = user.sample_posts(sample.id, first..place + QUEUED_AFTER + 1)?;
    let mut queue = Vec::new();
    for (post, position) in posts.iter().zip(first..) {
        queue.push(marked_by(user, annotator.id, position, &post.text, &types)?);
    }
    let current = (place - first) as usize;
    let post = posts.get(current).ok_or(LabelError::NoSuchPost)?;

    let own = user.annotation(annotator.id, place)?.labels;
    let mut suggestions = Vec::new();
    for mention in suggested {
        if !own.iter().any(|label| label.span.overlaps(mention.span)) {
            let kind = mention.entity_type.and_then(|kind| types.for_suggestion(kind));
            suggestions.push(Label::new(mention.span, kind));
        }
    }
    let mut others = Vec::new();
    if !annotator.is_blind {
        for other in user.annotators(sample.id)? {
            let theirs = marked_by(user, other.id, place, &post.text, &types)?;
            if other.id != annotator.id && theirs.status == Status::Done {
                others.push((other.name, theirs));
            }
        }
    }
    let mut cursor = CharCursor::new(&post.text);
    Ok(LabelScreen {
        post: queue[current].clone(),
        author: post.author.clone(),
        time: post.time.map(|time| time.to_string()),
        words: tokenize(&post.text).map(|token| cursor.convert(token.span)).collect(),
        suggestions: marks(&post.text, &suggestions, &types),
        others,
        suggestion_problem: None,
        queue,
        undo: user.describe_step(annotator.id, Step::Undo)?,
        redo: user.describe_step(annotator.id, Step::Redo)?,
        annotator,
    })
}

/// What a method finds in the post at `position`.
fn find_names(
    collection: &Collection,
    sample: SampleId,
    position: u32,
    method: &Method,
) -> Result<Vec<Mention>> {
    let recogniser = recognisers::of_collection(collection, method)?;
    let block = if recogniser.abilities().reads_posts_alone { 1 } else { SUGGESTION_BLOCK };
    let first = position - position % block;
    let posts = collection.read(|user| Ok(user.sample_posts(sample, first..first + block)?))?;
    let texts: Vec<_> = posts.iter().map(|post| post.text.as_str()).collect();
    let mentions = recogniser.tag(&texts, &Unwatched)?.mentions;
    Ok(mentions.into_iter().nth((position - first) as usize).unwrap_or_default())
}

fn marked_by(
    user: &UserFile,
    annotator: AnnotatorId,
    position: u32,
    text: &str,
    types: &Types,
) -> Result<MarkedPost> {
    let annotation = user.annotation(annotator, position)?;
    Ok(MarkedPost::new(position, text, annotation.status, &annotation.labels, types))
}

/// One post of a sample, with an annotator's labels.
pub fn labelled_post(
    collection: &Collection,
    sample: SampleId,
    annotator: &str,
    position: u32,
) -> Result<MarkedPost> {
    collection.read(|user| {
        let sample = read_sample(user, collection.id(), sample)?;
        let annotator = annotators::named(user, &sample, annotator)?;
        let types = Types::read(user, collection.id())?;
        marked_by(user, annotator.id, position, &text_at(user, sample.id, position)?, &types)
    })
}

/// The posts in which `name` could still be labelled, with those uses marked as `kind`.
pub fn label_matches(
    collection: &Collection,
    sample: SampleId,
    annotator: &str,
    name: &str,
    kind: Option<LabelTypeId>,
) -> Result<Vec<MarkedPost>> {
    collection.read(|user| {
        let sample = read_sample(user, collection.id(), sample)?;
        let mut annotations = user.annotations(annotators::named(user, &sample, annotator)?.id)?;
        let types = Types::read(user, collection.id())?;
        let mut matches = Vec::new();
        for (post, position) in all_posts(user, sample.id)?.into_iter().zip(0..) {
            let annotation = annotations.remove(&position).unwrap_or_default();
            let new = free_matches(&post.text, name, kind, &annotation.labels);
            if !new.is_empty() {
                matches.push(MarkedPost::new(
                    position,
                    &post.text,
                    annotation.status,
                    &new,
                    &types,
                ));
            }
        }
        Ok(matches)
    })
}
