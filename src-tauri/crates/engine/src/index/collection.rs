//! All the batches of a collection, with the totals of each spelling.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use index_vec::IndexVec;
use twiner_text::{MentionTable, Standing};

use super::{
    batch::{IndexedBatch, IndexedMention},
    vocabulary::{SpellingId, Vocabulary},
    votes::TypeVotes,
};
use crate::periods::Period;

/// It never changes. [`IndexBuilder`] makes the next one from it, at the cost of what changed.
#[derive(Default)]
pub struct Index {
    /// In order of time, the undated last.
    pub batches: Vec<Arc<IndexedBatch>>,
    pub vocabulary: Arc<Vocabulary>,
    /// The types of each spelling's mentions. A spelling that no batch counts any more has none.
    pub votes: IndexVec<SpellingId, TypeVotes>,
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
    batches: Vec<Arc<IndexedBatch>>,
    vocabulary: Vocabulary,
    votes: IndexVec<SpellingId, TypeVotes>,
}

impl IndexBuilder {
    /// Starts with the batches of `earlier` that `keeps`.
    pub fn continuing(earlier: &Index, keeps: impl Fn(&Arc<IndexedBatch>) -> bool) -> Self {
        let mut builder = Self {
            batches: Vec::new(),
            vocabulary: Vocabulary::clone(&earlier.vocabulary),
            votes: earlier.votes.clone(),
        };
        for batch in &earlier.batches {
            if keeps(batch) {
                builder.batches.push(batch.clone());
                continue;
            }
            for mention in voting_mentions(batch) {
                builder.votes[mention.spelling].remove(mention.entity_type);
            }
        }
        builder
    }

    /// Adds a batch whose times overlap no other's. `None` if it has no posts.
    pub fn add(&mut self, table: MentionTable) -> Option<Arc<IndexedBatch>> {
        if table.posts.is_empty() {
            return None;
        }
        let ids = self.vocabulary.add_all(&table.spellings);
        let batch = Arc::new(IndexedBatch::new(table, &ids));
        self.votes.resize(self.vocabulary.spelling_count(), TypeVotes::default());
        for mention in voting_mentions(&batch) {
            self.votes[mention.spelling].add(mention.entity_type);
        }
        self.batches.push(batch.clone());
        Some(batch)
    }

    /// The new index.
    pub fn finish(mut self) -> Index {
        self.batches.sort_by_key(|batch| batch.first_time());
        Index { batches: self.batches, vocabulary: Arc::new(self.vocabulary), votes: self.votes }
    }
}

fn voting_mentions(batch: &IndexedBatch) -> impl Iterator<Item = &IndexedMention> {
    batch.all_mentions().iter().filter(|mention| mention.standing != Standing::PastLimit)
}
