//! What the tokenizer gives.

use crate::span::ByteSpan;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TokenKind {
    Word,
    Number,
    /// The `'s` split from a word, whether it means "of" or "is".
    Possessive,
    Hashtag,
    Cashtag,
    Handle,
    /// A web or mail address.
    Link,
    /// An emoji sequence, or an emoticon such as `:-)`.
    Emoji,
    Punctuation,
}

/// A word, a sign, or anything else that a text is split into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub span: ByteSpan,
    pub kind: TokenKind,
}

/// How a word uses capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Casing {
    /// Digits, or a script without capitals.
    Caseless,
    Lower,
    /// `Paris`, `I`.
    Title,
    /// `NATO`.
    Upper,
    /// `iPhone`, `McCain`.
    Mixed,
}

impl Casing {
    /// Only letters count.
    pub fn of(word: &str) -> Self {
        let mut upper = 0;
        let mut lower = 0;
        let mut starts_upper = false;
        for letter in word.chars() {
            if letter.is_uppercase() {
                starts_upper |= upper + lower == 0;
                upper += 1;
            } else if letter.is_lowercase() {
                lower += 1;
            }
        }
        match (upper, lower) {
            (0, 0) => Self::Caseless,
            (0, _) => Self::Lower,
            (1, _) if starts_upper => Self::Title,
            (_, 0) => Self::Upper,
            _ => Self::Mixed,
        }
    }

    /// Whether any letter is a capital.
    pub fn has_capital(self) -> bool {
        matches!(self, Self::Title | Self::Upper | Self::Mixed)
    }
}
