//! Words and phrases as hashes, so that no look-up builds a string.

use twiner_text::{fold, tokenize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The hash of a sequence of folded tokens. Packs and models store it, so it never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub u64);

impl Key {
    /// The key of one token, which the caller has folded.
    pub fn word(folded: &str) -> Self {
        Self(xxh3_64(folded.as_bytes()))
    }

    /// The key of this phrase with one more word at its end.
    #[must_use]
    pub fn then(self, word: Self) -> Self {
        Self(xxh3_64_with_seed(&word.0.to_le_bytes(), self.0))
    }

    /// The key of a phrase as written. Full stops are ignored: `st. louis` is `st louis`.
    pub fn phrase(text: &str) -> Option<Self> {
        tokenize(text)
            .map(|token| token.span.of(text))
            .filter(|&typed| typed != ".")
            .map(|typed| Self::word(&fold(typed)))
            .reduce(Self::then)
    }
}
