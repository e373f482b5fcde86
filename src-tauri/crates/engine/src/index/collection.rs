//! All the batches of a collection, with the totals of each spelling.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use index_vec::IndexVec;
use rayon::prelude::*;
use twiner_text::{Evidence, MentionTable, Standing};

use super::{
    batch::{IndexedBatch, IndexedMention},
    settling::{Totals, Verdicts, judge_forms, setting},
    vocabulary::{SpellingId, Vocabulary},
    votes::TypeVotes,
};
use crate::{
    periods::Period,
    settle::{Judge, Setting},
};

/// It never changes. [`IndexBuilder`] makes the next one from it, at the cost of what changed.
#[derive(Default)]
pub struct Index {
    /// In order of time, the undated last.
    pub batches: Vec<Arc<IndexedBatch>>,
    pub vocabulary: Arc<Vocabulary>,
    /// The types of each spelling's mentions. A spelling that no batch counts any more has none.
    pub votes: IndexVec<SpellingId, TypeVotes>,
    pub(super) evidence: Totals,
    pub(super) setting: Setting,
    verdicts: Verdicts,
}

impl Index {
    /// Whether no batch is analysed yet.
    pub fn is_empty(&self) -> bool {
        self.batches.is_empty()
    }

    /// The places of the batches that reach into `period`.
    pub fn batches_in(&self, period: Period) -> Range<usize> {
        let start = self.batches.partition_point(|batch| batch.last_time() < period.start);
        let end = self.batches.partition_point(|batch| batch.first_time() < period.end);
        start..end.max(start)
    }

    /// The number of posts in `period`, whatever any filter says.
    pub fn post_count(&self, period: Period) -> usize {
        let batches = &self.batches[self.batches_in(period)];
        batches.iter().map(|batch| batch.places_in(period).len()).sum()
    }

    /// The time of the first post at or after `time`.
    pub fn first_time_from(&self, time: i64) -> Option<i64> {
        let place = self.batches.partition_point(|batch| batch.last_time() < time);
        let batch = self.batches.get(place)?;
        Some(batch.posts[batch.posts_before(time) as usize].time)
    }

    /// The time of the last post before `time`.
    pub fn last_time_before(&self, time: i64) -> Option<i64> {
        let end = self.batches.partition_point(|batch| batch.first_time() < time);
        let batch = self.batches[..end].last()?;
        Some(batch.posts[batch.posts_before(time) as usize - 1].time)
    }

    /// The codes of the languages that are not the recogniser's, with their numbers of posts.
    pub fn other_languages(&self) -> BTreeMap<String, u32> {
        let mut languages = BTreeMap::new();
        for (code, posts) in self.batches.iter().flat_map(|batch| &batch.other_languages) {
            *languages.entry(String::from_utf8_lossy(code).trim().to_owned()).or_default() += posts;
        }
        languages
    }
}

/// Makes an index from an earlier one, which it leaves as it is.
#[derive(Default)]
pub struct IndexBuilder {
    /// From the earlier index, settled by its `verdicts`.
    kept: Vec<Arc<IndexedBatch>>,
    added: Vec<IndexedBatch>,
    vocabulary: Vocabulary,
    evidence: Totals,
    /// Those of the kept batches.
    votes: IndexVec<SpellingId, TypeVotes>,
    verdicts: Verdicts,
}

impl IndexBuilder {
    /// Starts with the batches of `earlier` that `keeps`.
    pub fn continuing(earlier: &Index, keeps: impl Fn(&Arc<IndexedBatch>) -> bool) -> Self {
        let mut builder = Self {
            vocabulary: Vocabulary::clone(&earlier.vocabulary),
            evidence: earlier.evidence.clone(),
            votes: earlier.votes.clone(),
            verdicts: earlier.verdicts.clone(),
            ..Self::default()
        };
        for batch in &earlier.batches {
            if keeps(batch) {
                builder.kept.push(batch.clone());
                continue;
            }
            builder.remove_votes(batch.all_mentions());
            for (spelling, evidence) in batch.evidence() {
                builder.evidence[spelling].remove(&evidence);
            }
        }
        builder
    }

    /// Adds a batch whose times overlap no other's. One with no posts is passed over.
    pub fn add(&mut self, table: MentionTable) {
        if table.posts.is_empty() {
            return;
        }
        let ids = self.vocabulary.add_all(&table.spellings);
        self.evidence.resize(self.vocabulary.spelling_count(), Evidence::default());
        for (&spelling, evidence) in ids.iter().zip(&table.evidence) {
            self.evidence[spelling].add(evidence);
        }
        self.added.push(IndexedBatch::unsettled(table, &ids));
    }

    /// The new index, with its names settled. A kept batch in which other mentions now count is
    /// replaced by one with the same `posts`.
    pub fn finish(mut self) -> Index {
        let kept = std::mem::take(&mut self.kept);
        let added = std::mem::take(&mut self.added);
        let posts = kept.iter().map(Arc::as_ref).chain(&added).map(|batch| batch.posts.len()).sum();
        let setting = setting(&self.vocabulary, &self.evidence, posts);
        let verdicts = judge_forms(&self.vocabulary, &self.evidence, setting, Judge::built_in());

        let kept = kept.into_par_iter().map(|batch| {
            let places = batch.affected_places(&self.verdicts, &verdicts);
            Settled::new(batch, places, &verdicts)
        });
        let added = added.into_par_iter().map(|batch| {
            let places = (0..batch.posts.len() as u32).collect();
            Settled::new(Arc::new(batch), places, &verdicts)
        });
        let all_settled: Vec<Settled> = kept.chain(added).collect();

        self.votes.resize(self.vocabulary.spelling_count(), TypeVotes::default());
        let mut batches = Vec::new();
        for Settled { batch, places, replaced } in all_settled {
            self.remove_votes(&replaced);
            for place in places {
                self.add_votes(batch.post(place).mentions());
            }
            batches.push(batch);
        }
        batches.sort_by_key(|batch| batch.first_time());
        Index {
            batches,
            vocabulary: Arc::new(self.vocabulary),
            votes: self.votes,
            evidence: self.evidence,
            setting,
            verdicts,
        }
    }

    fn add_votes(&mut self, mentions: &[IndexedMention]) {
        for mention in voting(mentions) {
            self.votes[mention.spelling].add(mention.entity_type);
        }
    }

    fn remove_votes(&mut self, mentions: &[IndexedMention]) {
        for mention in voting(mentions) {
            self.votes[mention.spelling].remove(mention.entity_type);
        }
    }
}

/// A batch after the posts at `places` were settled.
struct Settled {
    batch: Arc<IndexedBatch>,
    places: Vec<u32>,
    /// The mentions that those posts had before.
    replaced: Vec<IndexedMention>,
}

impl Settled {
    fn new(batch: Arc<IndexedBatch>, places: Vec<u32>, verdicts: &Verdicts) -> Self {
        let before = places.iter().flat_map(|&place| batch.post(place).mentions());
        let replaced = before.copied().collect();
        if places.is_empty() {
            return Self { batch, places, replaced };
        }
        Self { batch: Arc::new(batch.settled(&places, verdicts)), places, replaced }
    }
}

fn voting(mentions: &[IndexedMention]) -> impl Iterator<Item = &IndexedMention> {
    mentions.iter().filter(|mention| mention.standing != Standing::PastLimit)
}
