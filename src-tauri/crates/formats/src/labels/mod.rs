//! Labelled posts in the formats of labelling tools. `docs/labelling.md` lists them.

mod brat;
mod conll;
mod json;
mod msm;
mod offsets;
mod types;

use std::{
    io::{self, Write},
    path::Path,
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use twiner_text::{EntityType, Label};
pub use types::usual_mapping;

use crate::{
    Problem, ReadError, ReadOptions,
    input::{Container, list_sources, whole_text},
};

/// The type that formats which need one give a name without a type.
const UNTYPED: &str = "ENT";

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

/// `text_of` gives the text for a record that has only an id, as a system's predictions may.
pub fn read_labels(
    path: &Path,
    text_of: &dyn Fn(&str) -> Option<String>,
) -> Result<LabelFile, ReadError> {
    let sources = list_sources(&[path.to_owned()])?;
    let read = || {
        let mut file = LabelFile { sha256: sources[0].sha256()?, ..LabelFile::default() };
        match sources.as_slice() {
            _ if sources.iter().any(brat::is_annotations) => brat::read(&sources, &mut file)?,
            [source] => match Container::detect(source, &ReadOptions::default())?.remove(0) {
                container @ Container::Json(..) => {
                    json::read(source, &container, text_of, &mut file)?
                }
                _ => match whole_text(source)? {
                    text if msm::recognises(&text) => msm::read(&text, &mut file),
                    text => conll::read(&text, &mut file),
                },
            },
            _ => {
                return Err(Problem::NoLabels(
                    "It holds several files, and no brat .ann among them".into(),
                ));
            }
        }
        match file.documents.len() {
            0 => Err(Problem::NoLabels(
                file.left_out.into_iter().next().unwrap_or_else(|| "It has no records".into()),
            )),
            _ => Ok(file),
        }
    };
    read().map_err(|problem| problem.in_file(&path.display().to_string()))
}

/// Only [`LabelFormat::Sample`] may be given documents that are not labelled.
pub fn write_labels(
    mut output: impl Write,
    format: LabelFormat,
    file: &LabelFile,
) -> io::Result<()> {
    match format {
        LabelFormat::Conll | LabelFormat::Bilou => {
            conll::write(&mut output, file, format == LabelFormat::Bilou)
        }
        LabelFormat::Brat => brat::write(&mut output, &file.documents),
        _ => json::write(&mut output, format, file),
    }?;
    output.flush()
}

fn type_name(label: &Label<String>) -> &str {
    label.kind.as_deref().unwrap_or(UNTYPED)
}

fn named_type(name: &str) -> Option<String> {
    Some(name.trim()).filter(|name| !name.is_empty() && *name != UNTYPED).map(str::to_owned)
}
