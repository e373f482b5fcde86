//! Character classes for the tokenizer and for folding.

use unicode_normalization::char::is_combining_mark;
use unicode_properties::UnicodeEmoji;

pub fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | '´' | '`' | 'ʼ')
}

/// Zero-width and direction marks, which copied text carries unseen.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

pub fn is_gap(c: char) -> bool {
    c.is_whitespace() || c.is_control() || is_invisible(c)
}

/// A letter or digit. `ℹ` and `🅰` are letters to Unicode, but emoji to people.
pub fn starts_word(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphanumeric() } else { c.is_alphanumeric() && !is_emoji(c) }
}

pub fn continues_word(c: char) -> bool {
    starts_word(c) || c == '_' || (!c.is_ascii() && is_combining_mark(c))
}

/// Invisible characters that belong inside a word: Persian and Indic joiners, the soft hyphen.
pub fn is_joiner(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200c}' | '\u{200d}')
}

/// Whether a character is an emoji. Digits, `©` and `™` are not, though Unicode lists them.
pub fn is_emoji(c: char) -> bool {
    c >= '\u{2000}' && c != '™' && c.is_emoji_char()
}

/// Scripts written without spaces: Thai, Lao, Myanmar, Khmer, kana and Han.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}'
        | '\u{3005}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}'
        | '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{323af}')
}
