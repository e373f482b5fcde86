//! What is known of a phrase before any post is read.

use std::sync::LazyLock;

use foldhash::HashSet;
use twiner_knowledge::{Key, Known, Pack, WordStats};
use twiner_text::{TokenKind, fold};

use super::input::{Input, down, free, up};
use crate::{
    hashtags::hashtag_parts,
    lists::{Listed, listed},
    words::{read_words, without_hash},
};

/// The log10 probability of a word that the pack lacks.
const UNSEEN_WORD: f32 = -9.0;
/// The least log10 probability of a common word, and the most that it is capitalised.
const COMMON_WORD: f64 = -5.3;
const MOSTLY_CAPITALISED: f64 = 0.8;
/// Popularities are divided by this, to bring them near 1.
const WELL_KNOWN: f32 = 15.0;

/// The words of a phrase, as the pack knows them.
pub struct Entry<'a> {
    pack: &'a Pack,
    /// The keys of its words, without signs. A hashtag is split into words.
    words: Vec<Key>,
    stats: Vec<Option<WordStats>>,
    key: Key,
    folded: String,
    known: Option<Known>,
    letters: usize,
    has_digit: bool,
    has_sign: bool,
}

impl<'a> Entry<'a> {
    pub fn of(spelling: &str, pack: &'a Pack) -> Self {
        let tokens = read_words(spelling);
        let mut keys: Vec<_> = tokens.iter().map(|token| token.key).collect();
        let mut words = Vec::new();
        if let [only] = tokens.as_slice()
            && only.kind == TokenKind::Hashtag
            && pack.word(only.key).is_none()
        {
            let parts = hashtag_parts(without_hash(spelling), false, pack);
            keys = parts.iter().map(|part| Key::word(part)).collect();
            words.clone_from(&keys);
        } else {
            let signs = [TokenKind::Punctuation, TokenKind::Possessive];
            let unsigned = tokens.iter().filter(|token| !signs.contains(&token.kind));
            words.extend(unsigned.map(|token| token.key));
        }
        Self {
            pack,
            folded: fold(without_hash(spelling)),
            stats: words.iter().map(|&word| pack.word(word)).collect(),
            has_sign: words.len() < keys.len(),
            key: keys.into_iter().reduce(Key::then).unwrap_or(Key(0)),
            words,
            known: Known::find(spelling),
            letters: spelling.chars().filter(|letter| letter.is_alphanumeric()).count(),
            has_digit: spelling.contains(|letter: char| letter.is_ascii_digit()),
        }
    }

    /// Whether it is one word that English often uses in lower case.
    pub fn is_common_word(&self) -> bool {
        let [Some(word)] = self.stats[..] else { return false };
        word.capitalised < MOSTLY_CAPITALISED && word.log10_probability > COMMON_WORD
    }

    /// Whether it is capitalised for another reason than being a name.
    pub fn is_never_name(&self) -> bool {
        self.is_common_abbreviation() || self.is_people()
    }

    /// "Asian American" and "Black Americans", but not "Dawn French".
    fn is_people(&self) -> bool {
        let [before, last] = self.words[..] else { return false };
        listed(last) == Some(Listed::Nationality)
            && (self.folded.ends_with("ans") || listed(before) == Some(Listed::Nationality))
    }

    /// Whether it abbreviates a common noun, as "TV" and "CEO" do.
    fn is_common_abbreviation(&self) -> bool {
        static LIST: LazyLock<HashSet<&str>> = LazyLock::new(|| {
            include_str!("../../lists/common-abbreviations.txt").split_whitespace().collect()
        });
        LIST.contains(self.folded.as_str())
    }

    /// How likely the phrase is in ordinary English.
    pub fn log10_probability(&self) -> f32 {
        let by_chance: f32 = self.stats.iter().map(log10_probability).sum();
        let listed = if self.words.len() > 1 { self.pack.ngram(self.key) } else { None };
        listed.map_or(by_chance, |listed| listed as f32).max(UNSEEN_WORD)
    }

    /// The judge's first inputs.
    pub fn inputs(&self) -> Vec<Input> {
        let words = self.words.len().max(1) as f32;
        let known_words = self.stats.iter().flatten();
        let rarest = self.stats.iter().map(log10_probability).fold(0.0, f32::min);
        let first = self.words.first().and_then(|&word| listed(word));
        let last = self.words.last().and_then(|&word| listed(word));
        let stop_words = self.words.iter().filter(|&&word| listed(word) == Some(Listed::StopWord));
        let last_word = self.stats.last().copied().flatten();
        vec![
            free(self.words.len() > 1),
            free(self.words.len() > 2),
            down(self.letters <= 2),
            free((self.letters.max(1) as f32).ln() / 2.0),
            free(self.has_digit),
            free(self.has_sign),
            down(1.0 - self.log10_probability() / UNSEEN_WORD),
            down(1.0 - rarest / UNSEEN_WORD),
            free(1.0 - known_words.clone().count() as f32 / words),
            free(known_words.map(|word| word.all_capitals as f32).sum::<f32>() / words),
            up(self.stats.iter().map(capitalised_share).sum::<f32>() / words),
            up(self.stats.iter().map(capitalised_share).fold(1.0, f32::min)),
            down(last_word.is_some_and(|word| word.is_common_noun)),
            up(self.pack.is_title(self.key)),
            free(self.pack.is_redirect(self.key)),
            down(stop_words.count() as f32 / words),
            down(first == Some(Listed::StopWord)),
            down(first == Some(Listed::Honorific)),
            down(first == Some(Listed::Slang)),
            down(first == Some(Listed::Nationality)),
            down(first == Some(Listed::Calendar) || last == Some(Listed::Calendar)),
            down(last == Some(Listed::StopWord)),
            up(self.known.is_some()),
            up(self.known.is_some_and(|known| known.is_title)),
            up(self.known.map_or(0.0, |known| known.popularity / WELL_KNOWN)),
        ]
    }
}

fn log10_probability(word: &Option<WordStats>) -> f32 {
    word.map_or(UNSEEN_WORD, |word| word.log10_probability as f32)
}

/// A half for a word that the pack lacks.
fn capitalised_share(word: &Option<WordStats>) -> f32 {
    word.map_or(0.5, |word| word.capitalised as f32)
}
