//! One batch in memory. It never changes, so every later index shares it.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{Arc, OnceLock},
};

use foldhash::HashMap;
use twiner_text::{ByteSpan, EntityType, Evidence, MentionTable, PostFacts, Standing};

use super::{settling::Verdicts, vocabulary::SpellingId, voices::voices};
use crate::{periods::Period, settle::keep_longest};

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

impl IndexedMention {
    fn is_candidate(&self) -> bool {
        matches!(self.standing, Standing::Candidate(_))
    }

    /// Whether it counts, unless a longer mention overlaps it.
    fn may_count(&self, verdicts: &Verdicts) -> bool {
        match self.standing {
            Standing::Candidate(support) => verdicts[self.spelling].counts(support),
            _ => true,
        }
    }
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

/// The mentions of many posts, laid end to end.
#[derive(Default)]
struct MentionLists {
    /// For each post, where its mentions end.
    ends: Vec<u32>,
    all: Vec<IndexedMention>,
}

impl MentionLists {
    fn push(&mut self, of_post: impl IntoIterator<Item = IndexedMention>) {
        self.all.extend(of_post);
        self.ends.push(self.all.len() as u32);
    }

    /// Takes the lists that it lacks before the place `end` from `other`, as they are.
    fn copy_up_to(&mut self, end: u32, other: &Self) {
        let places = self.ends.len()..end as usize;
        let copied = other.start(places.start)..other.start(places.end);
        let (old_start, new_start) = (copied.start as u32, self.all.len() as u32);
        self.ends.extend(other.ends[places].iter().map(|end| end - old_start + new_start));
        self.all.extend_from_slice(&other.all[copied]);
    }

    fn start(&self, place: usize) -> usize {
        if place == 0 { 0 } else { self.ends[place - 1] as usize }
    }

    fn of(&self, place: u32) -> &[IndexedMention] {
        &self.all[self.start(place as usize)..self.ends[place as usize] as usize]
    }

    /// For each mention that `is_wanted`, the place of its post.
    fn places_with(&self, is_wanted: impl Fn(&IndexedMention) -> bool) -> Vec<u32> {
        let wanted = self.all.iter().enumerate().filter(|(_, mention)| is_wanted(mention));
        wanted.map(|(at, _)| self.ends.partition_point(|&end| end as usize <= at) as u32).collect()
    }
}

/// A batch's posts in order of time, with their mentions. It has at least one post.
pub struct IndexedBatch {
    pub posts: Arc<[PostFacts]>,
    /// The spellings of its mentions.
    pub spellings: Vec<SpellingUses>,
    /// The languages of the posts that are not in the recogniser's, with their numbers of posts.
    pub other_languages: BTreeMap<[u8; 3], u32>,
    /// The spellings of its candidates, in the order of `packed_evidence`.
    candidate_spellings: Arc<[SpellingId]>,
    /// A quarter of the size of the table's. It is read only when the batch is taken out again.
    packed_evidence: Arc<[u8]>,
    mentions: MentionLists,
    uncounted: MentionLists,
    voices: OnceLock<Vec<f32>>,
}

impl IndexedBatch {
    /// `ids` has the id of each of the table's spellings. Nothing counts until it is settled.
    pub(super) fn unsettled(table: MentionTable, ids: &[SpellingId]) -> Self {
        let mut mentions = MentionLists::default();
        let mut uncounted = MentionLists::default();
        uncounted.all.reserve(table.mentions.len());
        let mut other_languages = BTreeMap::new();
        for (post, stored) in table.by_post() {
            mentions.push([]);
            uncounted.push(stored.iter().map(|mention| IndexedMention {
                spelling: ids[mention.spelling as usize],
                span: mention.span,
                entity_type: mention.entity_type,
                confidence: mention.confidence,
                standing: mention.standing,
            }));
            if let Some(code) = post.foreign {
                *other_languages.entry(code).or_default() += 1;
            }
        }
        Self {
            posts: table.posts.into(),
            spellings: Vec::new(),
            other_languages,
            candidate_spellings: ids[..table.evidence.len()].into(),
            packed_evidence: postcard::to_stdvec(&table.evidence).expect("counts pack").into(),
            mentions,
            uncounted,
            voices: OnceLock::new(),
        }
    }

