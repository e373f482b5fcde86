//! What every container gives its readers.

use std::ops::ControlFlow;

use serde_json::Value;

use crate::error::Problem;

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

pub fn record_too_large(line: u64) -> Problem {
    Problem::PastLimit(format!(
        "the record at line {line} is larger than {} MB, far more than any post. \
         Check that this is a file of posts. Save a large table as CSV or JSON Lines.",
        MOST_RECORD_BYTES >> 20
    ))
}
