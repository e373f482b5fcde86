//! The words inside a hashtag.

use twiner_knowledge::{Key, Pack};
use twiner_text::fold_into;

/// Longer hashtags are sentences, and are not searched for two words.
const LONGEST_SPLIT_HASHTAG: usize = 24;
const SHORTEST_FIRST_WORD: usize = 2;

/// The folded words of `#MikeBrown` by its capitals, or the likeliest two of `#mikebrown`.
pub fn hashtag_parts(typed: &str, is_known_word: bool, pack: &Pack) -> Vec<String> {
    let parts = split_at_capitals_and_digits(typed);
    match parts.as_slice() {
        [whole] if !is_known_word && whole.len() <= LONGEST_SPLIT_HASHTAG => {
            likeliest_two_words(whole, pack).unwrap_or(parts)
        }
        _ => parts,
    }
}

/// The folded words of a hashtag without its `#`, as far as its capitals and digits show them.
pub fn split_at_capitals_and_digits(typed: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    let mut previous = None;
    for (at, letter) in typed.char_indices() {
        let starts_part = previous.is_none_or(|previous: char| {
            (previous.is_lowercase() && letter.is_uppercase())
                || previous.is_numeric() != letter.is_numeric()
        });
        if starts_part {
            parts.push(String::new());
        }
        if let Some(part) = parts.last_mut() {
            fold_into(&typed[at..at + letter.len_utf8()], part);
        }
        previous = Some(letter);
    }
    parts
}

fn likeliest_two_words(whole: &str, pack: &Pack) -> Option<Vec<String>> {
    let mut best = None;
    for (at, _) in whole.char_indices().skip(SHORTEST_FIRST_WORD) {
        let Some(left) = pack.word(Key::word(&whole[..at])) else { continue };
        let Some(right) = pack.word(Key::word(&whole[at..])) else { continue };
        let probability = left.log10_probability + right.log10_probability;
        if best.is_none_or(|(highest, _)| probability >= highest) {
            best = Some((probability, at));
        }
    }
    let (_, at) = best?;
    Some(vec![whole[..at].to_owned(), whole[at..].to_owned()])
}
