//! What the global context says about each run of a post's terms.

use std::ops::Range;

use twiner_knowledge::Key;

use super::{GlobalContext, Settings, stickiness::stickiness, terms::Term};

/// The capitalised share that Qcap assumes of an unknown word in a title.
const UNKNOWN_TITLE_WORD: f64 = 0.8;
/// A title has at least a tenth of its rarest word's probability.
const TITLE_FLOOR_LOG10: f64 = -1.0;

#[derive(Clone, Copy, Debug)]
pub struct Phrase {
    pub key: Key,
    pub log10_probability: f64,
    pub is_title: bool,
    pub q: f64,
}

/// Every run of up to `segment_length` terms that crosses no boundary.
pub struct Phrases<'a> {
    terms: &'a [Term],
    settings: &'a Settings,
    /// By start, then by length.
    table: Vec<Option<Phrase>>,
}

impl<'a> Phrases<'a> {
    pub fn new(terms: &'a [Term], settings: &'a Settings, context: &impl GlobalContext) -> Self {
        let longest = usize::from(settings.segment_length);
        let mut table = vec![None; terms.len() * longest];
        for (start, row) in table.chunks_mut(longest).enumerate() {
            let mut shorter: Option<Phrase> = None;
            for (end, slot) in (start..terms.len()).zip(row) {
                let run = &terms[start..=end];
                let last = &terms[end];
                if shorter.is_some() && last.follows_boundary {
                    break;
                }
                let key = shorter.map_or(last.word.key, |shorter| shorter.key.then(last.word.key));
                // A phrase that starts or ends with glue is never a segment, only part of one.
                let is_title = !run[0].is_glue && !last.is_glue && context.is_title(key);
                let unseen = |shorter: Phrase| shorter.log10_probability + last.log10_probability();
                let mut log10_probability = shorter.map_or(last.log10_probability(), |shorter| {
                    context.ngram(key).unwrap_or_else(|| unseen(shorter))
                });
                if is_title && !settings.paper {
                    let rarest = run.iter().map(Term::log10_probability).fold(0.0, f64::min);
                    log10_probability = log10_probability.max(rarest + TITLE_FLOOR_LOG10);
                }
                let q = wikipedia_prior(key, run, is_title, settings, context);
                shorter = Some(Phrase { key, log10_probability, is_title, q });
                *slot = shorter;
            }
        }
        Self { terms, settings, table }
    }

    pub fn get(&self, range: Range<usize>) -> Option<&Phrase> {
        let longest = usize::from(self.settings.segment_length);
        self.table[range.start * longest..][..longest].get(range.len() - 1)?.as_ref()
    }

    /// `None` if these terms may not be one segment. Glue on its own counts for nothing.
    pub fn stickiness(&self, range: Range<usize>) -> Option<f64> {
        let phrase = self.get(range.clone())?;
        if !phrase.is_title && self.terms[range.clone()].iter().any(|term| term.is_glue) {
            return (range.len() == 1).then_some(0.0);
        }
        let of = |part| self.get(part).map_or(0.0, |part| part.log10_probability);
        let split = |at| of(range.start..range.start + at) + of(range.start + at..range.end);
        Some(stickiness(self.settings, range.len(), phrase.log10_probability, phrase.q, split))
    }
}

/// Q(s) under `paper` where the context has it. Otherwise Qcap: 0 unless the phrase is a title,
/// and then how often its words are capitalised.
fn wikipedia_prior(
    key: Key,
    run: &[Term],
    is_title: bool,
    settings: &Settings,
    context: &impl GlobalContext,
) -> f64 {
    match settings.paper.then(|| context.anchor_probability(key)).flatten() {
        Some(q) => q,
        None if is_title => capitalised_share(run, UNKNOWN_TITLE_WORD),
        None => 0.0,
    }
}

/// The mean, over the words that are not glue, of the share of their uses that have a capital.
pub fn capitalised_share(run: &[Term], unknown: f64) -> f64 {
    let words = run.iter().filter(|term| !term.is_glue);
    let shares = words.clone().map(|term| term.stats.map_or(unknown, |stats| stats.capitalised));
    shares.sum::<f64>() / words.count().max(1) as f64
}
