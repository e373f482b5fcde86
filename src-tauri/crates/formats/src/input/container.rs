//! Recognises a file's container from its first bytes, and reads its records.

use encoding_rs::Encoding;

use super::{
    delimited, json, parquet,
    record::{Content, Sink},
    source::Source,
    text, workbook,
};
use crate::{
    error::Problem,
    options::{Format, ReadOptions},
};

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
        let separator = match options.format {
            Some(Format::Comma) => Some(b','),
            Some(Format::Semicolon) => Some(b';'),
            Some(Format::Tab) => Some(b'\t'),
            Some(Format::Pipe) => Some(b'|'),
            Some(Format::Lines) => None,
            None if !json::starts_json(&head) => delimited::find_separator(&head),
            Some(Format::Json) | None => {
                return Ok(vec![Self::Json(encoding, json::framing(source, encoding, &head)?)]);
            }
        };
        Ok(vec![match separator {
            Some(separator) => Self::Delimited(encoding, delimited::Dialect::new(separator, &head)),
            None => Self::Lines(encoding, text::line_end(&head)),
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
