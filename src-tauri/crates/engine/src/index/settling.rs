//! Judges the candidates of a whole collection, from the totals of their evidence.

use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use twiner_text::Evidence;

use super::vocabulary::{FormId, SpellingId, Vocabulary};
use crate::settle::{Judge, Setting, Verdict, Witness};

/// For each spelling, which of its uses count.
pub type Verdicts = IndexVec<SpellingId, Verdict>;

/// For each spelling, its evidence summed over the batches.
pub type Totals = IndexVec<SpellingId, Evidence>;

/// What a collection of `posts` posts is like.
pub fn setting(vocabulary: &Vocabulary, totals: &Totals, posts: usize) -> Setting {
    let tagged = totals.iter_enumerated().filter(|(_, evidence)| evidence.tagged > 0);
    Setting::of(
        tagged.map(|(id, evidence)| Witness { typed: vocabulary.text(id), evidence }),
        posts,
    )
}

/// The spellings of a form, in the vocabulary's order, with their evidence.
pub fn witnesses<'a>(
    form: FormId,
    vocabulary: &'a Vocabulary,
    totals: &'a Totals,
) -> Vec<Witness<'a>> {
    let variants = vocabulary.variants(form);
    variants.map(|id| Witness { typed: vocabulary.text(id), evidence: &totals[id] }).collect()
}

/// Judges every form that has enough evidence.
pub fn judge_forms(
    vocabulary: &Vocabulary,
    totals: &Totals,
    setting: Setting,
    judge: &Judge,
) -> Verdicts {
    let forms = (0..vocabulary.form_count()).into_par_iter().map(FormId::new);
    let judged: Vec<_> =
        forms.flat_map_iter(|form| judge_form(form, vocabulary, totals, setting, judge)).collect();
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
    setting: Setting,
    judge: &Judge,
) -> Vec<(SpellingId, Verdict)> {
    if !Judge::can_judge(&vocabulary.variants(form).map(|id| &totals[id]).sum()) {
        return Vec::new();
    }
    let witnesses = witnesses(form, vocabulary, totals);
    vocabulary.variants(form).zip(judge.verdicts(&witnesses, setting)).collect()
}
