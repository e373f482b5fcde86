//! A period's entities in one of the four orders, with the figures of each.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use twiner_text::SegmentScore;

use super::{
    change::{COMPARED_RANKS, Change, EarlierRanking, top_ranks},
    counter::Counter,
    counts::EntityCounts,
    rising::{Baseline, Rise},
};
use crate::{
    entities::{EntityId, EntitySet},
    periods::{Calendar, Period},
};

/// What a ranking is sorted by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum Order {
    #[default]
    Posts,
    Rise,
    Central,
    /// The recogniser's own ranking of a batch: for TwiNER, equation 17 by default.
    Score,
}

/// An entity's place in a ranking.
#[derive(Clone, Debug)]
pub struct Ranked {
    pub entity: EntityId,
    /// Among all entities, also where only some are listed.
    pub rank: u32,
    /// The value that it is ordered by, under [`Order::Central`] and [`Order::Score`].
    pub score: Option<f64>,
    pub segment: Option<SegmentScore>,
}

impl Ranked {
    /// Without a score.
    pub fn new(entity: EntityId, rank: u32) -> Self {
        Self { entity, rank, score: None, segment: None }
    }
}

/// What a ranking says of an entity.
#[derive(Clone, Copy, Debug)]
pub struct Figures {
    pub posts: u32,
    pub authors: u32,
    /// `None` without a baseline.
    pub rise: Option<Rise>,
    pub change: Option<Change>,
}

/// Ranks the entities of one period.
pub struct Ranker<'a> {
    counter: &'a Counter,
    pub period: Period,
    pub counts: EntityCounts,
    pub baseline: Option<Baseline>,
}

impl<'a> Ranker<'a> {
    /// Counts the period and its baseline.
    pub fn new(counter: &'a Counter, period: Period) -> Self {
        Self { counter, period, counts: counter.count(period), baseline: counter.baseline(period) }
    }

    /// The first `top` entities in `order`, of all or of those in `only`. [`Order::Score`] follows
    /// `scores`, which are best first.
    pub fn rank(
        &self,
        order: Order,
        top: usize,
        only: Option<&EntitySet>,
        scores: &[SegmentScore],
    ) -> Vec<Ranked> {
        let mut ranked = match order {
            Order::Posts => self.by_posts(top, only),
            Order::Rise => self.by_rise(),
            Order::Central => self.by_centrality(),
            Order::Score => self.by_score(scores),
        };
        ranked.retain(|row| only.is_none_or(|only| only[row.entity]));
        ranked.truncate(top);
        ranked
    }

    fn by_posts(&self, top: usize, only: Option<&EntitySet>) -> Vec<Ranked> {
        let entities = &self.counter.entities;
        let ids = self.counts.most_named(entities, top, |id| only.is_none_or(|only| only[id]));
        if only.is_none() || ids.is_empty() {
            return ids.into_iter().zip(1..).map(|(id, rank)| Ranked::new(id, rank)).collect();
        }
        // Further down, sorting every tie by name would be slow, so equal counts share a rank.
        let exact_ranks = top_ranks(entities, &self.counts);
        let mut all_counts: Vec<_> =
            self.counts.named().iter().map(|&id| self.counts.of(id)).collect();
        all_counts.sort_unstable();
        let mut ranked = Vec::with_capacity(ids.len());
        for id in ids {
            let at_most = all_counts.partition_point(|&posts| posts <= self.counts.of(id));
            let shared_rank = (all_counts.len() - at_most).max(COMPARED_RANKS) as u32 + 1;
            ranked.push(Ranked::new(id, exact_ranks.get(&id).copied().unwrap_or(shared_rank)));
        }
        ranked
    }

    fn by_rise(&self) -> Vec<Ranked> {
        let rising = self.baseline.iter().flat_map(|baseline| self.counter.rising(baseline));
        rising.zip(1..).map(|((id, _), rank)| Ranked::new(id, rank)).collect()
    }

    fn by_centrality(&self) -> Vec<Ranked> {
        let central = self.counter.central(self.period, &self.counts).into_iter().zip(1..);
        central
            .map(|((id, visits), rank)| Ranked { score: Some(visits), ..Ranked::new(id, rank) })
            .collect()
    }

    /// An entity takes the score of its best spelling.
    fn by_score(&self, scores: &[SegmentScore]) -> Vec<Ranked> {
        let mut seen = HashSet::default();
        let mut ranked = Vec::new();
        for segment in scores {
            let Some(entity) = self.counter.entities.find(&segment.spelling) else { continue };
            if self.counts.of(entity) > 0 && seen.insert(entity) {
                ranked.push(Ranked {
                    entity,
                    rank: ranked.len() as u32 + 1,
                    score: Some(segment.score),
                    segment: Some(segment.clone()),
                });
            }
        }
        ranked
    }

    /// The figures of each row. With a calendar, the rows are ranked by posts, and are compared
    /// with its period before.
    pub fn figures(&self, rows: &[Ranked], compared_in: Option<&Calendar>) -> Vec<Figures> {
        if rows.is_empty() {
            return Vec::new();
        }
        let ids: Vec<_> = rows.iter().map(|row| row.entity).collect();
        let authors = self.counter.authors(self.period, &ids);
        let rises = self.baseline.as_ref().map(|baseline| self.counter.rises(baseline, &ids));
        let earlier = compared_in
            .and_then(|calendar| EarlierRanking::before(self.counter, calendar, self.period));
        let mut figures = Vec::with_capacity(rows.len());
        for (place, row) in rows.iter().enumerate() {
            let posts = self.counts.of(row.entity);
            let first_time = self.counter.entities.first_time(row.entity);
            let rise = rises.as_ref().map(|rises| rises[place]);
            // An ambiguous name may have meant it before any spelling of its own was used.
            let was_unused = rise.is_some_and(|rise| rise.usual_share == 0.0);
            let change = if was_unused && first_time >= self.period.start {
                Some(Change::New)
            } else {
                earlier.as_ref().and_then(|earlier| earlier.change(row.entity, row.rank, posts))
            };
            figures.push(Figures { posts, authors: authors[place], rise, change });
        }
        figures
    }
}
