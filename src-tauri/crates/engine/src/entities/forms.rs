//! What the whole collection says of each form: its best spelling and its types.

use std::cmp::Reverse;

use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use twiner_text::Casing;

use crate::index::{FormId, Index, Kind, SpellingId, TypeVotes, bare};

/// Small letters, shouting, "the" and "'s" show a name only if this many times more people write it so.
const WELL_WRITTEN_WEIGHT: u64 = 8;
/// Shorter words in capitals are often initials.
const LONGEST_INITIALS: usize = 5;
/// A word with fewer uses is a hashtag that lost its `#`, if that is this many times commoner.
const FEWEST_WRITTEN_USES: u32 = 3;
const HASHTAG_RATIO: u32 = 20;

#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// The spelling that shows it best.
    pub head: SpellingId,
    pub kind: Kind,
    pub votes: TypeVotes,
    /// The uses that are no hashtag.
    pub written_uses: u32,
}

impl Form {
    pub fn uses(&self) -> u32 {
        self.votes.total()
    }
}

pub struct Forms {
    pub list: IndexVec<FormId, Form>,
    /// For each spelling, the time of the first post that has it.
    pub first_times: IndexVec<SpellingId, i64>,
}

impl Forms {
    pub fn new(index: &Index) -> Self {
        let ids = (0..index.vocabulary.form_count()).into_par_iter().map(FormId::new);
        let (list, first_times) = rayon::join(
            || ids.map(|id| form(index, id)).collect::<Vec<_>>(),
            || first_times(index),
        );
        Self { list: list.into(), first_times }
    }

    /// The form that `typed` is a variant of, if any post counts it.
    pub fn find(&self, index: &Index, typed: &str) -> Option<FormId> {
        index.vocabulary.find_form(typed).filter(|&id| self.list[id].uses() > 0)
    }
}

fn form(index: &Index, id: FormId) -> Form {
    let mut votes = TypeVotes::default();
    let mut written_uses = 0;
    for variant in index.vocabulary.variants(id) {
        votes.merge(index.votes[variant]);
        if !index.vocabulary.text(variant).starts_with('#') {
            written_uses += uses(index, variant);
        }
    }
    let variants = index.vocabulary.variants(id);
    let head = best_spelling(variants.map(|id| (id, index.vocabulary.text(id), uses(index, id))));
    let head = head.expect("a form has a spelling");
    Form { head, kind: Kind::of(index.vocabulary.text(head)), votes, written_uses }
}

fn uses(index: &Index, spelling: SpellingId) -> u32 {
    index.votes[spelling].total()
}

/// The spelling that shows a name best, among some with their texts and uses.
pub fn best_spelling<'a>(
    spellings: impl Iterator<Item = (SpellingId, &'a str, u32)>,
) -> Option<SpellingId> {
    let mut best_written = None;
    let mut best_hashtag = None;
    for (id, typed, uses) in spellings {
        let best = if typed.starts_with('#') { &mut best_hashtag } else { &mut best_written };
        *best = Some((u64::from(uses) * weight(typed), Reverse(typed), uses, id)).max(*best);
    }
    match (best_written, best_hashtag) {
        (Some((_, Reverse(typed), uses, written)), Some((.., hashtag_uses, hashtag))) => {
            let is_stray = uses == 0 || (uses < FEWEST_WRITTEN_USES && !typed.contains(' '));
            Some(if is_stray && hashtag_uses > HASHTAG_RATIO * uses { hashtag } else { written })
        }
        (written, hashtag) => written.or(hashtag).map(|(.., id)| id),
    }
}

fn weight(typed: &str) -> u64 {
    let casing = Casing::of(typed);
    let is_shouted = casing == Casing::Upper && typed.len() > LONGEST_INITIALS;
    let has_extras = !typed.starts_with("The ") && bare(typed) != typed;
    if casing == Casing::Lower || is_shouted || has_extras { 1 } else { WELL_WRITTEN_WEIGHT }
}

fn first_times(index: &Index) -> IndexVec<SpellingId, i64> {
    let mut times = index_vec![i64::MAX; index.vocabulary.spelling_count()];
    for batch in &index.batches {
        for used in &batch.spellings {
            let time = &mut times[used.spelling];
            if *time == i64::MAX {
                *time = batch.posts[used.first_post as usize].time;
            }
        }
    }
    times
}
