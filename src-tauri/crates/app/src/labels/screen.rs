//! What an annotator sees.

use serde::Serialize;
use twiner_engine::{Method, Unwatched};
use twiner_store::{Annotator, LabelType, Status};
use twiner_text::{CharCursor, CharSpan, Label, tokenize};

use super::{
    Types,
    editing::{annotated, free_matches, person},
};
use crate::{Library, Result};

/// How many posts of the queue are shown before and after the current one.
const QUEUE: (u32, u32) = (2, 6);
/// The posts are suggested for in blocks of this many, which share their evidence.
const SUGGESTION_BLOCK: u32 = 200;

/// A text with its labels. Offsets are in code points.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct MarkedPost {
    pub position: u32,
    pub text: String,
    pub status: Status,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Mark {
    pub span: CharSpan,
    pub kind: Option<LabelType>,
    pub was_suggested: bool,
}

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

impl Types {
    pub fn marked(
        &self,
        position: u32,
        text: &str,
        status: Status,
        labels: &[Label<u32>],
    ) -> MarkedPost {
        let mut cursor = CharCursor::new(text);
        let mark = |label: &Label<u32>| Mark {
            span: cursor.convert(label.span),
            kind: label.kind.and_then(|id| self.get(id).cloned()),
            was_suggested: label.was_suggested,
        };
        MarkedPost { position, text: text.into(), status, marks: labels.iter().map(mark).collect() }
    }
}

impl Library {
    /// The annotator's place in a sample. A new name starts at the first post.
    pub fn label_screen(&self, sample: u32, name: &str, method: &Method) -> Result<LabelScreen> {
        let sample = self.sample(sample)?;
        if self.annotator(&sample, name).ok().is_none_or(|known| known.is_system) {
            person(&self.user.lock(), &sample, name)?;
        }
        let (annotator, types) = (self.annotator(&sample, name)?, self.types(sample.collection)?);
        let place = annotator.place;
        let suggested = (!annotator.is_blind)
            .then(|| self.suggestions(&sample, place, method, &types))
            .transpose();
        let (suggested, suggestion_problem) = suggested.map_or_else(
            |error| (Vec::new(), Some(error.message)),
            |found| (found.unwrap_or_default(), None),
        );

        let user = self.user.lock();
        let marked = |annotator, position, text: &str| {
            user.annotation(annotator, position)
                .map(|found| types.marked(position, text, found.status, &found.labels))
        };
        let first = place.saturating_sub(QUEUE.0);
        let posts = user.sample_posts(sample.id, first..place + QUEUE.1 + 1)?;
        let queue = posts
            .iter()
            .zip(first..)
            .map(|(post, position)| Ok(marked(annotator.id, position, &post.text)?))
            .collect::<Result<Vec<_>>>()?;
        let (post, own) =
            (&posts[(place - first) as usize], user.annotation(annotator.id, place)?.labels);
        let suggested: Vec<_> = suggested
            .into_iter()
            .filter(|new| !own.iter().any(|label| label.span.overlaps(new.span)))
            .collect();
        let mut others = Vec::new();
        if !annotator.is_blind {
            for other in
                user.annotators(sample.id)?.into_iter().filter(|other| other.id != annotator.id)
            {
                others.extend(
                    Some(marked(other.id, place, &post.text)?)
                        .filter(|post| post.status == Status::Done)
                        .map(|post| (other.name, post)),
                );
            }
        }
        let mut cursor = CharCursor::new(&post.text);
        Ok(LabelScreen {
            post: queue[(place - first) as usize].clone(),
            author: post.author.clone(),
            time: post.time.map(|time| time.to_string()),
            words: tokenize(&post.text).map(|token| cursor.convert(token.span)).collect(),
            suggestions: types.marked(place, &post.text, Status::Open, &suggested).marks,
            others,
            suggestion_problem,
            queue,
            undo: user.next_step(annotator.id, false)?.map(|(_, description)| description),
            redo: user.next_step(annotator.id, true)?.map(|(_, description)| description),
            annotator,
        })
    }

    /// One post of a sample, with an annotator's labels.
    pub fn labelled_post(&self, sample: u32, annotator: &str, position: u32) -> Result<MarkedPost> {
        let sample = self.sample(sample)?;
        let (annotator, types) =
            (self.annotator(&sample, annotator)?, self.types(sample.collection)?);
        let (text, found) = annotated(&self.user.lock(), sample.id, annotator.id, position)?;
        Ok(types.marked(position, &text, found.status, &found.labels))
    }

    fn suggestions(
        &self,
        sample: &twiner_store::Sample,
        place: u32,
        method: &Method,
        types: &Types,
    ) -> Result<Vec<Label<u32>>> {
        // The look-up method reads each post alone, and may have to ask a service about it.
        let block = if matches!(method, Method::Lookup(_)) { 1 } else { SUGGESTION_BLOCK };
        let first = place - place % block;
        let posts = self.user.lock().sample_posts(sample.id, first..first + block)?;
        let texts: Vec<_> = posts.iter().map(|post| post.text.as_str()).collect();
        let toolkit = self.toolkit(sample.collection, method)?;
        let found = method
            .tag(&texts, toolkit.models(), &Unwatched)?
            .mentions
            .swap_remove((place - first) as usize);
        Ok(found
            .into_iter()
            .map(|mention| {
                Label::new(
                    mention.span,
                    mention.entity_type.and_then(|kind| types.for_suggestion(kind)),
                )
            })
            .collect())
    }

    /// The posts in which `name` could still be labelled, with those uses marked as `kind`.
    pub fn label_matches(
        &self,
        sample: u32,
        annotator: &str,
        name: &str,
        kind: Option<u32>,
    ) -> Result<Vec<MarkedPost>> {
        let sample = self.sample(sample)?;
        let (annotator, types) =
            (self.annotator(&sample, annotator)?, self.types(sample.collection)?);
        let mut annotations = self.user.lock().annotations(annotator.id)?;
        let marked = |(post, position): (twiner_text::Post, u32)| {
            let annotation = annotations.remove(&position).unwrap_or_default();
            let new: Vec<_> = free_matches(&post.text, name, &annotation.labels)
                .into_iter()
                .map(|span| Label::new(span, kind))
                .collect();
            (!new.is_empty()).then(|| types.marked(position, &post.text, annotation.status, &new))
        };
        Ok(self.sample_posts(sample.id)?.into_iter().zip(0..).filter_map(marked).collect())
    }
}
