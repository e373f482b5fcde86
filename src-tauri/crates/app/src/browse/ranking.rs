//! A period's entities in one of the four orders.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use twiner_engine::{
    Method,
    entities::EntityId,
    ranking::{Baseline, Coverage, Period, Tally, Unit},
};
use twiner_text::{EntityType, LookupStats, SegmentScore, fold};

use super::{Lens, Span, View, reason::reason};
use crate::{Error, Library, Result};

/// Below this rank in the period before, a change of rank is noise.
const COMPARED_RANKS: usize = 1_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum Order {
    #[default]
    Posts,
    Rise,
    Central,
    /// TwiNER's own ranking of a day: equation 17 by default.
    Score,
}

/// How an entity's rank by posts differs from the period before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// No earlier post names it.
    New,
    /// Some earlier post does, but none in the period before.
    Back,
    /// Negative for a fall.
    Up(i32),
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct EntityRow {
    pub rank: u32,
    /// How to refer to the entity in other calls.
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
    /// The reference and the name of an entity that may be the same.
    pub suggestion: Option<(String, String)>,
}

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

/// Which entities of a ranking are wanted.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Selection {
    pub order: Order,
    pub top: u32,
    /// Only those with this in a spelling.
    pub search: String,
    pub only_watched: bool,
}

impl Library {
    /// Gives `visit` the ranking of each period of `span` that has posts, or of the span as one.
    pub fn each_ranking(
        &self,
        view: &View,
        span: &Span,
        as_one: bool,
        selection: &Selection,
        mut visit: impl FnMut(Ranking) -> Result<()>,
    ) -> Result<()> {
        self.look(view, |lens| {
            let period = lens.period(span)?;
            let mut periods: Vec<_> = lens.counter.periods(&lens.calendar, period).collect();
            if periods.is_empty() {
                let held = lens.occupied(&lens.calendar, Period::DATED).map(|held| {
                    format!(" Its posts cover {}.", lens.label(held).replace('/', " to "))
                });
                return Err(Error::failed(format!(
                    "The collection has no posts{}.{}",
                    held.as_ref().map_or(String::new(), |_| format!(" for {}", lens.label(period))),
                    held.unwrap_or_default()
                )));
            }
            if as_one {
                periods = vec![period];
            }
            periods
                .into_iter()
                .try_for_each(|period| visit(Ranker::new(lens, period).ranking(selection)?))
        })
    }
}

impl Lens<'_> {
    /// Whether an entity passes the selection's search and watchlist.
    pub fn selected(&self, selection: &Selection) -> impl Fn(EntityId) -> bool + Sync {
        let search = selection.search.trim();
        let matching = (!search.is_empty()).then(|| self.entities.matching(&fold(search)));
        let watched = selection.only_watched.then_some(&self.watched);
        move |id| {
            matching.as_ref().is_none_or(|matching| matching[id as usize])
                && watched.is_none_or(|watched| watched.contains(&id))
        }
    }
}

/// An entity with its rank, and what it was ordered by.
type Ranked = (EntityId, u32, Option<f64>, Option<SegmentScore>);

pub(crate) struct Ranker<'a> {
    lens: &'a Lens<'a>,
    period: Period,
    tally: Tally,
    baseline: Option<Baseline>,
}

impl<'a> Ranker<'a> {
    pub fn new(lens: &'a Lens<'a>, period: Period) -> Self {
        Self {
            lens,
            period,
            tally: lens.counter.tally(period),
            baseline: lens.counter.baseline(period),
        }
    }

    pub fn ranking(&self, selection: &Selection) -> Result<Ranking> {
        let (lens, top) = (self.lens, selection.top as usize);
        let keeps = lens.selected(selection);
        let mut ranked: Vec<Ranked> = match selection.order {
            Order::Posts => {
                let ids = lens.counter.most_named(&self.tally, top.saturating_add(1), &keeps);
                let is_whole = selection.search.trim().is_empty() && !selection.only_watched;
                let ranks = if is_whole {
                    (1..=ids.len() as u32).collect()
                } else {
                    self.ranks_by_posts(&ids)
                };
                ids.into_iter().zip(ranks).map(|(id, rank)| (id, rank, None, None)).collect()
            }
            Order::Rise => {
                let rising =
                    self.baseline.iter().flat_map(|baseline| lens.counter.rising(baseline));
                rising.zip(1..).map(|((id, _), rank)| (id, rank, None, None)).collect()
            }
            Order::Central => {
                let central = lens.counter.central(self.period, &self.tally).into_iter();
                central
                    .zip(1..)
                    .map(|((id, visits), rank)| (id, rank, Some(visits), None))
                    .collect()
            }
            Order::Score => self.by_segment_score()?,
        };
        ranked.retain(|(id, ..)| keeps(*id));
        let has_more = ranked.len() > top;
        ranked.truncate(top);
        Ok(Ranking {
            label: lens.label(self.period),
            coverage: lens.counter.coverage(&lens.calendar, self.period),
            lookups: lens.lookups(self.period)?,
            has_baseline: self.baseline.is_some(),
            rows: self.rows(ranked, selection.order == Order::Posts),
            has_more,
        })
    }

