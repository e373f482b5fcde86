//! How an entity's rank differs from the period before.

use foldhash::HashMap;
use serde::Serialize;

use super::{counter::Counter, counts::EntityCounts};
use crate::{
    entities::{Entities, EntityId},
    periods::{Calendar, Period},
};

/// Below this rank in the period before, a change of rank is noise.
pub const COMPARED_RANKS: usize = 1_000;

/// With fewer posts in either period, an entity ties with many others, and its rank is chance.
const FEWEST_POSTS: u32 = 5;
/// With fewer posts in both, one post more or less moves it far.
const FEWEST_POSTS_AT_BEST: u32 = 10;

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

/// The latest period of the same length that has posts, with its ranking.
pub struct EarlierRanking {
    counts: EntityCounts,
    ranks: HashMap<EntityId, u32>,
    past_limit: Vec<EntityId>,
}

impl EarlierRanking {
    /// `None` if nothing came before `period`.
    pub fn before(counter: &Counter, calendar: &Calendar, period: Period) -> Option<Self> {
        let last = counter.period_before(calendar, period.start).filter(|_| period.is_dated())?;
        let is_single = calendar.period_at(period.start) == period;
        let end = last.end.min(period.start);
        let earlier = if is_single { last } else { Period { start: end - period.seconds(), end } };
        let counts = counter.count(earlier);
        let past_limit = counter.uses_past_limit(earlier).flat_map(|(_, uses)| uses);
        Some(Self {
            ranks: top_ranks(&counter.entities, &counts),
            past_limit: past_limit.map(|used| used.entity).collect(),
            counts,
        })
    }

    /// For an entity that now has `rank` and `posts`. `None` where a change would be noise.
    pub fn change(&self, id: EntityId, rank: u32, posts: u32) -> Option<Change> {
        let earlier_posts = self.counts.of(id);
        let is_noise = posts.min(earlier_posts) < FEWEST_POSTS
            || posts.max(earlier_posts) < FEWEST_POSTS_AT_BEST;
        match self.ranks.get(&id) {
            Some(_) if is_noise => None,
            Some(&earlier) => Some(Change::Up(earlier.cast_signed() - rank.cast_signed())),
            None if earlier_posts == 0 && !self.past_limit.contains(&id) => Some(Change::Back),
            None => None,
        }
    }
}

/// The rank of each of the first [`COMPARED_RANKS`] entities.
pub fn top_ranks(entities: &Entities, counts: &EntityCounts) -> HashMap<EntityId, u32> {
    counts.most_named(entities, COMPARED_RANKS, |_| true).into_iter().zip(1..).collect()
}
