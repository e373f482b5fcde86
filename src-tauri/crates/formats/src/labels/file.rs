//! A file of labels in memory, whatever its format.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use twiner_text::{EntityType, Label};

/// The type that formats which need one give a name without a type.
const UNTYPED: &str = "ENT";

/// A post with its labels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub id: Option<String>,
    /// The post's key in a collection, if its id is one that can be trusted.
    pub key: Option<String>,
    pub text: String,
    pub time: Option<Timestamp>,
    pub author: Option<String>,
    /// In order and apart. `None` if the post is not labelled yet, which differs from having no entities.
    pub labels: Option<Vec<Label<String>>>,
}

/// What a colleague needs besides the posts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SampleHeader {
    pub name: String,
    pub kind: String,
    pub origin: String,
    pub guidelines: String,
    pub annotator: Option<String>,
    pub types: Vec<(String, Option<EntityType>)>,
}

/// What was read from a file of labels, or is to be written to one.
#[derive(Debug, Default)]
pub struct LabelFile {
    pub format: &'static str,
    pub sha256: String,
    pub header: Option<SampleHeader>,
    /// The texts are tokens with a space between each two.
    pub is_tokenized: bool,
    pub documents: Vec<Document>,
    pub repaired_spans: u32,
    /// Every record and span that could not be used, with its place and the reason.
    pub left_out: Vec<String>,
}

/// A format that labels can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum LabelFormat {
    Jsonl,
    /// JSON Lines under a [`SampleHeader`], with the posts that are not labelled yet.
    Sample,
    Conll,
    Bilou,
    Doccano,
    Prodigy,
    LabelStudio,
    /// A zip of `.txt` and `.ann` files.
    Brat,
}

impl LabelFormat {
    /// What the format cannot hold.
    pub fn leaves_out(self) -> Option<&'static str> {
        match self {
            Self::Sample => None,
            Self::Jsonl => Some("times, authors and the guidelines"),
            Self::Conll | Self::Bilou => Some(
                "ids, times, authors, the guidelines, the spacing between words and which labels were suggestions",
            ),
            Self::Doccano | Self::Prodigy | Self::LabelStudio => {
                Some("times, authors, the guidelines and which labels were suggestions")
            }
            Self::Brat => Some(
                "ids, times, authors, the guidelines and which labels were suggestions; spaces in type names become underscores",
            ),
        }
    }
}

pub(super) fn type_name(label: &Label<String>) -> &str {
    label.kind.as_deref().unwrap_or(UNTYPED)
}

pub(super) fn named_type(name: &str) -> Option<String> {
    Some(name.trim()).filter(|name| !name.is_empty() && *name != UNTYPED).map(str::to_owned)
}
