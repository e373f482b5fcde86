//! What an import would read, before anything is stored.

use std::{collections::HashSet, ops::ControlFlow};

use jiff::tz::TimeZone;
use serde::Serialize;
use twiner_formats::{Description, FilePlan, Plan, Tally, parse_zone};

use crate::{Error, ImportRequest, Library, Result};

const SHOWN_ROWS: usize = 8;
const READ_ROWS: usize = 200;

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
    pub problem: Option<Error>,
    pub rows: Vec<PreviewRow>,
    /// Over the file's first rows.
    pub tally: Tally,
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

impl Library {
    pub fn preview(&self, request: &ImportRequest) -> Result<Preview> {
        let plan = Plan::new(&request.paths, &request.options, &self.options_by_shape(request)?)?;
        let zone = parse_zone(&self.import_zone(request)?).map_err(Error::invalid)?;
        let bytes: u64 =
            plan.files.iter().filter_map(|(_, file)| Some(file.as_ref().ok()?.source.bytes)).sum();
        let (files, mut shapes) = (plan.files.len() as u32, HashSet::new());
        let shown = plan.files.into_iter().filter(|(description, file)| {
            file.is_err() || shapes.insert(description.shape.clone())
        });
        let sample = |(description, file): (_, std::result::Result<FilePlan, _>)| {
            let mut rows = Vec::new();
            let read = file.and_then(|file| first_rows(&file, &zone, &mut rows));
            let (tally, problem) = read
                .map_or_else(|error| (Tally::default(), Some(error.into())), |tally| (tally, None));
            FilePreview { description, problem, rows, tally }
        };
        Ok(Preview {
            files,
            megabytes: bytes as f64 / 1e6,
            samples: shown.map(sample).collect(),
            passed_over: plan.passed_over,
        })
    }
}

fn first_rows(
    file: &FilePlan,
    zone: &TimeZone,
    rows: &mut Vec<PreviewRow>,
) -> std::result::Result<Tally, twiner_formats::ReadError> {
    let mut read = 0;
    file.read("", zone, &mut |row| {
        let line = row.line as u32;
        rows.extend((read < SHOWN_ROWS).then(|| match row.post {
            Ok(post) => PreviewRow {
                line,
                time: post.time.map(|time| time.to_string()),
                author: post.author,
                text: format!("{:.300}", post.text),
                is_retweet: post.is_retweet,
                is_skipped: false,
            },
            Err(reason) => {
                PreviewRow { line, text: reason, is_skipped: true, ..PreviewRow::default() }
            }
        }));
        read += 1;
        if read < READ_ROWS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })
}
