//! What the network sees of a word. Training reads the same values through the
//! `tagger_features` example, so a change here needs new weights.

use twiner_knowledge::{Key, Pack};
use twiner_text::{Casing, TokenKind, fold, fold_into};

use crate::words::{Word, without_hash};

/// How many values each feature can take. Each value has a row in one embedding table.
const FEATURE_SIZES: [u32; FEATURES] =
    [9, 200, 4096, 4096, 70, 70, 16, 8, 4096, 256, 4096, 256, 4096, 4096, 4096, 8];
pub const FEATURES: usize = 16;
pub const FEATURE_ROWS: usize = {
    let (mut rows, mut feature) = (0, 0);
    while feature < FEATURES {
        rows += FEATURE_SIZES[feature] as usize;
        feature += 1;
    }
    rows
};
/// How many values [`title_places`] can give.
pub const TITLE_PLACES: usize = 32;
/// Longer hashtags are sentences, and are not searched for two words.
const LONGEST_SPLIT_HASHTAG: usize = 24;

/// A word out of context. Equal ones have equal features, so the network reads each only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form<'a> {
    kind: TokenKind,
    typed: &'a str,
}

impl<'a> Form<'a> {
    pub fn of(word: &Word, text: &'a str) -> Self {
        let typed = word.span.of(text);
        let typed = match word.kind {
            TokenKind::Link | TokenKind::Handle | TokenKind::Cashtag => "",
            TokenKind::Hashtag => without_hash(typed),
            TokenKind::Number if typed.contains([',', '.', ':']) => "0.0",
            TokenKind::Number => &"00000"[..typed.len().min(5)],
            _ => typed,
        };
        Self { kind: word.kind, typed }
    }

    /// The key under which the model may have an embedding for this very word, and the rows of
    /// its other features.
    pub fn features(self, pack: &Pack) -> (Key, [u32; FEATURES]) {
        let folded = fold(self.typed);
        let (key, casing) = (Key::word(&folded), Casing::of(self.typed));
        let stats = pack.word(key);
        let with_casing = |share: Option<f64>| {
            casing as u32 * 14 + share.map_or(0, |share| 1 + share_bucket(share))
        };
        let (as_typed, capitalised) =
            (pack.cluster(self.typed), pack.cluster(&capitalise(&folded)));
        let parts = match self.kind {
            TokenKind::Hashtag => hashtag_parts(self.typed, stats.is_some(), pack),
            _ => Vec::new(),
        };
        let part_cluster = |part: Option<&String>| spread(pack.cluster(&capitalise(part?)));
        let parts_key = parts.iter().map(|part| Key::word(part)).reduce(Key::then);
        let values = [
            self.kind as u32,
            shape(self.typed, casing),
            hash(folded.char_indices().nth(3).map_or(&folded, |(at, _)| &folded[..at])),
            hash(folded.char_indices().nth_back(2).map_or(&folded, |(at, _)| &folded[at..])),
            with_casing(stats.map(|stats| stats.capitalised)),
            with_casing(stats.map(|stats| stats.all_capitals)),
            stats.map_or(0, |stats| (-2.0 * stats.log10_probability - 2.0).clamp(1.0, 15.0) as u32),
            u32::from(pack.is_title(key)) + 2 * stats.map_or(0, |s| 1 + s.is_common_noun as u32),
            spread(as_typed).unwrap_or(0),
            as_typed.unwrap_or(0),
            spread(capitalised).unwrap_or(0),
            capitalised.unwrap_or(0),
            spread(pack.cluster(&folded)).unwrap_or(0),
            part_cluster(parts.first()).unwrap_or(0),
            part_cluster(parts.last()).unwrap_or(0),
            2 * parts.len().min(3) as u32 + parts_key.map_or(0, |key| pack.is_title(key).into()),
        ];
        let mut first_row = 0;
        let rows = std::array::from_fn(|feature| {
            let size = FEATURE_SIZES[feature];
            first_row += size;
            first_row - size + values[feature] % size
        });
        (key, rows)
    }
}

/// For each word, five bits: whether it begins or ends a Wikipedia title of two words, and
/// whether it begins, continues or ends one of three.
pub fn title_places(words: &[Word], pack: &Pack) -> Vec<u8> {
    let is_word =
        |word: &Word| matches!(word.kind, TokenKind::Word | TokenKind::Hashtag | TokenKind::Number);
    let may_end = |word: &Word| is_word(word) || word.kind == TokenKind::Possessive;
    let mut places = vec![0; words.len()];
    for (at, pair) in words.windows(2).enumerate().filter(|(_, pair)| is_word(&pair[0])) {
        let two = pair[0].key.then(pair[1].key);
        if may_end(&pair[1]) && pack.is_title(two) {
            places[at] |= 1;
            places[at + 1] |= 2;
        }
        if words.get(at + 2).is_some_and(|last| may_end(last) && pack.is_title(two.then(last.key)))
        {
            places[at] |= 4;
            places[at + 1] |= 8;
            places[at + 2] |= 16;
        }
    }
    places
}

/// The folded words of `#MikeBrown` by its capitals, or the likeliest two of `#mikebrown`.
fn hashtag_parts(typed: &str, is_known_word: bool, pack: &Pack) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    let mut previous = None;
    for (at, letter) in typed.char_indices() {
        let is_break = previous.is_none_or(|previous: char| {
            (previous.is_lowercase() && letter.is_uppercase())
                || previous.is_numeric() != letter.is_numeric()
        });
        parts.extend(is_break.then(String::new));
        if let Some(part) = parts.last_mut() {
            fold_into(&typed[at..at + letter.len_utf8()], part);
        }
        previous = Some(letter);
    }
    match parts.as_slice() {
        [whole] if !is_known_word && whole.len() <= LONGEST_SPLIT_HASHTAG => {
            let probability = |word| Some(pack.word(Key::word(word))?.log10_probability);
            let splits = whole.char_indices().skip(2).map(|(at, _)| whole.split_at(at));
            splits
                .filter_map(|(left, right)| {
                    Some((probability(left)? + probability(right)?, left, right))
                })
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, left, right)| vec![left.to_owned(), right.to_owned()])
                .unwrap_or(parts)
        }
        _ => parts,
    }
}

fn shape(typed: &str, casing: Casing) -> u32 {
    let length = typed.chars().count();
    let length = [1, 2, 3, 4, 6, 9, 13].partition_point(|&limit| limit < length);
    let oddity = [
        typed.contains(|c: char| c.is_ascii_digit()),
        typed.contains('.'),
        typed.contains(['\'', '’']),
        !typed.is_ascii(),
    ];
    let oddity = oddity.iter().position(|&has| has).unwrap_or(oddity.len());
    ((casing as usize * 8 + length) * 5 + oddity) as u32
}

/// Thirteen buckets, finer toward 0 and 1.
fn share_bucket(share: f64) -> u32 {
    let limits = [0.003, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.95, 0.99];
    limits.partition_point(|&limit| limit < share) as u32
}

fn capitalise(folded: &str) -> String {
    let mut letters = folded.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Cluster numbers share their low bits, which alone pick a row.
fn spread(cluster: Option<u32>) -> Option<u32> {
    Some(cluster?.wrapping_mul(0x9e37_79b1) >> 20)
}

fn hash(text: &str) -> u32 {
    Key::word(text).0 as u32
}
