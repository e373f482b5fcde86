//! Cuts prose into sentences. The tokenizer already knows that "St." and "U.S." end none.

use crate::{TokenKind, tokenize};

pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| {
        let stops = tokenize(line).filter(|token| token.kind == TokenKind::Punctuation);
        let ends = stops.filter_map(|token| {
            let (sign, rest) = (token.span.of(line), &line[token.span.end as usize..]);
            let after_quotes = rest.trim_start_matches(['"', '”', '’', '\'', ')']);
            let is_end = sign.ends_with(['。', '！', '？'])
                || (sign.ends_with(['.', '!', '?'])
                    && after_quotes.starts_with(char::is_whitespace)
                    && !after_quotes.trim_start().starts_with(char::is_lowercase));
            is_end.then(|| line.len() - after_quotes.len())
        });
        let parts = ends.chain([line.len()]).scan(0, |start, end| {
            let end = end.max(*start);
            Some(line[std::mem::replace(start, end)..end].trim())
        });
        parts.filter(|sentence| !sentence.is_empty())
    })
}
