//! Every analysed post of a collection with its mentions, in compact arrays.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use foldhash::{HashMap, HashSet};
use twiner_text::{ByteSpan, EntityType, MentionTable, PostFacts, SpelledMention};

use super::Period;
use crate::entities::TypeVotes;

/// With fewer accounts, the collection is somebody's own posts and authors say nothing.
const FEWEST_AUTHORS: usize = 10;
/// An account's posts past this many in a day do not count toward what is rising.
const MOST_POSTS_OF_AUTHOR: u32 = 10;

#[derive(Debug)]
pub struct Spelling {
    pub typed: Arc<str>,
    pub votes: TypeVotes,
    pub first_post: u32,
}

/// The uses of a name that the user added, by the row of their post.
pub struct AddedName {
    pub entity_type: Option<EntityType>,
    pub uses: HashMap<u32, Vec<(ByteSpan, String)>>,
}

#[derive(Default)]
pub struct MentionIndex {
    /// In order of time, the undated last.
    pub posts: Vec<PostFacts>,
    pub spellings: Vec<Spelling>,
    /// The languages of the posts that are not in English, with their numbers of posts.
    pub foreign_languages: BTreeMap<String, u32>,
    /// For each post, where its mentions end.
    mention_ends: Vec<u32>,
    mentions: Vec<SpelledMention>,
    by_text: HashMap<Arc<str>, u32>,
    /// For each post, whether its author had already posted a lot that day.
    pub(super) is_excess: Vec<bool>,
    pub(super) has_many_authors: bool,
}

impl MentionIndex {
    /// `load` passes each batch's table to its argument, in order of their days. They hold about
    /// `posts` posts.
    pub fn new<E>(
        posts: usize,
        added: &[AddedName],
        load: impl FnOnce(&mut dyn FnMut(MentionTable)) -> Result<(), E>,
    ) -> Result<Self, E> {
        // Growing these a batch at a time would take a fifth of the loading.
        let mut index = Self {
            posts: Vec::with_capacity(posts),
            mention_ends: Vec::with_capacity(posts),
            mentions: Vec::with_capacity(3 * posts),
            ..Self::default()
        };
        index.by_text.reserve(posts / 4);
        load(&mut |table| index.append(&table, added))?;
        let mut authors = HashSet::default();
        let mut known = index.posts.iter().filter(|post| post.author != 0);
        index.has_many_authors =
            known.any(|post| authors.insert(post.author) && authors.len() >= FEWEST_AUTHORS);
        let mut counts = HashMap::<u64, u32>::default();
        for day in
            index.posts.chunk_by(|a, b| a.time.div_euclid(86_400) == b.time.div_euclid(86_400))
        {
            counts.clear();
            index.is_excess.extend(day.iter().map(|post| {
                let count = counts.entry(post.author).and_modify(|count| *count += 1).or_insert(1);
                index.has_many_authors && post.author != 0 && *count > MOST_POSTS_OF_AUTHOR
            }));
        }
        Ok(index)
    }

    fn append(&mut self, table: &MentionTable, added: &[AddedName]) {
        let mut ids = vec![None; table.spellings.len()];
        for (post, own) in table.by_post() {
            let start = self.mentions.len();
            let new = added_uses(post.row, own, added);
            for mention in
                own.iter().filter(|own| !new.iter().any(|(span, ..)| span.overlaps(own.span)))
            {
                let local = mention.spelling as usize;
                let spelling =
                    *ids[local].get_or_insert_with(|| self.intern(&table.spellings[local]));
                self.push(SpelledMention { spelling, ..*mention });
            }
            for &(span, typed, entity_type) in &new {
                let spelling = self.intern(typed);
                self.push(SpelledMention {
                    spelling,
                    span,
                    entity_type,
                    confidence: 100,
                    is_addressee: false,
                });
                self.mentions[start..].sort_by_key(|mention| mention.span);
            }
            if let Some(code) = &post.foreign {
                *self
                    .foreign_languages
                    .entry(String::from_utf8_lossy(code).trim().into())
                    .or_default() += 1;
            }
            self.posts.push(*post);
            self.mention_ends.push(self.mentions.len() as u32);
        }
    }

    fn intern(&mut self, typed: &str) -> u32 {
        self.find_spelling(typed).unwrap_or_else(|| {
            let (typed, id) = (Arc::<str>::from(typed), self.spellings.len() as u32);
            self.by_text.insert(typed.clone(), id);
            self.spellings.push(Spelling {
                typed,
                votes: TypeVotes::default(),
                first_post: self.posts.len() as u32,
            });
            id
        })
    }

    fn push(&mut self, mention: SpelledMention) {
        self.spellings[mention.spelling as usize].votes.add(mention.entity_type);
        self.mentions.push(mention);
    }

    pub fn find_spelling(&self, typed: &str) -> Option<u32> {
        self.by_text.get(typed).copied()
    }

    pub fn mentions_of(&self, post: usize) -> &[SpelledMention] {
        let start = post.checked_sub(1).map_or(0, |before| self.mention_ends[before]);
        &self.mentions[start as usize..self.mention_ends[post] as usize]
    }

    pub fn posts_in(&self, period: Period) -> Range<usize> {
        let before = |time| self.posts.partition_point(|post| post.time < time);
        before(period.start)..before(period.end.max(period.start))
    }
}

/// An added name replaces the shorter mentions inside it, and gives way to a longer one.
fn added_uses<'a>(
    row: u32,
    own: &[SpelledMention],
    added: &'a [AddedName],
) -> Vec<(ByteSpan, &'a str, Option<EntityType>)> {
    let mut new: Vec<(ByteSpan, &str, _)> = Vec::new();
    for name in added {
        for (span, typed) in name.uses.get(&row).into_iter().flatten() {
            let sticks_out = |other: ByteSpan| {
                span.overlaps(other) && (other.start < span.start || other.end > span.end)
            };
            let is_found = own.iter().any(|own| own.span == *span);
            if !is_found
                && !own
                    .iter()
                    .map(|own| own.span)
                    .chain(new.iter().map(|new| new.0))
                    .any(sticks_out)
            {
                new.retain(|(other, ..)| !span.overlaps(*other));
                new.push((*span, typed, name.entity_type));
            }
        }
    }
    new
}