    /// The ranks that `ids` have among all entities.
    fn ranks_by_posts(&self, ids: &[EntityId]) -> Vec<u32> {
        let top = top_ranks(self.lens, &self.tally);
        let mut counts: Vec<_> =
            self.tally.by_entity.iter().copied().filter(|&posts| posts > 1).collect();
        counts.sort_unstable();
        let shared_rank = |id: EntityId| {
            (counts.len()
                - counts.partition_point(|&posts| posts <= self.tally.by_entity[id as usize]))
                as u32
                + 1
        };
        ids.iter()
            .map(|id| {
                top.get(id)
                    .copied()
                    .unwrap_or_else(|| shared_rank(*id).max(COMPARED_RANKS as u32 + 1))
            })
            .collect()
    }

    /// An entity takes the score of its best spelling.
    fn by_segment_score(&self) -> Result<Vec<Ranked>> {
        let Lens { view, record, file, entities, .. } = self.lens;
        let is_batch = view.unit == Unit::Day && self.lens.zone_name() == record.timezone;
        let day = self
            .lens
            .label(self.period)
            .parse()
            .ok()
            .filter(|_| is_batch && matches!(view.method, Method::Twiner(_)));
        let day = day.ok_or_else(|| Error::invalid("Scores exist only for the TwiNER method, and for single days in the collection’s own zone."))?;
        let analysis =
            file.find_analysis(&self.lens.library.analysis_key(record, &view.method)?)?;
        let scores = analysis
            .map(|analysis| file.segment_scores(analysis, day))
            .transpose()?
            .unwrap_or_default();
        let mut seen = HashSet::default();
        let found = scores
            .into_iter()
            .filter_map(|segment| Some((entities.find(&segment.spelling)?, segment)));
        let counted =
            found.filter(|(id, _)| self.tally.by_entity[*id as usize] > 0 && seen.insert(*id));
        Ok(counted
            .zip(1..)
            .map(|((id, segment), rank)| (id, rank, Some(segment.score), Some(segment)))
            .collect())
    }

    pub fn row(&self, id: EntityId) -> EntityRow {
        self.rows(vec![(id, 0, None, None)], false).remove(0)
    }

    fn rows(&self, ranked: Vec<Ranked>, is_by_posts: bool) -> Vec<EntityRow> {
        let Lens { entities, counter, watched, .. } = self.lens;
        let ids: Vec<_> = ranked.iter().map(|(id, ..)| *id).collect();
        let authors = counter.authors(self.period, &ids);
        let rises = self.baseline.as_ref().map(|baseline| counter.rises(baseline, &ids));
        let before =
            self.period_before().filter(|_| is_by_posts).map(|before| counter.tally(before));
        let before = before.map(|tally| (top_ranks(self.lens, &tally), tally));
        let first_post = counter.index().posts_in(self.period).start as u32;
        let row = |(place, (id, rank, score, segment)): (usize, Ranked)| {
            let (posts, rise) =
                (self.tally.by_entity[id as usize], rises.as_ref().map(|rises| rises[place]));
            let is_new = self.baseline.is_some() && entities.first_post(id) >= first_post;
            let moved = before.as_ref().and_then(|(ranks, tally)| match ranks.get(&id) {
                Some(&earlier) => Some(Change::Up(earlier.cast_signed() - rank.cast_signed())),
                None => (tally.by_entity[id as usize] == 0).then_some(Change::Back),
            });
            EntityRow {
                rank,
                entity: entities.reference(id).into(),
                name: entities.name(id).into(),
                entity_type: entities.entity_type(id),
                aliases: entities
                    .spellings(id)
                    .into_iter()
                    .map(|(typed, _)| typed.to_owned())
                    .collect(),
                posts,
                authors: Some(authors[place]).filter(|&authors| authors > 0),
                rise: rise.map(|rise| (rise.ratio * 100.0).round() / 100.0),
                reason: rise
                    .filter(|rise| rise.is_unusual)
                    .map(|rise| reason(self.lens, self.period, id, posts, self.tally.posts, rise)),
                change: if is_new { Some(Change::New) } else { moved },
                score,
                segment,
                is_watched: watched.contains(&id),
                suggestion: entities
                    .suggestion(id)
                    .map(|other| (entities.reference(other).into(), entities.name(other).into())),
            }
        };
        ranked.into_iter().enumerate().map(row).collect()
    }

    /// The latest period of the same length that has posts.
    fn period_before(&self) -> Option<Period> {
        let calendar = &self.lens.calendar;
        let last = self
            .lens
            .counter
            .period_before(calendar, self.period.start)
            .filter(|_| self.period.is_dated())?;
        let is_single = calendar.period_at(self.period.start) == self.period;
        Some(if is_single {
            last
        } else {
            Period { start: last.end - self.period.seconds(), end: last.end }
        })
    }
}

fn top_ranks(lens: &Lens, tally: &Tally) -> HashMap<EntityId, u32> {
    lens.counter.most_named(tally, COMPARED_RANKS, |_| true).into_iter().zip(1..).collect()
}
