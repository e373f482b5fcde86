//! Judges the candidates of a whole collection, from the totals of their evidence.

use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use twiner_text::Evidence;

use super::vocabulary::{FormId, SpellingId, Vocabulary};
use crate::settle::{Judge, Verdict, Witness};

/// For each spelling, which of its uses count.
pub type Verdicts = IndexVec<SpellingId, Verdict>;

/// For each spelling, its evidence summed over the batches.
pub type Totals = IndexVec<SpellingId, Evidence>;

/// The verdicts in a collection of `posts` posts.
pub fn judge_forms(
    vocabulary: &Vocabulary,
    totals: &Totals,
    posts: usize,
    judge: &Judge,
) -> Verdicts {
    let forms = (0..vocabulary.form_count()).into_par_iter().map(FormId::new);
    let judged: Vec<_> =
        forms.flat_map_iter(|form| judge_form(form, vocabulary, totals, posts, judge)).collect();
    let mut verdicts = index_vec![Verdict::AS_TAGGED; vocabulary.spelling_count()];
    for (spelling, verdict) in judged {
        verdicts[spelling] = verdict;
    }
    verdicts
}

/// Nothing for a form that is left to the tagger, as most are.
fn judge_form(
    form: FormId,
    vocabulary: &Vocabulary,
    totals: &Totals,
    posts: usize,
    judge: &Judge,
) -> Vec<(SpellingId, Verdict)> {
    if !Judge::can_judge(&vocabulary.variants(form).map(|id| &totals[id]).sum()) {
        return Vec::new();
    }
    let witnesses: Vec<_> = vocabulary
        .variants(form)
        .map(|id| Witness { typed: vocabulary.text(id), evidence: &totals[id] })
        .collect();
    vocabulary.variants(form).zip(judge.verdicts(&witnesses, posts)).collect()
}
