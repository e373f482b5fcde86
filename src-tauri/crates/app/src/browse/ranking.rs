//! A period's ranking, as rows to show.

use serde::Serialize;
use twiner_engine::{
    periods::{Period, Unit},
    ranking::{Change, Coverage, Figures, Order, Ranked, Ranker},
};
use twiner_formats::write::Cell;
use twiner_text::{EntityType, LookupStats, SegmentScore};

use super::reason::reason;
use crate::{
    collection::Collection,
    error::{Error, QueryError, Result},
    names::calendar,
    query::Query,
    view::View,
};

/// One entity in one period.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct EntityRow {
    pub rank: u32,
    /// Its key: how to refer to it in other calls.
    pub entity: String,
    pub name: String,
    pub entity_type: Option<EntityType>,
    /// Every spelling, commonest first.
    pub aliases: Vec<String>,
    pub posts: u32,
    /// `None` if its posts name no authors.
    pub authors: Option<u32>,
    /// The log-likelihood ratio against the baseline, if there is one.
    pub rise: Option<f64>,
    /// Why it is rising, if it is.
    pub reason: Option<String>,
    pub change: Option<Change>,
    /// The value that it is ordered by, under `central` and `score`.
    pub score: Option<f64>,
    pub segment: Option<SegmentScore>,
    pub is_watched: bool,
    /// The key and the name of an entity that may be the same.
    pub suggestion: Option<(String, String)>,
}

impl EntityRow {
    /// The columns of a ranking in a file.
    pub const COLUMNS: &[&str] = &[
        "day", "rank", "name", "type", "aliases", "posts", "authors", "rise", "reason", "change",
        "score", "watched",
    ];

    /// In the order of [`Self::COLUMNS`].
    pub fn cells(self, period: &str) -> [Cell; 12] {
        let change = self.change.map(|change| match change {
            Change::New => "new".into(),
            Change::Back => "back".into(),
            Change::Up(places) => Cell::from(places),
        });
        [
            period.into(),
            self.rank.into(),
            self.name.into(),
            self.entity_type.map(EntityType::code).into(),
            self.aliases.into(),
            self.posts.into(),
            self.authors.into(),
            self.rise.into(),
            self.reason.into(),
            change.into(),
            self.score.into(),
            self.is_watched.into(),
        ]
    }
}

/// The first entities of one period.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Ranking {
    pub label: String,
    pub coverage: Coverage,
    pub lookups: Option<LookupStats>,
    /// Whether any posts came before, to tell what is rising.
    pub has_baseline: bool,
    pub rows: Vec<EntityRow>,
    pub has_more: bool,
}

/// Gives `visit` the ranking of each unit of the query's period that has posts, or with `is_whole`
/// that of the period as one. A period without posts is an error.
pub fn each_ranking<E: From<Error>>(
    collection: &Collection,
    query: &Query,
    is_whole: bool,
    mut visit: impl FnMut(Ranking) -> Result<(), E>,
) -> Result<(), E> {
    let view = View::new(collection, query)?;
    if view.counter.index().post_count(query.period) == 0 {
        return Err(Error::from(no_posts(&view)).into());
    }
    for period in ranked_periods(&view, is_whole) {
        visit(ranking(&view, &Ranker::new(&view.counter, period))?)?;
    }
    Ok(())
}

fn no_posts(view: &View) -> QueryError {
    match view.counter.occupied(&view.calendar, Period::DATED) {
        Some(held) => QueryError::NoPostsThen {
            asked: view.label(view.query.period),
            covered: view.label(held).replace('/', " to "),
        },
        None => QueryError::NoPosts,
    }
}

/// The query's period as one, or each of its units that has posts.
pub(crate) fn ranked_periods(view: &View, is_whole: bool) -> Vec<Period> {
    if is_whole {
        return vec![view.query.period];
    }
    view.counter.prepare(view.query.period);
    view.counter.periods(&view.calendar, view.query.period).collect()
}

/// The ranking that the query asks for, in the ranker's period.
pub(crate) fn ranking(view: &View, ranker: &Ranker) -> Result<Ranking> {
    let top = view.query.top as usize;
    let mut ranked = first_entities(view, ranker, top.saturating_add(1))?;
    let has_more = ranked.len() > top;
    ranked.truncate(top);
    Ok(Ranking {
        label: view.label(ranker.period),
        coverage: view.counter.coverage(&view.calendar, ranker.period),
        lookups: view.lookups(ranker.period),
        has_baseline: ranker.baseline.is_some(),
        rows: rows(view, ranker, ranked, view.query.order),
        has_more,
    })
}

/// The first `top` of the entities that the query lists, in its order.
pub(crate) fn first_entities(view: &View, ranker: &Ranker, top: usize) -> Result<Vec<Ranked>> {
    let order = view.query.order;
    let scores = if order == Order::Score { scores(view, ranker.period)? } else { Vec::new() };
    Ok(ranker.rank(order, top, view.listed(), &scores))
}

/// A recogniser scores its own batches: single days in the collection's zone.
fn scores(view: &View, period: Period) -> Result<Vec<SegmentScore>> {
    let batches = calendar(&view.record.timezone, Unit::Day)?;
    if !view.recogniser.abilities().gives_scores || batches.period_at(period.start) != period {
        return Err(QueryError::NoScores.into());
    }
    let Some(analysis) = view.analysis()? else { return Ok(Vec::new()) };
    let day = batches.label(period).parse().map_err(Error::Setting)?;
    Ok(view.file()?.segment_scores(analysis, day)?)
}

/// Only rows in the order of posts are compared with the period before.
pub(crate) fn rows(
    view: &View,
    ranker: &Ranker,
    ranked: Vec<Ranked>,
    order: Order,
) -> Vec<EntityRow> {
    let figures = ranker.figures(&ranked, (order == Order::Posts).then_some(&view.calendar));
    let rows = ranked.into_iter().zip(figures);
    rows.map(|(ranked, figures)| row(view, ranker.period, ranked, figures)).collect()
}

fn row(view: &View, period: Period, ranked: Ranked, figures: Figures) -> EntityRow {
    let entities = &view.entities;
    let id = ranked.entity;
    let unusual = figures.rise.filter(|rise| rise.is_unusual);
    let suggestion = entities.suggestion(id);
    EntityRow {
        rank: ranked.rank,
        entity: entities.key(id).into(),
        name: entities.name(id).into(),
        entity_type: entities.entity_type(id),
        aliases: entities.spellings(id).into_iter().map(|(typed, _)| typed.to_owned()).collect(),
        posts: figures.posts,
        authors: Some(figures.authors).filter(|&authors| authors > 0),
        rise: figures.rise.map(|rise| (rise.ratio * 100.0).round() / 100.0),
        reason: unusual.map(|rise| reason(view, period, id, figures.posts, rise)),
        change: figures.change,
        score: ranked.score,
        segment: ranked.segment,
        is_watched: view.watched.contains(&id),
        suggestion: suggestion
            .map(|other| (entities.key(other).into(), entities.name(other).into())),
    }
}
