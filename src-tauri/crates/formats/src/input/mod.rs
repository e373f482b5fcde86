//! From files to records: rows of cells, or JSON values.

mod delimited;
mod json;
mod nested;
mod parquet;
mod source;
mod text;
mod workbook;

use std::ops::ControlFlow;

use encoding_rs::Encoding;
pub use json::parse_json;
pub use nested::{cell, inner_rows};
use serde_json::Value;
pub use source::{Source, list_sources};
pub use text::{decoded, each_line, whole_text};

use crate::{Format, Problem, ReadOptions};

/// The largest row, line or JSON record. A page of 500 tweets with their context takes 3 MB.
pub const MOST_RECORD_BYTES: usize = 16 << 20;

#[derive(Clone, Debug)]
pub enum Content {
    Cells(Vec<String>),
    Json(Value),
    /// Why the record could not be read.
    Broken(String),
}

#[derive(Clone, Debug)]
pub struct Record {
    pub line: u64,
    pub content: Content,
}

/// Takes each record with its size in bytes, and says whether to go on.
pub type Sink<'a> = dyn FnMut(Record, usize) -> ControlFlow<()> + 'a;

/// How a source's bytes are cut into records.
#[derive(Clone, Debug)]
pub enum Container {
    Delimited(&'static Encoding, delimited::Dialect),
    Lines(&'static Encoding, u8),
    Json(&'static Encoding, json::Framing),
    Sheet(String),
    Parquet,
}

impl Container {
    /// The ways to read a source: one, or one for each sheet of a workbook.
    pub fn detect(source: &Source, options: &ReadOptions) -> Result<Vec<Self>, Problem> {
        let head = source.head(text::HEAD_BYTES)?;
        if head.starts_with(b"PK\x03\x04") {
            return Ok(workbook::sheets(source)?.into_iter().map(Self::Sheet).collect());
        }
        if head.starts_with(b"PAR1") {
            return Ok(vec![Self::Parquet]);
        }
        let (encoding, head) = text::decode_head(&head, options.encoding.as_deref())?;
        let line_end = text::line_end(&head);
        let delimited =
            |separator| Self::Delimited(encoding, delimited::Dialect::new(separator, &head));
        Ok(vec![match options.format {
            Some(Format::Comma) => delimited(b','),
            Some(Format::Semicolon) => delimited(b';'),
            Some(Format::Tab) => delimited(b'\t'),
            Some(Format::Pipe) => delimited(b'|'),
            Some(Format::Lines) => Self::Lines(encoding, line_end),
            None if !json::starts_json(&head) => {
                delimited::find_separator(&head).map_or(Self::Lines(encoding, line_end), delimited)
            }
            Some(Format::Json) | None => {
                Self::Json(encoding, json::framing(source, encoding, &head)?)
            }
        }])
    }

    pub fn each_record(&self, source: &Source, sink: &mut Sink) -> Result<(), Problem> {
        match self {
            Self::Delimited(encoding, dialect) => {
                text::read(source, encoding, |text| delimited::read(text, *dialect, sink))
            }
            Self::Lines(encoding, line_end) => text::read(source, encoding, |text| {
                text::each_record(
                    text,
                    *line_end,
                    |line| Content::Cells(vec![line.to_owned()]),
                    sink,
                )
            }),
            Self::Json(encoding, framing) => {
                text::read(source, encoding, |text| json::read(text, *framing, sink))
            }
            Self::Sheet(name) => workbook::read(source, name, sink),
            Self::Parquet => parquet::read(source, sink),
        }
    }

    /// The same text, read as a post a line.
    pub fn as_lines(&self) -> Option<Self> {
        match self {
            Self::Delimited(encoding, dialect) => Some(Self::Lines(encoding, dialect.line_end)),
            _ => None,
        }
    }

    pub fn separator(&self) -> Option<char> {
        match self {
            Self::Delimited(_, dialect) => Some(dialect.separator.into()),
            _ => None,
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Delimited(encoding, dialect) => {
                format!("{}, {}", dialect.name(), encoding.name())
            }
            Self::Lines(encoding, _) => format!("Plain text, {}", encoding.name()),
            Self::Json(encoding, json::Framing::Lines(_)) => {
                format!("JSON Lines, {}", encoding.name())
            }
            Self::Json(encoding, _) => format!("JSON, {}", encoding.name()),
            Self::Sheet(name) => format!("Excel, sheet “{name}”"),
            Self::Parquet => "Parquet".to_owned(),
        }
    }
}

fn record_too_large(line: u64) -> Problem {
    Problem::PastLimit(format!(
        "the record at line {line} is larger than {} MB, far more than any post. \
         Check that this is a file of posts. Save a large table as CSV or JSON Lines.",
        MOST_RECORD_BYTES >> 20
    ))
}
