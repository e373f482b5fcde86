//! The phrases that a post puts forward as names. The batch is then searched for all of them.

use std::ops::Range;

use twiner_knowledge::{Key, Pack};
use twiner_text::TokenKind;

use super::{
    post::{Post, WORTH_A_LOOK},
    search::Phrases,
};
use crate::{hashtags::split_at_capitals_and_digits, twiner::sticky_spans, words::without_hash};

/// From this probability on, a word's neighbours are looked at too.
const NOTABLE: f32 = 0.15;
/// The most words in a phrase that the tagger did not take.
const LONGEST_PROPOSAL: usize = 5;
/// How many words on each side of a notable word TwiNER's segmenter sees.
const SEGMENT_REACH: usize = 2;

/// Adds the tagger's spans and the hashtags of a post.
pub fn propose_names(post: &Post, phrases: &mut Phrases) {
    for tagged in &post.tagged {
        phrases.add(keys(post, &tagged.words));
    }
    for word in post.words.iter().filter(|word| word.kind == TokenKind::Hashtag) {
        phrases.add([word.key]);
    }
}

/// Adds the tagger's near misses, capitalised runs, TwiNER's segments and the words of hashtags.
pub fn propose_others(post: &Post, pack: &Pack, phrases: &mut Phrases) {
    let mut notable = Vec::new();
    for (at, word) in post.words.iter().enumerate() {
        if word.kind == TokenKind::Hashtag {
            // `#HarbourFest` puts forward "harbour fest".
            let words = split_at_capitals_and_digits(without_hash(post.typed(at)));
            if words.len() <= LONGEST_PROPOSAL {
                phrases.add(words.iter().map(|word| Key::word(word)));
            }
        }
        let is_capitalised = word.casing.has_capital() && post.is_mid_sentence(at);
        let is_worth_a_look = is_capitalised || post.chances[at] >= WORTH_A_LOOK;
        if word.kind == TokenKind::Word
            && is_worth_a_look
            && post.tagged_in(&(at..at + 1)).is_empty()
            && post.may_be_name(at)
        {
            phrases.add([word.key]);
            if is_capitalised || post.chances[at] >= NOTABLE {
                notable.push(at);
            }
        }
    }
    for words in capitalised_runs(post).into_iter().chain(segments(post, &notable, pack)) {
        phrases.add(keys(post, &words));
    }
}

fn keys(post: &Post, words: &Range<usize>) -> impl Iterator<Item = Key> {
    post.words[words.clone()].iter().map(|word| word.key)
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
    word.kind == TokenKind::Word && word.casing.has_capital() && post.may_be_name(at)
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
