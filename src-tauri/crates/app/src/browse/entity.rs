//! One entity's panel, and finding an entity by what is typed.

use serde::Serialize;
use twiner_engine::{
    entities::EntityId,
    index::Kind,
    periods::Period,
    ranking::{Filter, Order, Ranked, Ranker},
};
use twiner_text::EntityType;

use super::{
    ranking::{EntityRow, rows},
    timelines::{Timelines, fitted},
};
use crate::{collection::Collection, error::Result, query::Query, view::View};

const MOST_RELATED: usize = 6;
const MOST_FOUND: usize = 6;
const MOST_SPELLINGS: usize = 200;

/// Everything in an entity's panel.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct EntityDetail {
    pub row: EntityRow,
    pub first_seen: Option<String>,
    /// With their uses on all days.
    pub spellings: Vec<(String, u32)>,
    /// With the posts that they share with it.
    pub related: Vec<BriefEntity>,
    /// Over the query's period, and over the whole collection.
    pub timeline: Timelines,
    pub whole_timeline: Timelines,
}

/// An entity in a short list.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct BriefEntity {
    /// Its key.
    pub entity: String,
    pub name: String,
    pub entity_type: Option<EntityType>,
    pub posts: u32,
}

impl BriefEntity {
    pub(crate) fn new(view: &View, id: EntityId, posts: u32) -> Self {
        Self {
            entity: view.entities.key(id).into(),
            name: view.entities.name(id).into(),
            entity_type: view.entities.entity_type(id),
            posts,
        }
    }
}

/// The entity that has `name` as its key, its name or a spelling.
pub fn entity(collection: &Collection, query: &Query, name: &str) -> Result<EntityDetail> {
    let query = query.about(name);
    let view = &View::new(collection, &query)?;
    let id = view.chosen[0];
    let ranker = Ranker::new(&view.counter, query.period);
    let spellings = view.entities.spellings(id).into_iter().take(MOST_SPELLINGS);
    let related = view.counter.related(query.period, id, MOST_RELATED).into_iter();
    Ok(EntityDetail {
        row: rows(view, &ranker, vec![Ranked::new(id, 0)], Order::Central).remove(0),
        first_seen: view.local_time(view.entities.first_time(id)),
        spellings: spellings.map(|(typed, uses)| (typed.to_owned(), uses)).collect(),
        related: related.map(|(other, posts)| BriefEntity::new(view, other, posts)).collect(),
        timeline: fitted(view, query.period, &[id])?,
        whole_timeline: fitted(view, Period::DATED, &[id])?,
    })
}

/// The commonest entities with `typed` in a spelling, of any type, over the whole collection.
pub fn find_entities(
    collection: &Collection,
    query: &Query,
    typed: &str,
) -> Result<Vec<BriefEntity>> {
    let query = Query {
        filter: Filter { kind: Kind::of(typed), types: Vec::new(), ..query.filter.clone() },
        matching: typed.into(),
        only_watched: false,
        entities: Vec::new(),
        ..query.clone()
    };
    let view = View::new(collection, &query)?;
    let counts = view.counter.count(Period::ALL);
    let listed = view.listed();
    let ids = counts.most_named(&view.entities, MOST_FOUND, |id| listed.is_none_or(|set| set[id]));
    Ok(ids.into_iter().map(|id| BriefEntity::new(&view, id, counts.of(id))).collect())
}
