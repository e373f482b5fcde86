//! What an annotator can do. Each action is one transaction, on disk before its call returns.

use serde::Deserialize;
use twiner_engine::words::find_phrase;
use twiner_store::{
    Annotation, Annotations, AnnotatorId, LabelTypeId, Sample, SampleId, Status, Step, Topic,
    UserWriter,
};
use twiner_text::{CharSpan, Label};

use super::{
    annotators,
    samples::{read_sample, text_at},
    types::Types,
};
use crate::{
    collection::Collection,
    error::{LabelError, Result},
    wording::counted,
};

/// Spans are in code points. An action on a post names its position, so a late one cannot land on another.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum LabelAction {
    /// Replaces the labels that it overlaps.
    Label {
        position: u32,
        span: CharSpan,
        kind: Option<LabelTypeId>,
        was_suggested: bool,
    },
    Remove {
        position: u32,
        span: CharSpan,
    },
    /// Marks the post as done or skipped, and goes on to the next one that is neither.
    Finish {
        position: u32,
        is_skipped: bool,
    },
    /// Labels each free use of a name in these posts.
    LabelMatches {
        name: String,
        kind: Option<LabelTypeId>,
        positions: Vec<u32>,
    },
    GoTo {
        position: u32,
    },
    SetBlind {
        is_blind: bool,
    },
    Undo,
    Redo,
}

/// Does an action for a person, who is added to the sample if the name is new.
pub fn label(
    collection: &Collection,
    sample: SampleId,
    annotator: &str,
    action: LabelAction,
) -> Result<()> {
    collection.write(Topic::Labels, |user| {
        let sample = read_sample(user, collection.id(), sample)?;
        let annotator = annotators::person(user, &sample, annotator)?;
        let types = Types::stored(user, collection.id())?;
        Editor { user, sample, annotator, types }.apply(action)
    })
}

struct Editor<'a> {
    user: &'a UserWriter<'a>,
    sample: Sample,
    annotator: AnnotatorId,
    types: Types,
}

impl Editor<'_> {
    fn apply(&self, action: LabelAction) -> Result<()> {
        match action {
            LabelAction::Label { position, span, kind, was_suggested } => {
                self.add(position, span, kind, was_suggested)
            }
            LabelAction::Remove { position, span } => self.remove(position, span),
            LabelAction::Finish { position, is_skipped } => self.finish(position, is_skipped),
            LabelAction::LabelMatches { name, kind, positions } => {
                self.label_matches(&name, kind, &positions)
            }
            LabelAction::GoTo { position } => self.go_to(position),
            LabelAction::SetBlind { is_blind } => {
                Ok(self.user.set_blind(self.annotator, is_blind)?)
            }
            LabelAction::Undo => Ok(self.user.take_step(self.annotator, Step::Undo)?),
            LabelAction::Redo => Ok(self.user.take_step(self.annotator, Step::Redo)?),
        }
    }

    fn add(
        &self,
        position: u32,
        span: CharSpan,
        kind: Option<LabelTypeId>,
        was_suggested: bool,
    ) -> Result<()> {
        let (text, mut annotation) = self.post(position)?;
        let span = span.in_bytes(&text).and_then(|span| span.trimmed(&text));
        let span = span.ok_or(LabelError::EmptySpan)?;
        // Giving a suggestion another type does not make its edges the annotator's own.
        let was_suggested = was_suggested
            || annotation.labels.iter().any(|label| label.span == span && label.was_suggested);
        annotation.labels.retain(|label| !label.span.overlaps(span));
        annotation.labels.push(Label { span, kind, was_suggested });
        annotation.labels.sort_by_key(|label| label.span);
        let description = format!("labelled “{:.60}” as {}", span.of(&text), self.type_name(kind)?);
        self.save(&description, position, annotation)
    }

    fn remove(&self, position: u32, span: CharSpan) -> Result<()> {
        let (text, mut annotation) = self.post(position)?;
        let Some(span) = span.in_bytes(&text) else { return Ok(()) };
        let Some(first) = annotation.labels.iter().find(|label| label.span.overlaps(span)) else {
            return Ok(());
        };
        let description = format!("removed “{:.60}”", first.span.of(&text));
        annotation.labels.retain(|label| !label.span.overlaps(span));
        self.save(&description, position, annotation)
    }

    fn finish(&self, position: u32, is_skipped: bool) -> Result<()> {
        let (_, mut annotation) = self.post(position)?;
        annotation.status = if is_skipped { Status::Skipped } else { Status::Done };
        let verb = if is_skipped { "skipped" } else { "saved" };
        self.save(&format!("{verb} post {}", position + 1), position, annotation)?;
        for next in (position + 1..self.sample.posts).chain(0..position) {
            if self.user.annotation(self.annotator, next)?.status == Status::Open {
                return self.go_to(next);
            }
        }
        self.go_to(position + 1)
    }

    fn label_matches(
        &self,
        name: &str,
        kind: Option<LabelTypeId>,
        positions: &[u32],
    ) -> Result<()> {
        let mut changed = Annotations::new();
        for &position in positions {
            let (text, mut annotation) = self.post(position)?;
            annotation.labels.extend(free_matches(&text, name, kind, &annotation.labels));
            annotation.labels.sort_by_key(|label| label.span);
            changed.insert(position, annotation);
        }
        let posts = counted(changed.len() as u32, "post");
        let description = format!("labelled “{name:.60}” as {} in {posts}", self.type_name(kind)?);
        let everyone = self.user.annotators(self.sample.id)?;
        let own = everyone.iter().find(|known| known.id == self.annotator);
        let place = own.map_or(0, |own| own.place);
        Ok(self.user.edit(self.annotator, &description, place, &changed)?)
    }

    fn go_to(&self, position: u32) -> Result<()> {
        Ok(self.user.set_place(self.annotator, position.min(self.sample.posts - 1))?)
    }

    /// A post's text, and the annotator's work on it.
    fn post(&self, position: u32) -> Result<(String, Annotation)> {
        let text = text_at(self.user, self.sample.id, position)?;
        Ok((text, self.user.annotation(self.annotator, position)?))
    }

    fn type_name(&self, kind: Option<LabelTypeId>) -> Result<&str> {
        match kind {
            Some(id) => Ok(&self.types.get(id).ok_or(LabelError::NoSuchType)?.name),
            None => Ok("a name"),
        }
    }

    fn save(&self, description: &str, position: u32, annotation: Annotation) -> Result<()> {
        let changed = Annotations::from([(position, annotation)]);
        Ok(self.user.edit(self.annotator, description, position, &changed)?)
    }
}

/// Labels of `kind` for the uses of `name` that overlap none of `labels`, nor each other.
pub(super) fn free_matches(
    text: &str,
    name: &str,
    kind: Option<LabelTypeId>,
    labels: &[Label<LabelTypeId>],
) -> Vec<Label<LabelTypeId>> {
    let mut spans = find_phrase(text, name.trim_start_matches('#'));
    spans.retain(|&span| !labels.iter().any(|label| label.span.overlaps(span)));
    spans.dedup_by(|next, kept| next.overlaps(*kept));
    spans.into_iter().map(|span| Label::new(span, kind)).collect()
}
