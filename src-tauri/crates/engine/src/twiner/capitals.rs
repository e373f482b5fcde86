//! What the default settings add to the paper: the evidence of capital letters.

use std::ops::Range;

use twiner_text::{Casing, TokenKind};

use super::{phrases::capitalised_share, terms::Term};
use crate::lists::Listed;

/// In a post with a higher share of capitalised words, a capital says nothing.
const MOST_CAPITALISED: f64 = 0.7;
const UNKNOWN_WORD: f64 = 0.5;
const NOT_A_TITLE: f64 = 0.7;
const TWO_LETTERS: f32 = 0.7;

/// Whether a post has capitals, and lower-case words for them to stand out from.
pub fn is_normally_cased(terms: &[Term]) -> bool {
    let cased = terms
        .iter()
        .filter(|term| term.word.kind == TokenKind::Word && term.word.casing != Casing::Caseless);
    let capitalised = cased.clone().filter(|term| term.word.casing.has_capital()).count();
    capitalised > 0 && capitalised as f64 <= MOST_CAPITALISED * cased.count() as f64
}

pub fn is_capitalised(segment: &[Term]) -> bool {
    let has_capital = |term: &Term| term.word.casing.has_capital();
    let may_lack_one = |term: &Term| term.is_glue || term.word.casing == Casing::Caseless;
    segment.iter().any(has_capital)
        && segment.iter().all(|term| has_capital(term) || may_lack_one(term))
}

/// Joins neighbouring capitalised segments, such as the two words of a name new to Wikipedia.
pub fn join_capitalised(split: &mut Vec<Range<usize>>, terms: &[Term], longest: usize) {
    let is_name_part = |range: &Range<usize>| {
        let segment = &terms[range.clone()];
        let is_listed =
            matches!(segment, [term] if term.listed.is_some_and(|list| list != Listed::Prefix));
        let is_opening_word = segment[0].starts_sentence && capitalised_share(segment, 1.0) < 0.5;
        is_capitalised(segment) && !is_listed && !is_opening_word
    };
    split.dedup_by(|next, joined| {
        let joins = !terms[next.start].follows_boundary
            && next.end - joined.start <= longest
            && is_name_part(joined)
            && is_name_part(next);
        if joins {
            joined.end = next.end;
        }
        joins
    });
}

/// What a segment's words say about its being a name, before the batch is read.
#[derive(Clone, Copy, Debug)]
pub struct Prior {
    share: f32,
    /// How many uses in the batch weigh as much as the share.
    uses: f32,
    ceiling: f32,
}

impl Prior {
    pub fn of(segment: &[Term], text: &str, is_title: bool) -> Self {
        let ceiling = match segment {
            _ if segment.iter().all(|term| is_never_a_name(term, text)) => 0.0,
            [term] if term.word.span.of(text).len() == 2 => TWO_LETTERS,
            _ => 1.0,
        };
        let share = capitalised_share(segment, UNKNOWN_WORD);
        Self {
            share: (if is_title { share } else { share * NOT_A_TITLE }) as f32,
            // One capitalised use is enough for a title made of common words ("Breaking Dawn").
            uses: if is_title && segment.len() > 1 { 1.0 } else { 2.0 },
            ceiling,
        }
    }

    /// The probability of a name, given how many of its telling uses were capitalised.
    pub fn update(self, capitalised: u32, uses: u32) -> f32 {
        self.ceiling * (capitalised as f32 + self.uses * self.share) / (uses as f32 + self.uses)
    }
}

/// A listed word, a single letter, or a number with or without a unit ("8pm", "3D").
fn is_never_a_name(term: &Term, text: &str) -> bool {
    let typed = term.word.span.of(text);
    let letters = typed.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    term.is_glue
        || term.word.casing == Casing::Caseless
        || term.listed.is_some_and(|list| list != Listed::StopWord)
        || letters <= if letters < typed.len() { 2 } else { 1 }
}
