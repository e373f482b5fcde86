//! The one value that says what to look at.

use serde::Deserialize;
use twiner_engine::{
    Method,
    periods::{Period, Unit},
    ranking::{Filter, Order},
};
use twiner_store::{ImportId, PostMark};

const USUAL_TOP: u32 = 25;

/// A question about a collection. The table, the posts, every export and the command line take
/// the same one, so they give the same numbers.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Query {
    /// Whose mentions are counted.
    pub method: Method,
    pub period: Period,
    /// The zone that times are shown and cut in. `None` for the collection's own.
    pub zone: Option<String>,
    /// How the period is cut into rankings, or into the steps of a timeline.
    pub unit: Unit,
    pub filter: Filter,
    /// Only the posts that this search finds.
    pub search: String,
    /// Only some of one import's posts.
    pub import: Option<(ImportId, PostMark)>,
    /// A list of posts has those that name all of these. A timeline, a chart, a graph or a list
    /// of mentions has these in place of the ranking's first entities.
    pub entities: Vec<String>,
    /// Only the entities with this in a spelling.
    pub matching: String,
    /// Only the entities on the watchlist.
    pub only_watched: bool,
    pub order: Order,
    /// How many entities of a ranking are wanted.
    pub top: u32,
}

impl Query {
    /// The same question, about one entity.
    pub(crate) fn about(&self, entity: &str) -> Self {
        Self { entities: vec![entity.into()], ..self.clone() }
    }
}

/// The whole collection by the default method.
impl Default for Query {
    fn default() -> Self {
        Self {
            method: Method::default(),
            period: Period::ALL,
            zone: None,
            unit: Unit::Day,
            filter: Filter::default(),
            search: String::new(),
            import: None,
            entities: Vec::new(),
            matching: String::new(),
            only_watched: false,
            order: Order::Posts,
            top: USUAL_TOP,
        }
    }
}
