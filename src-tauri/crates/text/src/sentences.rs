//! Cuts prose into sentences. The tokenizer already knows that "St." and "U.S." end none.

use crate::{
    token::{Token, TokenKind},
    tokenizer::tokenize,
};

/// In order, and trimmed. A line's end always ends one.
pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(sentences_of_line).map(str::trim).filter(|sentence| !sentence.is_empty())
}

fn sentences_of_line(line: &str) -> impl Iterator<Item = &str> {
    let ends = tokenize(line).filter_map(|token| sentence_end(line, token));
    let mut start = 0;
    ends.chain([line.len()]).map(move |end| {
        let sentence = &line[start..end.max(start)];
        start += sentence.len();
        sentence
    })
}

/// Where the sentence ends, after any closing quotes, if `token` ends one.
fn sentence_end(line: &str, token: Token) -> Option<usize> {
    if token.kind != TokenKind::Punctuation {
        return None;
    }
    let sign = token.span.of(line);
    let after_quotes =
        line[token.span.end as usize..].trim_start_matches(['"', '”', '’', '\'', ')']);
    let is_end = sign.ends_with(['。', '！', '？'])
        || (sign.ends_with(['.', '!', '?'])
            && after_quotes.starts_with(char::is_whitespace)
            && !after_quotes.trim_start().starts_with(char::is_lowercase));
    is_end.then(|| line.len() - after_quotes.len())
}
