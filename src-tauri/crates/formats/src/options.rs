//! What a user can say about a file, where recognising it goes wrong.

use serde::{Deserialize, Serialize};

/// How a text file is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Comma,
    Semicolon,
    Tab,
    Pipe,
    /// Plain text with a post a line.
    Lines,
    Json,
}

/// How a date such as 01/02/03 is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
    /// With a year of two digits, as in 24-03-15.
    YearFirst,
}

/// A part of a post that a table may have a column for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum Field {
    Text,
    Time,
    Author,
    Id,
    Retweet,
    Language,
}

/// Fields with the name of their column, or `None` for no column.
pub type Columns = Vec<(Field, Option<String>)>;

/// Whatever is left out is recognised from the content.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ReadOptions {
    pub format: Option<Format>,
    pub encoding: Option<String>,
    pub columns: Columns,
    /// The zone of times that name none. UTC by default.
    pub file_zone: Option<String>,
    /// Used only where neither the dates nor the ids settle it.
    pub date_order: Option<DateOrder>,
}

impl ReadOptions {
    /// These options, completed from `earlier` ones.
    pub(crate) fn or(&self, earlier: &Self) -> Self {
        let mut columns = self.columns.clone();
        for (field, column) in &earlier.columns {
            if self.columns.iter().all(|(chosen, _)| chosen != field) {
                columns.push((*field, column.clone()));
            }
        }
        Self {
            format: self.format.or(earlier.format),
            encoding: self.encoding.clone().or_else(|| earlier.encoding.clone()),
            columns,
            file_zone: self.file_zone.clone().or_else(|| earlier.file_zone.clone()),
            date_order: self.date_order.or(earlier.date_order),
        }
    }
}
