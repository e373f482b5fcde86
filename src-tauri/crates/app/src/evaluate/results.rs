//! What an evaluation gives.

use serde::Serialize;
use twiner_engine::evaluation::{Comparison, ErrorKind, Misses, Scores};
use twiner_text::{EntityType, LookupStats};

/// The scores of every system on one test set.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Evaluation {
    pub sample: String,
    pub annotator: String,
    pub posts: u32,
    pub labels: u32,
    pub accepted_suggestions: u32,
    /// `sample` or `day`.
    pub batch: String,
    /// What the reader must know to cite the scores.
    pub notes: Vec<String>,
    pub systems: Vec<SystemResult>,
}

/// How one system did.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SystemResult {
    pub method: String,
    pub description: String,
    pub gives_types: bool,
    #[serde(flatten)]
    pub scores: Scores,
    /// Against each other system, by its name.
    pub comparisons: Vec<(String, Comparison)>,
    pub errors: Vec<SpanError>,
    /// These two for the look-up method only.
    pub lookups: Option<LookupStats>,
    pub misses: Option<Misses>,
}

/// A mistake of a system, with the text and the type on each side.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SpanError {
    /// Of the post, in its sample.
    pub position: u32,
    pub kind: ErrorKind,
    pub labelled: Option<(String, Option<EntityType>)>,
    pub found: Option<(String, Option<EntityType>)>,
}
