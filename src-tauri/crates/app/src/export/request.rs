//! What to export.

use serde::Deserialize;
use twiner_engine::{entities::EntityId, ranking::Ranker};

use crate::{browse::ranking::first_entities, error::Result, query::Query, view::View};

/// The kinds of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum ExportKind {
    Rankings,
    Timelines,
    Mentions,
    Graph,
    Chart,
    Report,
}

/// A query, and how to write its answer.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Export {
    pub kind: ExportKind,
    pub query: Query,
    /// Gives one ranking for the whole period, in place of one for each unit.
    pub is_whole: bool,
    /// Leaves out the authors, and the post ids that lead to them.
    pub without_authors: bool,
    /// Leaves out the posts' texts, which a list of mentions repeats for each mention.
    pub without_texts: bool,
}

/// The entities that the query names, or else the first `top` of its ranking.
pub(super) fn exported_entities(view: &View, top: usize) -> Result<Vec<EntityId>> {
    if !view.chosen.is_empty() {
        return Ok(view.chosen.clone());
    }
    let ranked = first_entities(view, &Ranker::new(&view.counter, view.query.period), top)?;
    Ok(ranked.into_iter().map(|row| row.entity).collect())
}