    /// The same posts, with those at `places` settled under `verdicts`. The places are in order.
    pub(super) fn settled(&self, places: &[u32], verdicts: &Verdicts) -> Self {
        let mut mentions = MentionLists::default();
        let mut uncounted = MentionLists::default();
        mentions.all.reserve(self.mentions.all.len() + self.uncounted.all.len());
        let mut stored = Vec::new();
        let mut counted = Vec::new();
        for &place in places {
            mentions.copy_up_to(place, &self.mentions);
            uncounted.copy_up_to(place, &self.uncounted);
            let post = self.post(place);
            stored.clear();
            stored.extend(post.mentions().iter().chain(post.uncounted()));
            stored.sort_by_key(|mention: &IndexedMention| mention.span);
            counted.extend(stored.iter().filter(|mention| mention.may_count(verdicts)));
            if stored.iter().any(IndexedMention::is_candidate) {
                keep_longest(&mut counted, |mention: &IndexedMention| mention.span);
            }
            let mut next = counted.iter().peekable();
            uncounted.push(stored.iter().copied().filter(|own| next.next_if_eq(&own).is_none()));
            mentions.push(counted.drain(..));
        }
        mentions.copy_up_to(self.posts.len() as u32, &self.mentions);
        uncounted.copy_up_to(self.posts.len() as u32, &self.uncounted);
        mentions.all.shrink_to_fit();
        uncounted.all.shrink_to_fit();
        Self {
            posts: self.posts.clone(),
            spellings: spelling_uses(&mentions),
            other_languages: self.other_languages.clone(),
            candidate_spellings: self.candidate_spellings.clone(),
            packed_evidence: self.packed_evidence.clone(),
            mentions,
            uncounted,
            voices: self.voices.clone(),
        }
    }

    /// The places of the posts in which other mentions may count under `now` than under `before`.
    pub(super) fn affected_places(&self, before: &Verdicts, now: &Verdicts) -> Vec<u32> {
        let is_changed = |own: &IndexedMention| own.may_count(before) != own.may_count(now);
        if self.candidate_spellings.iter().all(|&id| before[id] == now[id]) {
            return Vec::new();
        }
        let mut places = self.mentions.places_with(is_changed);
        places.extend(self.uncounted.places_with(is_changed));
        places.sort_unstable();
        places.dedup();
        places
    }

    /// What it adds to the evidence of each spelling.
    pub(super) fn evidence(&self) -> impl Iterator<Item = (SpellingId, Evidence)> {
        let evidence: Vec<Evidence> =
            postcard::from_bytes(&self.packed_evidence).expect("it was packed in memory");
        self.candidate_spellings.iter().copied().zip(evidence)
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
        &self.mentions.all
    }
}

fn spelling_uses(mentions: &MentionLists) -> Vec<SpellingUses> {
    let mut spellings = Vec::new();
    let mut places = HashMap::default();
    for first_post in 0..mentions.ends.len() as u32 {
        for &IndexedMention { spelling, standing, .. } in mentions.of(first_post) {
            let place = *places.entry(spelling).or_insert(spellings.len());
            if place == spellings.len() {
                spellings.push(SpellingUses { spelling, uses: 0, first_post });
            }
            spellings[place].uses += u32::from(standing != Standing::PastLimit);
        }
    }
    spellings.shrink_to_fit();
    spellings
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

    /// Its mentions before any correction, in order.
    pub fn mentions(self) -> &'a [IndexedMention] {
        self.batch.mentions.of(self.place)
    }

    /// Its candidates that do not count, in order. They may overlap each other and its mentions.
    pub fn uncounted(self) -> &'a [IndexedMention] {
        self.batch.uncounted.of(self.place)
    }

    /// How much it counts toward what is rising, from 0 to 1. Copies of a post, and the posts of
    /// a very busy account, count for less.
    pub fn voice(self) -> f32 {
        self.batch.voices.get_or_init(|| voices(&self.batch.posts))[self.place as usize]
    }
}
