//! The one place where entities and filters meet, so that every number agrees with its posts.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use twiner_text::{PostFacts, Standing};

use super::{
    counts::EntityCounts,
    filter::{Filter, RowSet},
};
use crate::{
    entities::{Entities, EntityId},
    index::{Index, IndexedBatch, IndexedMention, IndexedPost},
    periods::Period,
};

/// A post names an entity. It does so at most once, however many of its spellings it holds.
#[derive(Clone, Copy)]
pub(super) struct Use {
    /// The post's place in its batch.
    pub post: u32,
    pub entity: EntityId,
}

/// The places of a batch's posts, by what the filter makes of them.
#[derive(Default)]
struct BatchPosts {
    admitted: Vec<u32>,
    /// Only their language keeps these out.
    other_languages: Vec<u32>,
}

/// In order of the posts.
#[derive(Default)]
struct BatchUses {
    counted: Vec<Use>,
    past_limit: Vec<Use>,
}

/// A collection's entities under one filter. A batch is worked out when it is first asked about,
/// so looking at one day costs only the days that are shown.
pub struct Counter {
    pub entities: Arc<Entities>,
    pub filter: Filter,
    only_rows: Option<RowSet>,
    posts: Vec<OnceLock<BatchPosts>>,
    uses: Vec<OnceLock<BatchUses>>,
}

impl Counter {
    /// It counts the posts that pass `filter` and, if there are `only_rows`, are among them.
    pub fn new(entities: Arc<Entities>, filter: Filter, only_rows: Option<RowSet>) -> Self {
        let batches = &entities.index().batches;
        let posts = batches.iter().map(|_| OnceLock::new()).collect();
        let uses = batches.iter().map(|_| OnceLock::new()).collect();
        Self { entities, filter, only_rows, posts, uses }
    }

    /// The posts and their stored mentions, before any filter.
    pub fn index(&self) -> &Index {
        self.entities.index()
    }

