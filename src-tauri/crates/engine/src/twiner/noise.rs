//! The three filters of section 4.1: slang, repeated letters and hashtags.

use twiner_text::TokenKind;

use super::terms::Term;
use crate::lists::Listed;

/// The paper drops a segment that holds any slang word. By default the segment must be nothing
/// but slang, and capitals or digits may repeat (`AAA`, `Rocky III`, `Fortune 1000`).
pub fn is_noise(segment: &[Term], text: &str, paper: bool) -> bool {
    let is_slang = |term: &Term| term.listed == Some(Listed::Slang);
    let is_stretched = |term: &Term| {
        let typed = term.word.span.of(text);
        let may_repeat = term.word.kind == TokenKind::Number
            || (typed.len() <= 4 && typed.bytes().all(|byte| byte.is_ascii_uppercase()));
        (paper || !may_repeat) && repeats_letters(typed)
    };
    let has_slang = if paper { segment.iter().any(is_slang) } else { segment.iter().all(is_slang) };
    has_slang
        || segment.iter().any(|term| term.word.kind == TokenKind::Hashtag || is_stretched(term))
}

/// A letter three times in a row (`nooo`), or a pair three times (`hahaha`).
fn repeats_letters(word: &str) -> bool {
    let mut before = ['\0'; 2];
    let mut same_as_last = 0;
    let mut same_as_second_last = 0;
    word.chars().map(|letter| letter.to_ascii_lowercase()).any(|letter| {
        same_as_last = if letter == before[1] { same_as_last + 1 } else { 0 };
        same_as_second_last = if letter == before[0] { same_as_second_last + 1 } else { 0 };
        before = [before[1], letter];
        same_as_last == 2 || same_as_second_last == 4
    })
}
