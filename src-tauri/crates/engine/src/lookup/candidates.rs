//! Step 2: groups of neighbouring proper nouns.

use twiner_text::{ByteSpan, Mention, TokenKind};

use super::{normalise::Normalised, pos};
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

/// Gives each candidate that overlaps some of the entity tagger's `names` their edges instead.
pub fn with_edges_of(names: &[Mention], text: &str, candidates: Vec<Candidate>) -> Vec<Candidate> {
    let mut corrected = Vec::new();
    for candidate in candidates {
        let from = names.partition_point(|name| name.span.end <= candidate.span.start);
        let overlapping =
            names[from..].iter().take_while(|name| name.span.overlaps(candidate.span));
        let before = corrected.len();
        corrected.extend(overlapping.map(|name| Candidate {
            span: name.span,
            phrase: format!("{:.LONGEST_BYTES$}", phrase(name.span.of(text))),
        }));
        corrected.extend((corrected.len() == before).then_some(candidate));
    }
    corrected.dedup_by_key(|candidate| candidate.span);
    corrected
}

fn phrase(typed: &str) -> String {
    typed.split_whitespace().map(without_hash).collect::<Vec<_>>().join(" ")
}
