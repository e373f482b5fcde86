//! Scoring an adapted tagger fairly on the very posts that it learnt from.

use std::mem::take;

use foldhash::HashSet;
use twiner_knowledge::Key;
use twiner_text::Mention;

use super::labelled::LabelledPost;
use crate::{
    hybrid::{Tagger, learn},
    monitor::{Cancelled, Monitor, Uncounted},
};

/// How many parts a lesson is cut into.
pub const FOLDS: u64 = 5;

/// For each of `texts` that is in `lesson`, its position and what a tagger finds in it that learnt
/// from the other folds only. All of `texts` are the batch. Advances `monitor` by one a fold.
pub fn cross_validate(
    base: &Tagger,
    lesson: &[LabelledPost],
    texts: &[&str],
    monitor: &dyn Monitor,
) -> Result<Vec<(usize, Vec<Mention>)>, Cancelled> {
    let learnt: HashSet<_> = lesson.iter().map(|post| post.text.as_str()).collect();
    let mut answers = Vec::new();
    for fold in 0..FOLDS {
        let held_out: Vec<_> = (0..texts.len())
            .filter(|&position| {
                learnt.contains(texts[position]) && fold_of(texts[position]) == fold
            })
            .collect();
        if !held_out.is_empty() {
            let others: Vec<_> =
                lesson.iter().filter(|post| fold_of(&post.text) != fold).cloned().collect();
            let tagger = learn(base, &others, &Uncounted(monitor))?;
            let mut mentions = tagger.tag(texts, &Uncounted(monitor))?;
            for position in held_out {
                answers.push((position, take(&mut mentions[position])));
            }
        }
        monitor.advance(1)?;
    }
    Ok(answers)
}

/// Copies of a text are in one fold.
fn fold_of(text: &str) -> u64 {
    Key::word(text).0 % FOLDS
}
