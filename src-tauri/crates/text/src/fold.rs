//! The form under which a word is looked up and compared.

use unicode_normalization::UnicodeNormalization;

use crate::chars::{is_apostrophe, is_invisible};

/// How much of a text's start tells it from others.
const COMPARED_LETTERS: usize = 20;

/// Lower-cases, and removes accents, styled letters (`𝐏𝐚𝐫𝐢𝐬`) and an abbreviation's last full stop.
pub fn fold(token: &str) -> String {
    let mut folded = String::with_capacity(token.len());
    fold_into(token, &mut folded);
    folded
}

/// Appends [`fold`] of `token` to `out`.
pub fn fold_into(token: &str, out: &mut String) {
    let unescaped = token.contains('&').then(|| token.replace("&amp;", "&"));
    let token = unescaped.as_deref().unwrap_or(token);
    let stem = token.strip_suffix('.').filter(|stem| stem.ends_with(char::is_alphabetic));
    let token = stem.unwrap_or(token);
    if token.is_ascii() && !token.contains('`') {
        let start = out.len();
        out.push_str(token);
        out[start..].make_ascii_lowercase();
        return;
    }
    let plain = token.chars().map(|c| if is_apostrophe(c) { '\'' } else { c });
    let letters = plain.nfkd().flat_map(char::to_lowercase);
    let kept = letters.filter(|&c| !is_accent(c) && !is_invisible(c));
    out.extend(kept.map(|c| if c == 'ς' { 'σ' } else { c }));
}

/// Only those of Latin, Greek and Cyrillic: in other scripts, marks tell words apart.
fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}')
}

/// Whether two texts may be one post's, of which one is cut or has a retweet's prefix.
pub fn starts_alike(a: &str, b: &str) -> bool {
    holds_start(a, b) || holds_start(b, a)
}

fn holds_start(text: &str, other: &str) -> bool {
    text.contains(format!("{other:.COMPARED_LETTERS$}").trim_end_matches(['…', '.']))
}
