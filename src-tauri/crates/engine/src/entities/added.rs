//! The mentions of names that the user added. They lie over the stored ones, and have no say in
//! the automatic merges, so adding a name regroups no other.

use std::sync::Arc;

use foldhash::HashMap;
use twiner_text::{ByteSpan, PostRow, Standing};

use super::correction::{Correction, RecordedCorrection};
use crate::index::{Index, IndexedMention, IndexedPost, SpellingId, Vocabulary};

/// For each post that has an added name, where it has it and how it spells it there.
pub type AddedUses = HashMap<PostRow, Vec<(ByteSpan, String)>>;

pub struct AddedMentions {
    /// The index's own, with any spellings that only added names have.
    pub vocabulary: Arc<Vocabulary>,
    /// All the mentions of each post that gained any.
    by_post: HashMap<PostRow, Vec<IndexedMention>>,
    /// How many mentions each spelling gained, or lost to a longer added name.
    pub gains: HashMap<SpellingId, i32>,
    pub first_times: HashMap<SpellingId, i64>,
}

impl AddedMentions {
    /// `uses` has the uses of each name that `corrections` add.
    pub fn new(
        index: &Index,
        corrections: &[RecordedCorrection],
        uses: &HashMap<String, Arc<AddedUses>>,
    ) -> Self {
        let mut added = Self {
            vocabulary: index.vocabulary.clone(),
            by_post: HashMap::default(),
            gains: HashMap::default(),
            first_times: HashMap::default(),
        };
        let mut wanted = HashMap::<PostRow, Vec<(ByteSpan, &str)>>::default();
        for recorded in corrections {
            let Correction::Add { name, .. } = &recorded.correction else { continue };
            for (row, spans) in uses.get(name).into_iter().flat_map(|uses| uses.iter()) {
                let reached = spans.iter().filter(|(_, typed)| recorded.reaches(typed));
                let reached = reached.map(|(span, typed)| (*span, typed.as_str()));
                wanted.entry(*row).or_default().extend(reached);
            }
        }
        if wanted.is_empty() {
            return added;
        }
        for post in index.batches.iter().flat_map(|batch| batch.all_posts()) {
            for &(span, typed) in wanted.get(&post.facts().row).into_iter().flatten() {
                added.add(post, span, typed);
            }
        }
        added
    }

    /// A post's mentions, in order.
    pub fn mentions_of<'a>(&'a self, post: IndexedPost<'a>) -> &'a [IndexedMention] {
        if self.by_post.is_empty() {
            return post.mentions();
        }
        self.by_post.get(&post.facts().row).map_or(post.mentions(), Vec::as_slice)
    }

    /// An added name replaces the shorter mentions inside it, and gives way to any other.
    fn add(&mut self, post: IndexedPost, span: ByteSpan, typed: &str) {
        let mut mentions = self.mentions_of(post).to_vec();
        let replaced: Vec<_> = mentions.extract_if(.., |own| own.span.overlaps(span)).collect();
        let replaced = replaced.iter().filter(|own| own.standing != Standing::PastLimit);
        if !replaced.clone().all(|own| span.surrounds(own.span)) {
            return;
        }
        for own in replaced {
            *self.gains.entry(own.spelling).or_default() -= 1;
        }
        let spelling = self
            .vocabulary
            .find(typed)
            .unwrap_or_else(|| Arc::make_mut(&mut self.vocabulary).add_all(&[typed])[0]);
        *self.gains.entry(spelling).or_default() += 1;
        self.first_times.entry(spelling).or_insert(post.facts().time);
        mentions.push(IndexedMention {
            spelling,
            span,
            entity_type: None,
            confidence: 100,
            standing: Standing::Found,
        });
        mentions.sort_by_key(|mention| mention.span);
        self.by_post.insert(post.facts().row, mentions);
    }
}
