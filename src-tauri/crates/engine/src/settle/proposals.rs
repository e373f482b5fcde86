//! The phrases that a post puts forward as names. The batch is then searched for all of them.

use std::ops::Range;

use twiner_knowledge::{Key, Pack};
use twiner_text::{Casing, TokenKind};

use super::post::Post;
use crate::{
    hashtags::split_at_capitals_and_digits,
    lists::{Listed, listed},
    twiner::sticky_spans,
    words::without_hash,
};

/// A word that the tagger gives this probability is worth a second look.
const WORTH_A_LOOK: f32 = 0.03;
/// From this probability on, a word's neighbours are looked at too.
const NOTABLE: f32 = 0.15;
/// The most words in a phrase that the tagger did not take.
const LONGEST_PROPOSAL: usize = 5;
/// How many words on each side of a notable word TwiNER's segmenter sees.
const SEGMENT_REACH: usize = 2;

/// The keys of a phrase's words.
pub type Proposal = Vec<Key>;

/// The tagger's spans, its near misses, capitalised runs, TwiNER's segments and hashtags.
pub fn propose(post: &Post, pack: &Pack) -> Vec<Proposal> {
    let mut ranges: Vec<_> = post.tagged.iter().map(|tagged| tagged.words.clone()).collect();
    let mut proposals = Vec::new();
    let mut notable = Vec::new();
    for (at, word) in post.words.iter().enumerate() {
        if word.kind == TokenKind::Hashtag {
            ranges.push(at..at + 1);
            proposals.extend(spelt_out(post.typed(at)));
        }
        let is_capitalised = word.casing.has_capital() && post.is_mid_sentence(at);
        let is_worth_a_look = is_capitalised || post.chances[at] >= WORTH_A_LOOK;
        if word.kind == TokenKind::Word
            && is_worth_a_look
            && post.tagged_in(&(at..at + 1)).is_empty()
            && may_be_name(post, at)
        {
            ranges.push(at..at + 1);
            if is_capitalised || post.chances[at] >= NOTABLE {
                notable.push(at);
            }
        }
    }
    ranges.extend(capitalised_runs(post));
    ranges.extend(segments(post, &notable, pack));
    for range in ranges {
        proposals.push(post.words[range].iter().map(|word| word.key).collect());
    }
    proposals
}

/// Whether a word that the tagger did not take could be a name or one of its ends.
pub fn may_be_name(post: &Post, at: usize) -> bool {
    let word = &post.words[at];
    let is_one_letter = post.typed(at).chars().nth(1).is_none();
    match listed(word.key) {
        _ if is_one_letter => false,
        None => true,
        // "US" and "WHO" are also names, and so is "Ty".
        Some(Listed::StopWord) => word.casing == Casing::Upper && post.chances[at] >= WORTH_A_LOOK,
        Some(Listed::Slang) => post.chances[at] >= WORTH_A_LOOK,
        Some(_) => false,
    }
}

/// `#LoveIsland` puts forward "love island".
fn spelt_out(hashtag: &str) -> Option<Proposal> {
    let words = split_at_capitals_and_digits(without_hash(hashtag));
    let has_several = (2..=LONGEST_PROPOSAL).contains(&words.len());
    has_several.then(|| words.iter().map(|word| Key::word(word)).collect())
}

/// Runs of capitalised words in mid-sentence. One may hold hyphens and end in a number.
fn capitalised_runs(post: &Post) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut start = 0;
    while start < post.words.len() {
        let mut end = start + 1;
        if is_capitalised_word(post, start) && post.is_mid_sentence(start) {
            end = end_of_run(post, start);
        }
        if (2..=LONGEST_PROPOSAL).contains(&(end - start)) {
            runs.push(start..end);
        }
        start = end;
    }
    runs
}

fn end_of_run(post: &Post, start: usize) -> usize {
    let mut end = start + 1;
    while end < post.words.len() {
        let next = end + usize::from(post.is_joining_hyphen(end));
        if post.words[next].kind == TokenKind::Number {
            return next + 1;
        }
        if !is_capitalised_word(post, next) {
            break;
        }
        end = next + 1;
    }
    end
}

fn is_capitalised_word(post: &Post, at: usize) -> bool {
    let word = &post.words[at];
    word.kind == TokenKind::Word && word.casing.has_capital() && may_be_name(post, at)
}

/// TwiNER's segments of several words that hold a notable word. Segmenting whole posts would add a
/// quarter to the time of tagging.
fn segments(post: &Post, notable: &[usize], pack: &Pack) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for near in notable.chunk_by(|a, b| b - a <= SEGMENT_REACH) {
        let start = near[0].saturating_sub(SEGMENT_REACH);
        let end = post.words.len().min(near[near.len() - 1] + SEGMENT_REACH + 1);
        for span in sticky_spans(post.text, &post.words[start..end], pack) {
            let first = post.words.partition_point(|word| word.span.start < span.start);
            let range = first..post.words.partition_point(|word| word.span.start < span.end);
            if near.iter().any(|at| range.contains(at)) {
                found.push(range);
            }
        }
    }
    found
}
