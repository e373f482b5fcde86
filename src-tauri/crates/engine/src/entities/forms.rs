//! What the whole collection says of each form: its best spelling, its types and its days.

use std::cmp::Reverse;

use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use twiner_text::Casing;

use crate::index::{FormId, Index, Kind, SpellingId, TypeVotes, bare};

/// Small letters, shouting, "the" and "'s" show a name only if this many times more people write it so.
const WELL_WRITTEN_WEIGHT: u64 = 8;
/// Shorter words in capitals are often initials.
const LONGEST_INITIALS: usize = 5;
/// A hashtag this many times commoner than the plain word is shown with its `#`.
const HASHTAG_RATIO: u32 = 20;

#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// The spelling that shows it best.
    pub head: SpellingId,
    pub kind: Kind,
    pub votes: TypeVotes,
}

impl Form {
    pub fn uses(&self) -> u32 {
        self.votes.total()
    }
}

/// A form's uses in one batch.
#[derive(Clone, Copy, Default)]
struct DayUses {
    day: i32,
    uses: u32,
}

pub struct Forms {
    pub list: IndexVec<FormId, Form>,
    /// For each spelling, the time of the first post that has it.
    pub first_times: IndexVec<SpellingId, i64>,
    /// The days of the first form in order, then those of the second, and so on.
    days: Vec<DayUses>,
    day_ends: IndexVec<FormId, u32>,
}

impl Forms {
    pub fn new(index: &Index) -> Self {
        let ids = (0..index.vocabulary.form_count()).into_par_iter().map(FormId::new);
        let ((days, day_ends), (list, first_times)) = rayon::join(
            || days_by_form(index),
            || (ids.map(|id| form(index, id)).collect::<Vec<_>>(), first_times(index)),
        );
        Self { list: list.into(), first_times, days, day_ends }
    }

    /// The form that `typed` is a variant of, if any post counts it.
    pub fn find(&self, index: &Index, typed: &str) -> Option<FormId> {
        index.vocabulary.find_form(typed).filter(|&id| self.list[id].uses() > 0)
    }

    /// Whether the rarer of two forms is mostly used within a day of the other.
    pub fn share_days(&self, a: FormId, b: FormId) -> bool {
        let (rarer, commoner) =
            if self.list[a].uses() <= self.list[b].uses() { (a, b) } else { (b, a) };
        let others = self.days_of(commoner);
        let mut near_uses = 0;
        for own in self.days_of(rarer) {
            let next = others.partition_point(|other| other.day < own.day.saturating_sub(1));
            if others.get(next).is_some_and(|other| other.day <= own.day.saturating_add(1)) {
                near_uses += own.uses;
            }
        }
        2 * near_uses >= self.list[rarer].uses()
    }

    fn days_of(&self, id: FormId) -> &[DayUses] {
        let start = if id == 0 { 0 } else { self.day_ends[id - 1] };
        &self.days[start as usize..self.day_ends[id] as usize]
    }
}

fn form(index: &Index, id: FormId) -> Form {
    let mut votes = TypeVotes::default();
    for variant in index.vocabulary.variants(id) {
        votes.merge(index.votes[variant]);
    }
    let variants = index.vocabulary.variants(id);
    let head = best_spelling(variants.map(|id| (id, index.vocabulary.text(id), uses(index, id))));
    let head = head.expect("a form has a spelling");
    Form { head, kind: Kind::of(index.vocabulary.text(head)), votes }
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
            let is_stray = uses == 0 || !typed.contains(' ');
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

/// Sorts the batches' uses by form, by counting.
fn days_by_form(index: &Index) -> (Vec<DayUses>, IndexVec<FormId, u32>) {
    let vocabulary = &index.vocabulary;
    let mut cursors: IndexVec<FormId, u32> = index_vec![0; vocabulary.form_count()];
    for used in index.batches.iter().flat_map(|batch| &batch.spellings) {
        cursors[vocabulary.form(used.spelling)] += u32::from(used.uses > 0);
    }
    let mut total = 0;
    for cursor in &mut cursors {
        total += std::mem::replace(cursor, total);
    }
    let mut days = vec![DayUses::default(); total as usize];
    for batch in &index.batches {
        let day = batch.day();
        for used in batch.spellings.iter().filter(|used| used.uses > 0) {
            let cursor = &mut cursors[vocabulary.form(used.spelling)];
            days[*cursor as usize] = DayUses { day, uses: used.uses };
            *cursor += 1;
        }
    }
    (days, cursors)
}
