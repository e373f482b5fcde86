//! The kinds of change that the table of changes tells apart, and how it counts them.

use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use crate::error::Result;

/// A kind of thing that can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// Which collections there are, or the name or a setting of one.
    Collections,
    /// Imports and their posts.
    Posts,
    /// What a recogniser found.
    Analysis,
    /// Corrections and the watchlist.
    Corrections,
    /// Samples, types of labels, annotators and their labels.
    Labels,
    /// What the tagger has learnt.
    Learning,
    /// Packs, sources of sentences and abbreviations.
    Sources,
    /// A repair or a restore, after which nothing that was read earlier can be trusted.
    Everything,
}

impl Topic {
    /// The topics that a backup holds.
    pub const WORK: [Self; 6] = [
        Self::Collections,
        Self::Corrections,
        Self::Labels,
        Self::Learning,
        Self::Sources,
        Self::Everything,
    ];

    /// Whether a change of it may have changed `other`.
    pub fn includes(self, other: Self) -> bool {
        self == other || self == Self::Everything
    }
}

/// Counts the writes to a library. It is 0 before the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Revision(pub u32);

/// That of the last change to what a backup holds, in the user's file or in a backup of it.
pub fn work_revision(file: &Connection) -> Result<Revision> {
    let sql = "SELECT coalesce(max(revision), 0) FROM changes WHERE topic IN (SELECT value FROM json_each(?))";
    let topics = serde_json::json!(Topic::WORK).to_string();
    Ok(Revision(file.query_one(sql, [topics], |row| row.get(0))?))
}
