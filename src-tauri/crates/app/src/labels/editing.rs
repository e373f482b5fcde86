//! What an annotator can do. Each action is one transaction, on disk before its call returns.

use serde::Deserialize;
use twiner_engine::words::find_phrase;
use twiner_store::{Annotation, Annotations, Sample, Status, UserFile};
use twiner_text::{CharSpan, Label};

use super::Types;
use crate::{Error, Library, Result, collections::checked_name, counted};

/// Spans are in code points. An action on a post names its position, so a late one cannot land on another.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum LabelAction {
    /// Replaces the labels that it overlaps.
    Label {
        position: u32,
        span: CharSpan,
        kind: Option<u32>,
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
        kind: Option<u32>,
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

/// The id of a person's annotations in a sample. Random samples start blind.
pub(super) fn person(user: &UserFile, sample: &Sample, name: &str) -> Result<u32> {
    match user.annotator(sample.id, checked_name(name)?, false, sample.kind == "random")? {
        (id, false) => Ok(id),
        (_, true) => Err(Error::failed(format!(
            "“{name}” is another system’s predictions. Choose another name."
        ))),
    }
}

/// A post's text, and an annotator's work on it.
pub(super) fn annotated(
    user: &UserFile,
    sample: u32,
    annotator: u32,
    position: u32,
) -> Result<(String, Annotation)> {
    let post = user.sample_posts(sample, position..position.saturating_add(1))?.pop();
    let post = post.ok_or_else(|| Error::invalid("The sample has no such post."))?;
    Ok((post.text, user.annotation(annotator, position)?))
}

impl Library {
    pub fn label(&self, sample: u32, annotator: &str, action: LabelAction) -> Result<()> {
        let sample = &self.sample(sample)?;
        let user = &self.user.lock();
        user.atomically(|| {
            Editor {
                user,
                sample,
                annotator: person(user, sample, annotator)?,
                types: Types::of(user, sample.collection)?,
            }
            .apply(action)
        })
    }
}

struct Editor<'a> {
    user: &'a UserFile,
    sample: &'a Sample,
    annotator: u32,
    types: Types,
}

impl Editor<'_> {
    fn apply(&self, action: LabelAction) -> Result<()> {
        match action {
            LabelAction::Label { position, span, kind, was_suggested } => {
                let (text, mut annotation) = self.post(position)?;
                let span = span
                    .in_bytes(&text)
                    .and_then(|span| span.trimmed(&text))
                    .ok_or_else(|| Error::invalid("Select some text to label."))?;
                // Giving a suggestion another type does not make its edges the annotator's own.
                let was_suggested = was_suggested
                    || annotation
                        .labels
                        .iter()
                        .any(|label| label.span == span && label.was_suggested);
                annotation.labels.retain(|label| !label.span.overlaps(span));
                annotation.labels.push(Label { span, kind, was_suggested });
                annotation.labels.sort_by_key(|label| label.span);
                self.save(
                    &format!("labelled “{:.60}” as {}", span.of(&text), self.type_name(kind)?),
                    position,
                    annotation,
                )
            }
            LabelAction::Remove { position, span } => {
                let (text, mut annotation) = self.post(position)?;
                let span = span.in_bytes(&text);
                let removed: Vec<_> = annotation
                    .labels
                    .extract_if(.., |label| span.is_some_and(|span| label.span.overlaps(span)))
                    .collect();
                removed.first().map_or(Ok(()), |label| {
                    self.save(
                        &format!("removed “{:.60}”", label.span.of(&text)),
                        position,
                        annotation,
                    )
                })
            }
            LabelAction::Finish { position, is_skipped } => self.finish(position, is_skipped),
            LabelAction::LabelMatches { name, kind, positions } => {
                self.label_matches(&name, kind, &positions)
            }
            LabelAction::GoTo { position } => {
                Ok(self.user.set_place(self.annotator, position.min(self.sample.posts - 1))?)
            }
            LabelAction::SetBlind { is_blind } => {
                Ok(self.user.set_blind(self.annotator, is_blind)?)
            }
            LabelAction::Undo | LabelAction::Redo => {
                let step =
                    self.user.next_step(self.annotator, matches!(action, LabelAction::Redo))?;
                Ok(step.map_or(Ok(()), |(step, _)| self.user.take_step(self.annotator, step))?)
            }
        }
    }

    fn finish(&self, position: u32, is_skipped: bool) -> Result<()> {
        let (status, verb) =
            if is_skipped { (Status::Skipped, "skipped") } else { (Status::Done, "saved") };
        self.save(
            &format!("{verb} post {}", position + 1),
            position,
            Annotation { status, ..self.post(position)?.1 },
        )?;
        for next in (position + 1..self.sample.posts).chain(0..position) {
            if self.user.annotation(self.annotator, next)?.status == Status::Open {
                return Ok(self.user.set_place(self.annotator, next)?);
            }
        }
        Ok(self.user.set_place(self.annotator, (position + 1).min(self.sample.posts - 1))?)
    }

    fn label_matches(&self, name: &str, kind: Option<u32>, positions: &[u32]) -> Result<()> {
        let mut changed = Annotations::new();
        for &position in positions {
            let (text, mut annotation) = self.post(position)?;
            annotation.labels.extend(
                free_matches(&text, name, &annotation.labels)
                    .into_iter()
                    .map(|span| Label::new(span, kind)),
            );
            annotation.labels.sort_by_key(|label| label.span);
            changed.insert(position, annotation);
        }
        let description = format!(
            "labelled “{name:.60}” as {} in {}",
            self.type_name(kind)?,
            counted(changed.len() as u32, "post")
        );
        let place = self
            .user
            .annotators(self.sample.id)?
            .iter()
            .find(|known| known.id == self.annotator)
            .map_or(0, |known| known.place);
        Ok(self.user.edit(self.annotator, &description, place, &changed)?)
    }

    fn post(&self, position: u32) -> Result<(String, Annotation)> {
        annotated(self.user, self.sample.id, self.annotator, position)
    }

    fn type_name(&self, kind: Option<u32>) -> Result<&str> {
        let name = kind.map_or(Some("a name"), |id| Some(self.types.get(id)?.name.as_str()));
        name.ok_or_else(|| Error::invalid("This collection has no such type."))
    }

    fn save(&self, description: &str, position: u32, annotation: Annotation) -> Result<()> {
        Ok(self.user.edit(
            self.annotator,
            description,
            position,
            &[(position, annotation)].into(),
        )?)
    }
}

/// The uses of `name` that overlap no label, nor each other.
pub(super) fn free_matches(
    text: &str,
    name: &str,
    labels: &[Label<u32>],
) -> Vec<twiner_text::ByteSpan> {
    let mut spans = find_phrase(text, name.trim_start_matches('#'));
    spans.retain(|&span| !labels.iter().any(|label| label.span.overlaps(span)));
    spans.dedup_by(|next, kept| next.overlaps(*kept));
    spans
}
