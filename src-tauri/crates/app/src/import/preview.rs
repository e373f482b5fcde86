//! What an import would read, before anything is stored.

use std::{collections::HashSet, ops::ControlFlow};

use jiff::tz::TimeZone;
use serde::Serialize;
use twiner_formats::{Description, FilePlan, Plan, ReadCounts, ReadError, Row, parse_zone};

use super::request::ImportRequest;
use crate::{
    error::{Error, Failure, Result},
    library::Library,
};

const SHOWN_ROWS: usize = 8;
const READ_ROWS: usize = 200;
const SHOWN_CHARACTERS: usize = 300;

/// The files of an import, and the first rows of some.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Preview {
    pub files: u32,
    pub megabytes: f64,
    /// One file of each shape, and every file with a problem.
    pub samples: Vec<FilePreview>,
    pub passed_over: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct FilePreview {
    pub description: Description,
    pub problem: Option<Failure>,
    pub rows: Vec<PreviewRow>,
    /// Over the file's first rows.
    pub tally: ReadCounts,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct PreviewRow {
    pub line: u32,
    /// In UTC.
    pub time: Option<String>,
    pub author: Option<String>,
    /// The post's text, or why the row is skipped.
    pub text: String,
    pub is_retweet: bool,
    pub is_skipped: bool,
}

/// Reads the start of the files as [`import`](super::import) would.
pub fn preview(library: &Library, request: &ImportRequest) -> Result<Preview> {
    let options = request.all_options_by_shape(library)?;
    let plan = Plan::new(&request.paths, &request.options, &options)?;
    let zone =
        parse_zone(&request.zone(library)?).map_err(|error| Error::Setting(error.to_string()))?;
    let files = plan.files.len() as u32;
    let mut bytes = 0;
    let mut shapes = HashSet::new();
    let mut samples = Vec::new();
    for (description, file) in plan.files {
        bytes += file.as_ref().map_or(0, |file| file.source.bytes);
        if file.is_err() || shapes.insert(description.shape.clone()) {
            samples.push(preview_file(description, file, &zone));
        }
    }
    Ok(Preview { files, megabytes: bytes as f64 / 1e6, samples, passed_over: plan.passed_over })
}

fn preview_file(
    description: Description,
    file: Result<FilePlan, ReadError>,
    zone: &TimeZone,
) -> FilePreview {
    let mut preview =
        FilePreview { description, problem: None, rows: Vec::new(), tally: ReadCounts::default() };
    match file.and_then(|file| first_rows(&file, zone, &mut preview.rows)) {
        Ok(tally) => preview.tally = tally,
        Err(error) => preview.problem = Some(error.into()),
    }
    preview
}

fn first_rows(
    file: &FilePlan,
    zone: &TimeZone,
    rows: &mut Vec<PreviewRow>,
) -> Result<ReadCounts, ReadError> {
    let mut read = 0;
    file.read("", zone, &mut |row| {
        read += 1;
        if read <= SHOWN_ROWS {
            rows.push(preview_row(row));
        }
        if read < READ_ROWS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })
}

fn preview_row(row: Row) -> PreviewRow {
    let line = row.line as u32;
    match row.post {
        Ok(post) => PreviewRow {
            line,
            time: post.time.map(|time| time.to_string()),
            author: post.author,
            text: post.text.chars().take(SHOWN_CHARACTERS).collect(),
            is_retweet: post.is_retweet,
            is_skipped: false,
        },
        Err(reason) => PreviewRow { line, text: reason, is_skipped: true, ..PreviewRow::default() },
    }
}
