//! What takes a larger share of the posts than it did before.
//!
//! Posts count by their [voice](IndexedPost::voice), so that neither a busy account nor the copies
//! of one post make a rise.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use index_vec::{IndexVec, index_vec};

use super::{counter::Counter, counts::EntityCounts};
use crate::{entities::EntityId, index::IndexedPost, periods::Period, walk::comparable};

const WEEK_SECONDS: i64 = 7 * 86_400;
/// After a gap, the baseline reaches further back until it has this many posts.
const FEWEST_BASELINE_POSTS: usize = 200;
/// One in this many of the accounts must name an entity, and never more than [`ENOUGH_AUTHORS`].
const ACCOUNTS_PER_AUTHOR: usize = 10;
const ENOUGH_AUTHORS: usize = 5;
/// Where authors are unknown, this many posts stand for one.
const ANONYMOUS_POSTS_PER_AUTHOR: usize = 2;
const FEWEST_VOICES: f64 = 2.5;
/// The odds that a post names it must have doubled: on a busy day, any small change is significant.
const LEAST_GROWTH: f64 = 2.0;
/// Chance gives a log-likelihood ratio this high about once in 1,000 entities.
const LEAST_RATIO: f64 = 10.83;

/// The posts before a period that it is compared with.
pub struct Baseline {
    now: Side,
    before: Side,
    period: Period,
    fewest_authors: usize,
}

/// One of the two stretches of time that are compared.
struct Side {
    posts: u32,
    counts: EntityCounts,
    /// Of all its posts.
    all_voices: f64,
    voices: IndexVec<EntityId, f32>,
}

/// What many of an entity's posts are, if they have one and the same text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeats {
    Retweets,
    /// Posted anew each time.
    Copies,
}

/// How an entity's share of a period's posts compares with the baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rise {
    /// The log-likelihood ratio G², negative for a falling share.
    pub ratio: f64,
    /// The entity's share of the baseline's posts.
    pub usual_share: f64,
    pub is_unusual: bool,
    /// Set if more than half of its posts have one and the same text.
    pub mostly: Option<Repeats>,
    /// Without its commonest text it would not be unusual.
    rests_on_one_text: bool,
}

/// Who wrote one entity's posts of a period, and how often each text comes.
#[derive(Clone, Default)]
struct Sources {
    /// No more are noted than are enough.
    authors: HashSet<u64>,
    anonymous_posts: usize,
    posts: u32,
    texts: HashMap<u32, TextUses>,
}

#[derive(Clone, Copy, Default)]
struct TextUses {
    posts: u32,
    retweets: u32,
    voices: f32,
}

impl Sources {
    fn add(&mut self, post: IndexedPost) {
        let facts = post.facts();
        if facts.author == 0 {
            self.anonymous_posts += 1;
        } else if self.authors.len() < ENOUGH_AUTHORS {
            self.authors.insert(facts.author);
        }
        self.posts += 1;
        let text = self.texts.entry(facts.text).or_default();
        text.posts += 1;
        text.retweets += u32::from(facts.is_retweet);
        text.voices += post.voice();
    }

    fn author_count(&self) -> usize {
        self.authors.len() + self.anonymous_posts / ANONYMOUS_POSTS_PER_AUTHOR
    }

    /// The text that more than half of the posts have, if they are several.
    fn main_text(&self) -> Option<&TextUses> {
        self.texts.values().find(|text| text.posts > 1 && 2 * text.posts > self.posts)
    }
}

impl Counter {
    /// The seven days before `period`, or four times its length if it is a week or more.
    /// `None` if nothing came before.
    pub fn baseline(&self, period: Period) -> Option<Baseline> {
        if !period.is_dated() {
            return None;
        }
        let length = if period.seconds() < WEEK_SECONDS - 3600 {
            WEEK_SECONDS
        } else {
            4 * period.seconds()
        };
        let earlier = self.posts(Period { start: i64::MIN, end: period.start });
        let reach = earlier.rev().take(FEWEST_BASELINE_POSTS).last()?.facts().time;
        let before = Period { start: reach.min(period.start - length), end: period.start };
        Some(Baseline {
            fewest_authors: self.fewest_authors(Period { start: before.start, end: period.end }),
            now: self.side(period),
            before: self.side(before),
            period,
        })
    }

