//! What to evaluate.

use serde::Deserialize;
use twiner_engine::{Method, evaluation::Rules};
use twiner_store::SampleId;

use crate::{collection::Collection, error::Result, lookup::has_index};

/// Whose labels are the truth, and what is scored against them.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct EvaluationQuery {
    pub sample: SampleId,
    pub annotator: String,
    pub method: Method,
    /// Scores the other methods too, and the systems whose predictions were imported.
    pub compares_all: bool,
    /// Scores what the method found when it read each post's whole day, not only the sample.
    pub by_day: bool,
    pub rules: Rules,
    /// Compares systems by their typed scores, where both have them.
    pub typed: bool,
}

/// The methods that a query scores.
pub fn evaluated_methods(collection: &Collection, query: &EvaluationQuery) -> Result<Vec<Method>> {
    if !query.compares_all {
        return Ok(vec![query.method]);
    }
    Ok(query.method.with_peers(has_index(&collection.sources)?))
}
