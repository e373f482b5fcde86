//! One batch in memory. It never changes, so every later index shares it.

use std::{collections::BTreeMap, ops::Range, sync::OnceLock};

use twiner_text::{ByteSpan, EntityType, MentionTable, PostFacts, Standing};

use super::{vocabulary::SpellingId, voices::voices};
use crate::periods::Period;

const DAY_SECONDS: i64 = 86_400;

/// A stored mention, with its spelling's id in the whole collection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IndexedMention {
    pub spelling: SpellingId,
    pub span: ByteSpan,
    pub entity_type: Option<EntityType>,
    /// In hundredths.
    pub confidence: u8,
    pub standing: Standing,
}

/// What a batch holds of one spelling.
#[derive(Clone, Copy, Debug)]
pub struct SpellingUses {
    pub spelling: SpellingId,
    /// Its mentions, without those past the limit.
    pub uses: u32,
    /// The place in the batch of the first post that has it.
    pub first_post: u32,
}

/// A batch's posts in order of time, with their mentions. It has at least one post.
pub struct IndexedBatch {
    pub posts: Vec<PostFacts>,
    pub spellings: Vec<SpellingUses>,
    /// The languages of the posts that are not in the recogniser's, with their numbers of posts.
    pub other_languages: BTreeMap<[u8; 3], u32>,
    /// For each post, where its mentions end.
    mention_ends: Vec<u32>,
    mentions: Vec<IndexedMention>,
    voices: OnceLock<Vec<f32>>,
}

impl IndexedBatch {
    /// `ids` has the id of each of the table's spellings.
    pub(super) fn new(table: MentionTable, ids: &[SpellingId]) -> Self {
        let mut spellings: Vec<_> = ids
            .iter()
            .map(|&spelling| SpellingUses { spelling, uses: 0, first_post: u32::MAX })
            .collect();
        let mut mention_ends = Vec::with_capacity(table.posts.len());
        let mut mentions = Vec::with_capacity(table.mentions.len());
        let mut other_languages = BTreeMap::new();
        for ((post, stored), place) in table.by_post().zip(0..) {
            for mention in stored {
                let own = &mut spellings[mention.spelling as usize];
                own.uses += u32::from(mention.standing != Standing::PastLimit);
                own.first_post = own.first_post.min(place);
                mentions.push(IndexedMention {
                    spelling: own.spelling,
                    span: mention.span,
                    entity_type: mention.entity_type,
                    confidence: mention.confidence,
                    standing: mention.standing,
                });
            }
            mention_ends.push(mentions.len() as u32);
            if let Some(code) = post.foreign {
                *other_languages.entry(code).or_default() += 1;
            }
        }
        spellings.retain(|spelling| spelling.first_post != u32::MAX);
        let mut posts = table.posts;
        posts.shrink_to_fit();
        Self { posts, spellings, other_languages, mention_ends, mentions, voices: OnceLock::new() }
    }

    /// The time of its first post.
    pub fn first_time(&self) -> i64 {
        self.posts[0].time
    }

    /// The time of its last post.
    pub fn last_time(&self) -> i64 {
        self.posts[self.posts.len() - 1].time
    }

    /// The number of its day, to tell how far apart two batches are. The undated batch is last.
    pub fn day(&self) -> i32 {
        self.posts[self.posts.len() / 2].time.div_euclid(DAY_SECONDS).try_into().unwrap_or(i32::MAX)
    }

    /// The places of the posts in `period`.
    pub fn places_in(&self, period: Period) -> Range<u32> {
        let start = self.posts_before(period.start);
        start..self.posts_before(period.end).max(start)
    }

    /// How many of its posts are earlier than `time`.
    pub fn posts_before(&self, time: i64) -> u32 {
        self.posts.partition_point(|post| post.time < time) as u32
    }

    /// The post at a place.
    pub fn post(&self, place: u32) -> IndexedPost<'_> {
        IndexedPost { batch: self, place }
    }

    /// Every post, in order.
    pub fn all_posts(&self) -> impl Iterator<Item = IndexedPost<'_>> {
        (0..self.posts.len() as u32).map(|place| self.post(place))
    }

    /// The mentions of every post.
    pub fn all_mentions(&self) -> &[IndexedMention] {
        &self.mentions
    }
}

/// A post in its batch.
#[derive(Clone, Copy)]
pub struct IndexedPost<'a> {
    pub batch: &'a IndexedBatch,
    pub place: u32,
}

impl<'a> IndexedPost<'a> {
    /// What filters and counts need of it.
    pub fn facts(self) -> &'a PostFacts {
        &self.batch.posts[self.place as usize]
    }

    /// Its mentions as they were stored, in order.
    pub fn mentions(self) -> &'a [IndexedMention] {
        let ends = &self.batch.mention_ends;
        let start = if self.place == 0 { 0 } else { ends[self.place as usize - 1] };
        &self.batch.mentions[start as usize..ends[self.place as usize] as usize]
    }

    /// How much it counts toward what is rising, from 0 to 1. Copies of a post, and the posts of
    /// a very busy account, count for less.
    pub fn voice(self) -> f32 {
        self.batch.voices.get_or_init(|| voices(&self.batch.posts))[self.place as usize]
    }
}
