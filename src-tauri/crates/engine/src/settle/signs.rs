//! What the words beside one use of a phrase tell about it.

use std::{ops::Range, sync::LazyLock};

use foldhash::HashMap;
use twiner_knowledge::Key;
use twiner_text::{Evidence, Support, TokenKind};

use super::{post::Post, search::Use};
use crate::lists::listed;

#[derive(Clone, Copy, PartialEq)]
enum Cue {
    The,
    Determiner,
    Verb,
}

/// The evidence of one use in a context that is new to its batch.
pub fn evidence_of(post: &Post, found: &Use) -> Evidence {
    let words = &found.words;
    let before = words.start.checked_sub(1).and_then(|at| cue(post, at));
    let is_possessive =
        post.words.get(words.end).is_some_and(|word| word.kind == TokenKind::Possessive);
    Evidence {
        contexts: 1,
        tagged: found.support.is_tagged().into(),
        nearly_tagged: (found.support.is_tagged() || found.support == Support::Possible).into(),
        mid_sentence: is_mid_sentence(post, words).into(),
        after_the: (before == Some(Cue::The)).into(),
        after_determiner: (before == Some(Cue::Determiner)).into(),
        as_subject: (is_possessive || cue(post, words.end) == Some(Cue::Verb)).into(),
        joined: is_joined(post, words).into(),
        ..Evidence::default()
    }
}

/// Whether a use inside a longer tagged name is its beginning, as "Casa" is of "Casa Blanca".
pub fn starts_name(post: &Post, found: &Use) -> bool {
    post.tagged_in(&found.words).first().is_some_and(|name| name.words.start == found.words.start)
}

/// The words on both sides, as one number.
pub fn context(post: &Post, words: &Range<usize>) -> u64 {
    let before = words.start.checked_sub(1).map_or(0, |at| post.words[at].key.0);
    let after = post.words.get(words.end).map_or(0, |word| word.key.0);
    before ^ after.rotate_left(1)
}

fn cue(post: &Post, at: usize) -> Option<Cue> {
    static CUES: LazyLock<HashMap<Key, Cue>> = LazyLock::new(|| {
        let lists = [
            (Cue::The, "the"),
            (Cue::Determiner, "a an my your our their his her its this these some any every no"),
            (Cue::Verb, "is was has had does did can will would said says just"),
        ];
        let mut cues = HashMap::default();
        for (cue, words) in lists {
            cues.extend(words.split(' ').map(|word| (Key::word(word), cue)));
        }
        cues
    });
    CUES.get(&post.words.get(at)?.key).copied()
}

fn is_mid_sentence(post: &Post, words: &Range<usize>) -> bool {
    if post.words[words.start].kind != TokenKind::Hashtag {
        return post.is_mid_sentence(words.start);
    }
    let after = post.words.get(words.end);
    after.is_some_and(|word| matches!(word.kind, TokenKind::Word | TokenKind::Possessive))
}

fn is_joined(post: &Post, words: &Range<usize>) -> bool {
    let joins_before = words.start.checked_sub(1).is_some_and(|before| joins(post, before));
    joins_before || (words.end < post.words.len() && joins(post, words.end))
}

fn joins(post: &Post, at: usize) -> bool {
    let word = &post.words[at];
    let is_capitalised = word.kind == TokenKind::Word && word.casing.has_capital();
    (is_capitalised && post.is_mid_sentence(at) && listed(word.key).is_none())
        || post.is_joining_hyphen(at)
}
