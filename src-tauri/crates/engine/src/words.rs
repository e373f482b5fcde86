//! Tokens with what every method needs of them: their casing and their key in the pack.

use twiner_knowledge::Key;
use twiner_text::{ByteSpan, Casing, TokenKind, fold_into, tokenize};

#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub span: ByteSpan,
    pub kind: TokenKind,
    pub casing: Casing,
    /// A hashtag has the key of the word after its `#`.
    pub key: Key,
}

pub fn read_words(text: &str) -> Vec<Word> {
    let mut folded = String::with_capacity(32);
    let mut words = Vec::with_capacity(text.len() / 4);
    words.extend(tokenize(text).map(|token| {
        let typed = match token.kind {
            TokenKind::Link | TokenKind::Handle => "",
            TokenKind::Hashtag => without_hash(token.span.of(text)),
            _ => token.span.of(text),
        };
        folded.clear();
        fold_into(typed, &mut folded);
        let casing = Casing::of(typed);
        let key = Key::word(&folded);
        Word { span: token.span, kind: token.kind, casing, key }
    }));
    words
}

pub fn without_hash(typed: &str) -> &str {
    typed.trim_start_matches(['#', '＃'])
}

/// A name without a leading "the" or a possessive.
pub fn bare(spelling: &str) -> &str {
    let has_article = spelling.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("the "));
    let name = if has_article { &spelling[4..] } else { spelling };
    ["'s", "’s", "'S", "’S"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name)
}

/// A name's folded letters and digits, as its hashtag would spell it: `St. Louis` is `stlouis`.
pub fn squeezed(name: &str) -> String {
    let mut letters = String::with_capacity(name.len());
    fold_into(name, &mut letters);
    letters
        .retain(|c| !c.is_whitespace() && !matches!(c, '#' | '.' | '-' | '\'' | '_' | '&' | ','));
    letters
}

/// Where `text` spells `name` in whole words or as one hashtag, in any letter case.
pub fn find_phrase(text: &str, name: &str) -> Vec<ByteSpan> {
    let words = read_words(text);
    let wanted = read_words(name);
    let as_hashtag = Key::word(&squeezed(name));
    let is_wanted = |(word, wanted): (&Word, &Word)| {
        word.key == wanted.key && !matches!(word.kind, TokenKind::Link | TokenKind::Handle)
    };
    let found = |(at, first): (usize, &Word)| match words.get(at..at + wanted.len()) {
        Some(run @ [.., last]) if run.iter().zip(&wanted).all(is_wanted) => {
            Some(first.span.through(last.span))
        }
        _ => (first.kind == TokenKind::Hashtag && first.key == as_hashtag).then_some(first.span),
    };
    words.iter().enumerate().filter_map(found).collect()
}
