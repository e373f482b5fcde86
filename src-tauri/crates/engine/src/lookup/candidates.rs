//! Step 2: groups of neighbouring proper nouns.

use twiner_text::{ByteSpan, Mention, TokenKind};

use super::{
    normalise::{Normalised, holder},
    pos,
};
use crate::words::{Word, read_words, without_hash};

/// No name is longer, and nor may a query be.
const LONGEST_BYTES: usize = 120;

#[derive(Clone, Debug)]
pub struct Candidate {
    /// In the original text.
    pub span: ByteSpan,
    pub phrase: String,
}

pub fn candidates(post: &Normalised) -> Vec<Candidate> {
    let text = &post.text;
    let words = pos::joined(text, &read_words(text));
    let is_proper = |(word, tag): &(&Word, u8)| {
        b"^ZM".contains(tag)
            && matches!(word.kind, TokenKind::Word | TokenKind::Number | TokenKind::Hashtag)
    };
    let bare = |word: &Word| {
        read_words(word.span.of(text))
            .iter()
            .rfind(|part| part.kind != TokenKind::Possessive)
            .map_or(word.span.end, |last| word.span.start + last.span.end)
    };
    let nouns: Vec<_> = words
        .iter()
        .zip(pos::tag(text, &words))
        .filter(is_proper)
        .map(|(word, _)| ByteSpan { end: bare(word), ..word.span })
        .collect();
    let are_neighbours = |a: &ByteSpan, b: &ByteSpan| {
        text[a.end as usize..b.start as usize].chars().all(|c| c == ' ' || c == '\u{a0}')
    };
    let candidate = |group: &[ByteSpan]| {
        let span = group[0].through(group[group.len() - 1]);
        Some(Candidate { span: post.origin(span)?, phrase: phrase(span.of(text)) })
    };
    let mut found: Vec<_> = nouns.chunk_by(are_neighbours).filter_map(candidate).collect();
    found.dedup_by(|next, kept| next.span.overlaps(kept.span));
    found.retain(|candidate| (1..=LONGEST_BYTES).contains(&candidate.phrase.len()));
    found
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
