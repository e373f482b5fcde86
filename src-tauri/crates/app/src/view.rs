//! A query joined to a snapshot: what every answer starts from.

use std::{cell::OnceCell, sync::Arc};

use foldhash::HashSet;
use twiner_engine::{
    Abilities, Recogniser,
    entities::{Entities, EntityId, EntitySet},
    periods::{Calendar, Period},
    ranking::{Counter, Filter, Languages, RowSet},
};
use twiner_store::{AnalysisId, CollectionFile, CollectionRecord};
use twiner_text::LookupStats;

use crate::{
    collection::Collection,
    error::{QueryError, Result},
    loading,
    names::calendar,
    query::Query,
    recognisers,
    snapshot::{Conditions, Snapshot},
};

/// A collection as one query sees it. It does not change while an answer is put together.
pub struct View<'a> {
    pub collection: &'a Collection,
    pub query: &'a Query,
    pub record: CollectionRecord,
    pub recogniser: Arc<dyn Recogniser>,
    pub calendar: Calendar,
    pub entities: Arc<Entities>,
    pub counter: Arc<Counter>,
    /// The query's own entities, each once.
    pub chosen: Vec<EntityId>,
    pub watched: Vec<EntityId>,
    snapshot: Arc<Snapshot>,
    listed: OnceCell<Option<EntitySet>>,
    file: OnceCell<CollectionFile>,
}

impl<'a> View<'a> {
    pub fn new(collection: &'a Collection, query: &'a Query) -> Result<Self> {
        let record = collection.record()?;
        let calendar = calendar(query.zone.as_ref().unwrap_or(&record.timezone), query.unit)?;
        let recogniser = recognisers::of_collection(collection, &query.method)?;
        let mut filter = checked_filter(query, &recogniser.abilities())?;
        let snapshot = loading::snapshot(collection, &query.method, &*recogniser)?;
        let entities = snapshot.entities.clone();
        let chosen = chosen_entities(&entities, query, &mut filter)?;

        let search = query.search.trim().to_owned();
        let conditions = Conditions { filter, search, import: query.import };
        let counter = snapshot.counter(&conditions, || {
            let only_rows = rows_meeting(collection, &conditions)?;
            Ok(Counter::new(entities.clone(), conditions.filter.clone(), only_rows))
        })?;
        Ok(Self {
            watched: snapshot.watchlist.iter().filter_map(|name| entities.find(name)).collect(),
            collection,
            query,
            record,
            recogniser,
            calendar,
            entities,
            counter,
            chosen,
            snapshot,
            listed: OnceCell::new(),
            file: OnceCell::new(),
        })
    }

    /// The entities that the query's `matching` and `only_watched` leave. `None` for all.
    pub fn listed(&self) -> Option<&EntitySet> {
        self.listed.get_or_init(|| self.find_listed()).as_ref()
    }

    fn find_listed(&self) -> Option<EntitySet> {
        let typed = self.query.matching.trim();
        let matching = (!typed.is_empty()).then(|| self.entities.matching(typed));
        if !self.query.only_watched {
            return matching;
        }
        let mut listed = EntitySet::from_vec(vec![false; self.entities.id_limit()]);
        for &id in &self.watched {
            listed[id] = matching.as_ref().is_none_or(|matching| matching[id]);
        }
        Some(listed)
    }

    /// The collection's file, which is opened only for answers that need it.
    pub fn file(&self) -> Result<&CollectionFile> {
        if let Some(file) = self.file.get() {
            return Ok(file);
        }
        let file = self.collection.file()?;
        Ok(self.file.get_or_init(|| file))
    }

    /// The stored analysis that it shows, unless that has no batch yet.
    pub fn analysis(&self) -> Result<Option<AnalysisId>> {
        Ok(self.file()?.find_analysis(&self.snapshot.days.key)?)
    }

    /// How the look-ups went in the batches that reach into `period`, if the recogniser makes any.
    pub fn lookups(&self, period: Period) -> Option<LookupStats> {
        let batches = self.snapshot.days.lookups.iter();
        let inside =
            batches.filter(|(batch, _)| batch.start < period.end && period.start < batch.end);
        LookupStats::sum(inside.map(|&(_, stats)| stats))
    }

    /// The zone that times are shown in.
    pub fn zone_name(&self) -> &str {
        self.query.zone.as_ref().unwrap_or(&self.record.timezone)
    }

    /// `2014-08-15`, `2014-08-09/2014-08-15` or `all`.
    pub fn label(&self, period: Period) -> String {
        self.calendar.labelled(period).to_string()
    }

    /// A time in the viewing zone, with its offset. `None` for an undated post's.
    pub fn local_time(&self, time: i64) -> Option<String> {
        Some(self.calendar.local_time(jiff::Timestamp::from_second(time).ok()?))
    }
}

/// The query's filter, if the recogniser can honour it.
pub fn checked_filter(query: &Query, abilities: &Abilities) -> Result<Filter> {
    let mut filter = query.filter.clone();
    if filter.limits_types() && abilities.types.is_empty() {
        return Err(QueryError::NoTypes.into());
    }
    if matches!(&filter.languages, Languages::Other(code) if abilities.languages == [code.clone()])
    {
        filter.languages = Languages::Own;
    }
    Ok(filter)
}

/// The entities that a query names. The filter takes their kind, and may not leave them out:
/// either would give a count of 0 that means nothing.
fn chosen_entities(
    entities: &Entities,
    query: &Query,
    filter: &mut Filter,
) -> Result<Vec<EntityId>> {
    let mut chosen = Vec::new();
    let mut seen = HashSet::default();
    for name in &query.entities {
        let id = entities.require_shown(name)?;
        if chosen.is_empty() {
            filter.kind = entities.kind(id);
        }
        if entities.kind(id) != filter.kind {
            return Err(QueryError::MixedKinds(query.entities[0].clone(), name.clone()).into());
        }
        if !filter.admits_type(entities.entity_type(id)) {
            return Err(QueryError::TypeLeftOut(entities.name(id).into()).into());
        }
        if seen.insert(id) {
            chosen.push(id);
        }
    }
    Ok(chosen)
}

/// The posts that meet the conditions which only the store can check. `None` if there are none.
fn rows_meeting(collection: &Collection, conditions: &Conditions) -> Result<Option<RowSet>> {
    let mut rows = None;
    if !conditions.search.is_empty() {
        rows = Some(RowSet::from_iter(collection.file()?.search(&conditions.search)?));
    }
    if let Some((import, mark)) = conditions.import {
        let marked = collection.file()?.marked_rows(import, mark)?.into_iter();
        let both = marked.filter(|&row| rows.as_ref().is_none_or(|found| found.contains(row)));
        rows = Some(both.collect());
    }
    Ok(rows)
}
