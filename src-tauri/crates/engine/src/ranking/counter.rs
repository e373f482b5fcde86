//! The one place where aliases, corrections and filters are applied, so that numbers agree.

use std::{cmp::Reverse, ops::Range};

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use twiner_text::{EntityType, PostFacts, SpelledMention};

use super::{MentionIndex, Period};
use crate::entities::{Entities, EntityId, Kind};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(tag = "which", content = "code", rename_all = "lowercase")]
pub enum Languages {
    /// With the posts whose language is in doubt.
    #[default]
    English,
    All,
    Other(String),
}

impl Languages {
    pub(super) fn code(language: &str) -> [u8; 3] {
        std::array::from_fn(|at| language.as_bytes().get(at).copied().unwrap_or(b' '))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Filter {
    pub kind: Kind,
    /// Empty for every type.
    pub types: Vec<EntityType>,
    pub without_retweets: bool,
    pub languages: Languages,
}

impl Filter {
    pub fn admits(&self, post: &PostFacts) -> bool {
        !(self.without_retweets && post.is_retweet)
            && match &self.languages {
                Languages::English => post.foreign.is_none(),
                Languages::All => true,
                Languages::Other(code) => post.foreign == Some(Languages::code(code)),
            }
    }
}

/// How many posts name each entity.
pub struct Tally {
    pub posts: u32,
    pub by_entity: Vec<u32>,
}

pub struct Counter<'a> {
    pub entities: &'a Entities,
    pub filter: &'a Filter,
    /// For each spelling, what it counts toward: in the body of a post, and at the head of a reply.
    targets: Vec<[EntityId; 2]>,
}

const NOTHING: EntityId = EntityId::MAX;

impl<'a> Counter<'a> {
    pub fn new(entities: &'a Entities, filter: &'a Filter) -> Self {
        let has_type = |&id: &EntityId| {
            let is_filtered = filter.kind == Kind::Names && !filter.types.is_empty();
            !is_filtered
                || entities.entity_type(id).is_some_and(|found| filter.types.contains(&found))
        };
        let targets = |spelling| {
            [false, true].map(|is_addressee| {
                entities
                    .counted_as(spelling, is_addressee, filter.kind)
                    .filter(has_type)
                    .unwrap_or(NOTHING)
            })
        };
        Self {
            entities,
            filter,
            targets: (0..entities.index().spellings.len() as u32).map(targets).collect(),
        }
    }

    pub fn index(&self) -> &'a MentionIndex {
        self.entities.index()
    }

    pub fn entity_of(&self, mention: &SpelledMention) -> Option<EntityId> {
        Some(self.targets[mention.spelling as usize][usize::from(mention.is_addressee)])
            .filter(|&id| id != NOTHING)
    }

    /// Visits each post that the filter admits, with the entities that it names, each once.
    pub fn each_post(&self, posts: Range<usize>, mut visit: impl FnMut(usize, &[EntityId])) {
        let (index, mut named) = (self.index(), Vec::new());
        for post in posts.filter(|&post| self.filter.admits(&index.posts[post])) {
            named.clear();
            named.extend(
                index.mentions_of(post).iter().filter_map(|mention| self.entity_of(mention)),
            );
            if named.len() > 1 {
                named.sort_unstable();
                named.dedup();
            }
            visit(post, &named);
        }
    }

    pub fn tally(&self, period: Period) -> Tally {
        self.tally_where(self.index().posts_in(period), |_| true)
    }

    pub(super) fn tally_where(&self, posts: Range<usize>, counts: impl Fn(usize) -> bool) -> Tally {
        let mut tally = Tally { posts: 0, by_entity: vec![0; self.entities.id_limit()] };
        self.each_post(posts, |post, named| {
            if counts(post) {
                tally.posts += 1;
                named.iter().for_each(|&id| tally.by_entity[id as usize] += 1);
            }
        });
        tally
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

    /// Visits each post of `period` once for each of `ids` that it names, with that id's place.
    pub fn each_use(&self, period: Period, ids: &[EntityId], mut visit: impl FnMut(usize, usize)) {
        let places = self.places(ids);
        self.each_post(self.index().posts_in(period), |post, named| {
            named
                .iter()
                .filter_map(|&id| places[id as usize])
                .for_each(|place| visit(place as usize, post));
        });
    }

    pub(super) fn places(&self, ids: &[EntityId]) -> Vec<Option<u32>> {
        let mut places = vec![None; self.entities.id_limit()];
        ids.iter().zip(0..).for_each(|(&id, place)| places[id as usize] = Some(place));
        places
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

    /// For each entity, its posts in each of `periods`, which are in order.
    pub fn timelines(&self, periods: &[Period], ids: &[EntityId]) -> Vec<Vec<u32>> {
        let mut counts = vec![vec![0; periods.len()]; ids.len()];
        let places = self.places(ids);
        for (at, &period) in periods.iter().enumerate() {
            self.each_post(self.index().posts_in(period), |_, named| {
                named
                    .iter()
                    .filter_map(|&id| places[id as usize])
                    .for_each(|place| counts[place as usize][at] += 1);
            });
        }
        counts
    }

    /// The posts of `period` that name all of `ids`: exactly those that a count counts.
    pub fn posts_naming(&self, period: Period, ids: &[EntityId]) -> Vec<u32> {
        let mut posts = Vec::new();
        self.each_post(self.index().posts_in(period), |post, named| {
            posts.extend(ids.iter().all(|id| named.contains(id)).then_some(post as u32));
        });
        posts
    }
}