    /// How many authors must name an entity, given how many write in `period`.
    fn fewest_authors(&self, period: Period) -> usize {
        let mut authors = HashSet::default();
        for post in self.posts(period) {
            authors.insert(post.facts().author);
            if authors.len() >= ENOUGH_AUTHORS * ACCOUNTS_PER_AUTHOR {
                break;
            }
        }
        authors.remove(&0);
        if authors.is_empty() {
            ENOUGH_AUTHORS
        } else {
            authors.len().div_ceil(ACCOUNTS_PER_AUTHOR)
        }
    }

    /// A name that a limit kept out of earlier rankings was still in use, so it counts here.
    fn side(&self, period: Period) -> Side {
        let mut counts = EntityCounts::new(&self.entities);
        let mut voices = index_vec![0.0; self.entities.id_limit()];
        for (batch, uses) in self.uses(period).chain(self.uses_past_limit(period)) {
            for used in uses {
                counts.add(used.entity);
                voices[used.entity] += batch.post(used.post).voice();
            }
        }
        let all_voices = self.posts(period).map(|post| f64::from(post.voice())).sum();
        Side { posts: self.post_count(period), counts, all_voices, voices }
    }

    /// How each of `ids` compares.
    pub fn rises(&self, baseline: &Baseline, ids: &[EntityId]) -> Vec<Rise> {
        let mut sources = vec![Sources::default(); ids.len()];
        self.each_use(baseline.period, ids, |place, post| sources[place].add(post));
        ids.iter().zip(&sources).map(|(&id, sources)| baseline.rise(id, sources)).collect()
    }

    /// The entities that are unusual, most of all first, but those that one text makes so last.
    /// There may be none.
    pub fn rising(&self, baseline: &Baseline) -> Vec<(EntityId, Rise)> {
        let mut ids = baseline.now.counts.named().to_vec();
        ids.retain(|&id| baseline.is_unusual(id, baseline.now.voices[id]));
        let rises = self.rises(baseline, &ids);
        let mut rising: Vec<_> = ids.into_iter().zip(rises).collect();
        rising.retain(|(_, rise)| rise.is_unusual);
        rising.sort_by_key(|(id, rise)| {
            let ratio = Reverse(comparable(rise.ratio).to_bits());
            (rise.rests_on_one_text, ratio, self.entities.name(*id))
        });
        rising
    }
}

impl Baseline {
    fn rise(&self, id: EntityId, sources: &Sources) -> Rise {
        let voices = self.now.voices[id];
        let main_text = sources.main_text();
        Rise {
            ratio: self.ratio(id, voices),
            usual_share: f64::from(self.before.counts.of(id)) / f64::from(self.before.posts.max(1)),
            is_unusual: sources.author_count() >= self.fewest_authors
                && self.is_unusual(id, voices),
            mostly: main_text.map(|text| {
                if 2 * text.retweets >= text.posts { Repeats::Retweets } else { Repeats::Copies }
            }),
            rests_on_one_text: main_text
                .is_some_and(|text| !self.is_unusual(id, voices - text.voices)),
        }
    }

    /// Whether it is unusual for an entity to have `voices` in the period.
    fn is_unusual(&self, id: EntityId, voices: f32) -> bool {
        let now = f64::from(voices);
        let before = f64::from(self.before.voices[id]);
        let others_now = self.now.all_voices - now;
        let others_before = self.before.all_voices - before;
        now >= FEWEST_VOICES
            && now * others_before >= LEAST_GROWTH * before * others_now
            && self.ratio(id, voices) >= LEAST_RATIO
    }

    /// Dunning's G² for the table of voices with and without an entity, now and before.
    fn ratio(&self, id: EntityId, voices: f32) -> f64 {
        let now = f64::from(voices);
        let before = f64::from(self.before.voices[id]);
        let share = (now + before) / (self.now.all_voices + self.before.all_voices);
        let mut sum = 0.0;
        for (named, all) in [(now, self.now.all_voices), (before, self.before.all_voices)] {
            sum += deviance(named, all * share) + deviance(all - named, all * (1.0 - share));
        }
        (2.0 * sum.max(0.0)).copysign(now * self.before.all_voices - before * self.now.all_voices)
    }
}

/// One cell's part of G².
fn deviance(seen: f64, expected: f64) -> f64 {
    if seen > 0.0 && expected > 0.0 { seen * (seen / expected).ln() } else { 0.0 }
}
