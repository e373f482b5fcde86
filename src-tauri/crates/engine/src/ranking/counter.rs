//! The one place where aliases, corrections and filters are applied, so that numbers agree.

use std::{cmp::Reverse, ops::Range, sync::Arc};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use twiner_text::{EntityType, PostFacts, SpelledMention};

use super::{MentionIndex, Period};
use crate::entities::{Entities, EntityId, Kind};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(tag = "which", content = "code", rename_all = "lowercase")]
pub enum Languages {
    /// The method's own, with the posts whose language is in doubt.
    #[default]
    Own,
    All,
    Other(String),
}

impl Languages {
    fn admit(&self, post: &PostFacts) -> bool {
        match self {
            Self::Own => post.foreign.is_none(),
            Self::All => true,
            Self::Other(code) => post.foreign == Some(Self::code(code)),
        }
    }

    pub(super) fn code(language: &str) -> [u8; 3] {
        std::array::from_fn(|at| language.as_bytes().get(at).copied().unwrap_or(b' '))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Filter {
    pub kind: Kind,
    /// Empty for every type.
    pub types: Vec<EntityType>,
    pub without_retweets: bool,
    pub languages: Languages,
}

impl Filter {
    fn admits(&self, entities: &Entities, id: EntityId) -> bool {
        let is_open = self.kind != Kind::Names || self.types.is_empty();
        is_open || entities.entity_type(id).is_some_and(|found| self.types.contains(&found))
    }
}

/// How many posts name each entity.
pub struct Tally {
    pub posts: u32,
    pub by_entity: Vec<u32>,
}

/// Which posts name which entities, in order of the posts. A post names an entity at most once.
#[derive(Default)]
pub struct Uses {
    posts: Vec<u32>,
    ids: Vec<EntityId>,
}

impl Uses {
    pub(crate) fn of_kind(entities: &Entities, kind: Kind) -> Self {
        let index = entities.index();
        let targets = |spelling| {
            [false, true].map(|is_addressee| {
                entities.counted_as(spelling, is_addressee, kind).unwrap_or(NOTHING)
            })
        };
        let targets: Vec<_> =
            (0..index.spellings.len() as u32).into_par_iter().map(targets).collect();
        let add = |mut uses: Self, post: usize| {
            let start = uses.ids.len();
            for mention in index.mentions_of(post) {
                let id = targets[mention.spelling as usize][usize::from(mention.is_addressee)];
                if id != NOTHING && !uses.ids[start..].contains(&id) {
                    uses.ids.push(id);
                    uses.posts.push(post as u32);
                }
            }
            uses
        };
        let parts: Vec<_> =
            (0..index.posts.len()).into_par_iter().fold(Self::default, add).collect();
        let (posts, ids): (Vec<_>, Vec<_>) =
            parts.into_iter().map(|part| (part.posts, part.ids)).unzip();
        Self { posts: posts.concat(), ids: ids.concat() }
    }
}

const NOTHING: EntityId = EntityId::MAX;

/// A collection's entities under one filter.
pub struct Counter {
    pub entities: Arc<Entities>,
    pub filter: Filter,
    admitted: Vec<u32>,
    /// The posts that only their language keeps out.
    pub(super) other_languages: Vec<u32>,
    uses: Uses,
}

impl Counter {
    pub fn new(entities: Arc<Entities>, filter: Filter) -> Self {
        let posts = &entities.index().posts;
        let (mut admitted, mut other_languages) = (Vec::with_capacity(posts.len()), Vec::new());
        let mut is_admitted = vec![false; posts.len()];
        for (at, post) in
            (0..).zip(posts).filter(|(_, post)| !(filter.without_retweets && post.is_retweet))
        {
            is_admitted[at as usize] = filter.languages.admit(post);
            if is_admitted[at as usize] { &mut admitted } else { &mut other_languages }.push(at);
        }
        let has_type: Vec<_> =
            (0..entities.id_limit() as EntityId).map(|id| filter.admits(&entities, id)).collect();
        let all = entities.uses(filter.kind);
        let mut uses = Uses {
            posts: Vec::with_capacity(all.posts.len()),
            ids: Vec::with_capacity(all.ids.len()),
        };
        for (&post, &id) in all.posts.iter().zip(&all.ids) {
            if is_admitted[post as usize] && has_type[id as usize] {
                uses.posts.push(post);
                uses.ids.push(id);
            }
        }
        Self { entities, filter, admitted, other_languages, uses }
    }

    pub fn index(&self) -> &MentionIndex {
        self.entities.index()
    }

    pub fn entity_of(&self, mention: &SpelledMention) -> Option<EntityId> {
        let id = self.entities.counted_as(mention.spelling, mention.is_addressee, self.filter.kind);
        id.filter(|&id| self.filter.admits(&self.entities, id))
    }

    /// Where the posts of `period` are in a list of posts in order.
    pub(super) fn within(&self, posts: &[u32], period: Period) -> Range<usize> {
        let Range { start, end } = self.index().posts_in(period);
        let before = |limit| posts.partition_point(|&post| (post as usize) < limit);
        before(start)..before(end)
    }

    /// The posts of `period` that the filter admits.
    pub fn posts(&self, period: Period) -> &[u32] {
        &self.admitted[self.within(&self.admitted, period)]
    }

    /// Each use of an entity in `period`, with its post.
    pub(super) fn uses(&self, period: Period) -> impl Iterator<Item = (usize, EntityId)> {
        let range = self.within(&self.uses.posts, period);
        self.uses.posts[range.clone()]
            .iter()
            .zip(&self.uses.ids[range])
            .map(|(&post, &id)| (post as usize, id))
    }

    /// The entities of the post that each use of `id` in `period` is in, with that post.
    pub(super) fn companies(
        &self,
        period: Period,
        id: EntityId,
    ) -> impl Iterator<Item = (u32, &[EntityId])> {
        let Uses { posts, ids } = &self.uses;
        self.within(posts, period).filter(move |&at| ids[at] == id).map(|at| {
            let is_same = |post: &&u32| **post == posts[at];
            let (before, after) = (
                posts[..at].iter().rev().take_while(is_same).count(),
                posts[at..].iter().take_while(is_same).count(),
            );
            (posts[at], &ids[at - before..at + after])
        })
    }

    pub fn tally(&self, period: Period) -> Tally {
        self.tally_where(period, |_| true)
    }

    pub(super) fn tally_where(&self, period: Period, counts: impl Fn(usize) -> bool) -> Tally {
        let mut by_entity = vec![0; self.entities.id_limit()];
        self.uses(period).for_each(|(post, id)| by_entity[id as usize] += u32::from(counts(post)));
        Tally {
            posts: self.posts(period).iter().filter(|&&post| counts(post as usize)).count() as u32,
            by_entity,
        }
    }

    /// The `top` entities among those that `keeps`, by posts. Ties break by name.
    pub fn most_named(
        &self,
        tally: &Tally,
        top: usize,
        keeps: impl Fn(EntityId) -> bool,
    ) -> Vec<EntityId> {
        let mut named: Vec<_> = (0..)
            .zip(&tally.by_entity)
            .filter(|&(id, &posts)| posts > 0 && keeps(id))
            .map(|(id, &posts)| (Reverse(posts), id))
            .collect();
        if top < named.len() {
            let least = named.select_nth_unstable(top).1.0;
            named.retain(|(posts, _)| *posts <= least);
        }
        named.sort_by_cached_key(|&(posts, id)| (posts, self.entities.name(id)));
        named.into_iter().take(top).map(|(_, id)| id).collect()
    }

    /// Visits each use of one of `ids` in `period`, with that id's place and the post.
    pub fn each_use(&self, period: Period, ids: &[EntityId], mut visit: impl FnMut(usize, usize)) {
        let places: HashMap<_, _> = ids.iter().zip(0..).collect();
        // Most uses are of other entities, and these bits fit in the processor's cache.
        let mut wanted = vec![0u64; self.entities.id_limit().div_ceil(64)];
        ids.iter().for_each(|id| wanted[*id as usize / 64] |= 1 << (id % 64));
        let uses =
            self.uses(period).filter(|(_, id)| wanted[*id as usize / 64] >> (id % 64) & 1 == 1);
        uses.for_each(|(post, id)| visit(places[&id], post));
    }

    /// The distinct authors of each entity's posts. Posts without an author add none.
    pub fn authors(&self, period: Period, ids: &[EntityId]) -> Vec<u32> {
        let (mut seen, mut counts) = (HashSet::default(), vec![0; ids.len()]);
        self.each_use(period, ids, |place, post| {
            let author = self.index().posts[post].author;
            counts[place] +=
                u32::from(author != 0 && seen.insert(author.wrapping_add(place as u64)));
        });
        counts
    }

    /// For each entity, its posts in each of `periods`, which follow one another.
    pub fn timelines(&self, periods: &[Period], ids: &[EntityId]) -> Vec<Vec<u32>> {
        let mut counts = vec![vec![0; periods.len()]; ids.len()];
        if let Some((first, last)) = periods.first().zip(periods.last()) {
            let (ends, mut at): (Vec<_>, _) =
                (periods.iter().map(|&period| self.index().posts_in(period).end).collect(), 0);
            self.each_use(Period { start: first.start, end: last.end }, ids, |place, post| {
                at += ends[at..].iter().take_while(|&&end| end <= post).count();
                counts[place][at] += 1;
            });
        }
        counts
    }

    /// The posts of `period` that name all of `ids`: exactly those that a count counts.
    pub fn posts_naming(&self, period: Period, ids: &[EntityId]) -> Vec<u32> {
        let Some(&first) = ids.first() else { return self.posts(period).to_vec() };
        let companies = self
            .companies(period, first)
            .filter(|(_, named)| ids.iter().all(|id| named.contains(id)));
        companies.map(|(post, _)| post).collect()
    }
}