    /// A post's mentions that count, in order, each with its entity.
    pub fn mentions_of<'a>(
        &'a self,
        post: IndexedPost<'a>,
    ) -> impl Iterator<Item = (&'a IndexedMention, EntityId)> {
        self.admitted_mentions(post).filter(|(mention, _)| mention.standing != Standing::PastLimit)
    }

    fn admitted_mentions<'a>(
        &'a self,
        post: IndexedPost<'a>,
    ) -> impl Iterator<Item = (&'a IndexedMention, EntityId)> {
        let is_open = !self.filter.limits_types();
        let mentions = self.entities.mentions_of(post, self.filter.kind);
        mentions.filter(move |&(_, id)| {
            is_open || self.filter.admits_type(self.entities.entity_type(id))
        })
    }

    fn batch_posts(&self, batch: usize) -> &BatchPosts {
        self.posts[batch].get_or_init(|| {
            let mut sorted = BatchPosts::default();
            for (post, place) in self.index().batches[batch].posts.iter().zip(0..) {
                if !self.admits_in_any_language(post) {
                    continue;
                }
                if self.filter.admits_language(post) {
                    sorted.admitted.push(place);
                } else {
                    sorted.other_languages.push(place);
                }
            }
            sorted
        })
    }

    fn admits_in_any_language(&self, post: &PostFacts) -> bool {
        self.filter.admits_in_any_language(post)
            && self.only_rows.as_ref().is_none_or(|rows| rows.contains(post.row))
    }

    fn batch_uses(&self, batch: usize) -> &BatchUses {
        self.uses[batch].get_or_init(|| {
            let mut uses = BatchUses::default();
            for &place in &self.batch_posts(batch).admitted {
                self.add_uses(self.index().batches[batch].post(place), &mut uses);
            }
            uses.counted.shrink_to_fit();
            uses
        })
    }

    fn add_uses(&self, post: IndexedPost, uses: &mut BatchUses) {
        let first_counted = uses.counted.len();
        let first_past_limit = uses.past_limit.len();
        for (mention, entity) in self.admitted_mentions(post) {
            let (list, first) = match mention.standing {
                Standing::PastLimit => (&mut uses.past_limit, first_past_limit),
                _ => (&mut uses.counted, first_counted),
            };
            if list[first..].iter().all(|used| used.entity != entity) {
                list.push(Use { post: post.place, entity });
            }
        }
        if uses.past_limit.len() > first_past_limit {
            let counted = &uses.counted[first_counted..];
            let repeats = uses.past_limit.extract_if(first_past_limit.., |past| {
                counted.iter().any(|used| used.entity == past.entity)
            });
            repeats.for_each(drop);
        }
    }

    /// Each batch that reaches into `period`, with its place and those of its posts that are inside.
    fn parts(
        &self,
        period: Period,
    ) -> impl DoubleEndedIterator<Item = (usize, &IndexedBatch, Range<u32>)> {
        self.index().batches_in(period).map(move |place| {
            let batch = &*self.index().batches[place];
            (place, batch, batch.places_in(period))
        })
    }

    /// The posts of `period` that the filter admits, earliest first.
    pub fn posts(&self, period: Period) -> impl DoubleEndedIterator<Item = IndexedPost<'_>> {
        self.parts(period).flat_map(|(place, batch, inside)| {
            let admitted = within(&self.batch_posts(place).admitted, inside, |&post| post);
            admitted.iter().map(|&post| batch.post(post))
        })
    }

    /// The number of [`Self::posts`].
    pub fn post_count(&self, period: Period) -> u32 {
        self.count_places(period, |posts| &posts.admitted)
    }

    /// The number of posts in `period` that only their language keeps out.
    pub fn other_language_count(&self, period: Period) -> u32 {
        self.count_places(period, |posts| &posts.other_languages)
    }

    fn count_places(&self, period: Period, list: fn(&BatchPosts) -> &Vec<u32>) -> u32 {
        let mut count = 0;
        for (place, _, inside) in self.parts(period) {
            count += within(list(self.batch_posts(place)), inside, |&post| post).len() as u32;
        }
        count
    }

    /// Works out the batches of `period` that are not ready yet, on all cores.
    pub fn prepare(&self, period: Period) {
        let mut missing: Vec<_> = self.index().batches_in(period).collect();
        missing.retain(|&batch| self.uses[batch].get().is_none());
        missing.into_par_iter().for_each(|batch| _ = self.batch_uses(batch));
    }

    /// The uses in `period`, a batch at a time.
    pub(super) fn uses(&self, period: Period) -> impl Iterator<Item = (&IndexedBatch, &[Use])> {
        self.prepare(period);
        self.parts(period).map(|(place, batch, inside)| {
            (batch, within(&self.batch_uses(place).counted, inside, |used| used.post))
        })
    }

    /// The uses in `period` that a limit on each batch's names kept from counting.
    pub(super) fn uses_past_limit(
        &self,
        period: Period,
    ) -> impl Iterator<Item = (&IndexedBatch, &[Use])> {
        self.parts(period).map(|(place, batch, inside)| {
            (batch, within(&self.batch_uses(place).past_limit, inside, |used| used.post))
        })
    }

    /// Each post of `period` that names `entity`, with all of that post's uses.
    pub(super) fn posts_with(
        &self,
        period: Period,
        entity: EntityId,
    ) -> impl Iterator<Item = (IndexedPost<'_>, &[Use])> {
        self.uses(period).flat_map(move |(batch, uses)| {
            let found = uses.iter().enumerate().filter(move |(_, used)| used.entity == entity);
            found.map(|(at, used)| (batch.post(used.post), uses_of_post(uses, at)))
        })
    }

    /// How many posts of `period` name each entity.
    pub fn count(&self, period: Period) -> EntityCounts {
        let mut counts = EntityCounts::new(&self.entities);
        for (_, uses) in self.uses(period) {
            for used in uses {
                counts.add(used.entity);
            }
        }
        counts
    }

    /// Visits each use of one of `ids` in `period`, with that id's place and the post.
    pub fn each_use<'a>(
        &'a self,
        period: Period,
        ids: &[EntityId],
        mut visit: impl FnMut(usize, IndexedPost<'a>),
    ) {
        if ids.is_empty() {
            return;
        }
        let places: HashMap<_, _> = ids.iter().zip(0..).collect();
        // Most uses are of other entities, and these bits fit in the processor's cache.
        let mut wanted = vec![0u64; self.entities.id_limit().div_ceil(64)];
        for id in ids {
            wanted[id.index() / 64] |= 1 << (id.index() % 64);
        }
        for (batch, uses) in self.uses(period) {
            for Use { post, entity } in uses {
                if wanted[entity.index() / 64] >> (entity.index() % 64) & 1 == 1 {
                    visit(places[entity], batch.post(*post));
                }
            }
        }
    }

    /// The distinct authors of each entity's posts. Posts without an author add none.
    pub fn authors(&self, period: Period, ids: &[EntityId]) -> Vec<u32> {
        let mut seen = HashSet::default();
        let mut counts = vec![0; ids.len()];
        self.each_use(period, ids, |place, post| {
            let author = post.facts().author;
            // Authors are hashes, so adding the place gives a key for the pair.
            let is_new = author != 0 && seen.insert(author.wrapping_add(place as u64));
            counts[place] += u32::from(is_new);
        });
        counts
    }

    /// The posts of `period` that name all of `ids`: exactly those that a count counts.
    pub fn posts_naming<'a>(
        &'a self,
        period: Period,
        ids: &'a [EntityId],
    ) -> Box<dyn Iterator<Item = IndexedPost<'a>> + 'a> {
        let Some((&first, others)) = ids.split_first() else { return Box::new(self.posts(period)) };
        let naming_all = self.posts_with(period, first).filter(move |(_, uses)| {
            others.iter().all(|&id| uses.iter().any(|used| used.entity == id))
        });
        Box::new(naming_all.map(|(post, _)| post))
    }
}

/// The items whose post is among `places`. They are in order of their posts.
fn within<T>(items: &[T], places: Range<u32>, post_of: impl Fn(&T) -> u32) -> &[T] {
    let start = items.partition_point(|item| post_of(item) < places.start);
    let end = items.partition_point(|item| post_of(item) < places.end);
    &items[start..end]
}

/// All the uses of the post that has the one at `at`.
fn uses_of_post(uses: &[Use], at: usize) -> &[Use] {
    let post = uses[at].post;
    let before = uses[..at].iter().rev().take_while(|used| used.post == post).count();
    let from_here = uses[at..].iter().take_while(|used| used.post == post).count();
    &uses[at - before..at + from_here]
}
