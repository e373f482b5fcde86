//! Labels as they are shown.

use serde::Serialize;
use twiner_store::{LabelType, LabelTypeId, Status};
use twiner_text::{CharCursor, CharSpan, Label};

use super::types::Types;

/// A text with its labels. Offsets are in code points.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct MarkedPost {
    pub position: u32,
    pub text: String,
    pub status: Status,
    pub marks: Vec<Mark>,
}

/// A label with its type in full.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Mark {
    pub span: CharSpan,
    pub kind: Option<LabelType>,
    pub was_suggested: bool,
}

impl MarkedPost {
    pub(super) fn new(
        position: u32,
        text: &str,
        status: Status,
        labels: &[Label<LabelTypeId>],
        types: &Types,
    ) -> Self {
        Self { position, text: text.into(), status, marks: marks(text, labels, types) }
    }
}

pub(super) fn marks(text: &str, labels: &[Label<LabelTypeId>], types: &Types) -> Vec<Mark> {
    let mut cursor = CharCursor::new(text);
    let mut marks = Vec::new();
    for label in labels {
        marks.push(Mark {
            span: cursor.convert(label.span),
            kind: types.of_label(label).cloned(),
            was_suggested: label.was_suggested,
        });
    }
    marks
}
