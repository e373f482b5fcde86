//! Step 2: groups of neighbouring proper nouns.

use twiner_knowledge::Pack;
use twiner_text::{ByteSpan, Mention, TokenKind};

use super::{
    normalise::{Normalised, holder},
    pos,
};
use crate::words::{Word, read_words, without_hash};

/// No name is longer, and nor may a query be.
const LONGEST_BYTES: usize = 120;
const PROPER_NOUN_TAGS: &[u8] = b"^ZM";

#[derive(Clone, Debug)]
pub struct Candidate {
    /// In the original text.
    pub span: ByteSpan,
    pub phrase: String,
}

pub fn candidates(post: &Normalised, pack: &Pack) -> Vec<Candidate> {
    let text = &post.text;
    let words = pos::joined(text, &read_words(text));
    let mut nouns = Vec::new();
    for (word, tag) in words.iter().zip(pos::tag(text, &words, pack)) {
        let is_word = matches!(word.kind, TokenKind::Word | TokenKind::Number | TokenKind::Hashtag);
        if is_word && PROPER_NOUN_TAGS.contains(&tag) {
            nouns.push(without_possessive(word, text));
        }
    }
    let mut found = Vec::new();
    for group in nouns.chunk_by(|&noun, &next| are_neighbours(noun, next, text)) {
        let span = group[0].through(group[group.len() - 1]);
        if let Some(origin) = post.origin(span) {
            found.push(Candidate { span: origin, phrase: phrase(span.of(text)) });
        }
    }
    found.dedup_by(|next, kept| next.span.overlaps(kept.span));
    found.retain(|candidate| (1..=LONGEST_BYTES).contains(&candidate.phrase.len()));
    found
}

fn without_possessive(word: &Word, text: &str) -> ByteSpan {
    let parts = read_words(word.span.of(text));
    match parts.iter().rfind(|part| part.kind != TokenKind::Possessive) {
        Some(last) => ByteSpan { end: word.span.start + last.span.end, ..word.span },
        None => word.span,
    }
}

fn are_neighbours(noun: ByteSpan, next: ByteSpan, text: &str) -> bool {
    text[noun.end as usize..next.start as usize].chars().all(|c| c == ' ' || c == '\u{a0}')
}

/// The entity tagger's `names`, and the candidates that overlap none of them. That tagger knows a
/// name's edges better, and finds those in lower case that are not taken for proper nouns.
pub fn with_names(
    names: &[Mention],
    post: &Normalised,
    mut candidates: Vec<Candidate>,
) -> Vec<Candidate> {
    candidates.retain(|candidate| holder(names, candidate.span).is_none());
    candidates.extend(names.iter().map(|name| Candidate {
        span: name.span,
        phrase: format!("{:.LONGEST_BYTES$}", phrase(post.rewritten(name.span))),
    }));
    candidates.sort_by_key(|candidate| candidate.span);
    candidates
}

fn phrase(typed: &str) -> String {
    typed.split_whitespace().map(without_hash).collect::<Vec<_>>().join(" ")
}
