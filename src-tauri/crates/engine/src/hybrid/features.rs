//! What the network sees of a word. Training reads the same values through the
//! `tagger_features` example, so a change here needs new weights.

use twiner_knowledge::{Key, Pack, WordStats};
use twiner_text::{Casing, TokenKind, fold};

use crate::{
    hashtags::hashtag_parts,
    words::{Word, without_hash},
};

/// One thing that is known of a word. Each of its values has a row in one embedding table, in
/// which the features follow each other in this order.
///
/// A *cluster* is a Brown cluster: words that are used alike. Its *branch* is a coarser group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// Word, number, hashtag and so on.
    Kind,
    /// Its casing, its length, and any digit or sign in it.
    Shape,
    Prefix,
    Suffix,
    /// Its casing here, with how often it has a capital elsewhere.
    CapitalisedShare,
    /// Its casing here, with how often it is all capitals elsewhere.
    AllCapitalsShare,
    Rarity,
    /// Whether it is a Wikipedia title, and whether it is a common noun.
    TitleAndNoun,
    ClusterAsTyped,
    BranchAsTyped,
    ClusterIfCapitalised,
    BranchIfCapitalised,
    ClusterInLowerCase,
    /// Of a hashtag's first word.
    FirstPartCluster,
    /// Of a hashtag's last word.
    LastPartCluster,
    /// How many words a hashtag has, and whether they are a title.
    PartsAndTitle,
}

/// Each [`Feature`] in order, with its number of rows. A larger value wraps round.
const TABLE: [(Feature, u32); FEATURES] = [
    (Feature::Kind, 9),
    (Feature::Shape, 200),
    (Feature::Prefix, 4096),
    (Feature::Suffix, 4096),
    (Feature::CapitalisedShare, 70),
    (Feature::AllCapitalsShare, 70),
    (Feature::Rarity, 16),
    (Feature::TitleAndNoun, 8),
    (Feature::ClusterAsTyped, 4096),
    (Feature::BranchAsTyped, 256),
    (Feature::ClusterIfCapitalised, 4096),
    (Feature::BranchIfCapitalised, 256),
    (Feature::ClusterInLowerCase, 4096),
    (Feature::FirstPartCluster, 4096),
    (Feature::LastPartCluster, 4096),
    (Feature::PartsAndTitle, 8),
];
/// How many features a word has.
pub const FEATURES: usize = 16;
/// How many rows the embedding table has.
pub const FEATURE_ROWS: usize = {
    let mut rows = 0;
    let mut feature = 0;
    while feature < FEATURES {
        rows += TABLE[feature].1 as usize;
        feature += 1;
    }
    rows
};

/// The bits of [`title_places`]: where a word stands in a Wikipedia title.
const FIRST_OF_TWO: u8 = 1;
const LAST_OF_TWO: u8 = 2;
const FIRST_OF_THREE: u8 = 4;
const MIDDLE_OF_THREE: u8 = 8;
const LAST_OF_THREE: u8 = 16;
/// How many values [`title_places`] can give.
pub const TITLE_PLACES: usize = 32;

const AFFIX_LETTERS: usize = 3;
/// The upper ends of the buckets of a word's length, and of a share, which are finer toward 0 and 1.
const LENGTH_LIMITS: [usize; 7] = [1, 2, 3, 4, 6, 9, 13];
const SHARE_LIMITS: [f64; 12] =
    [0.003, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.95, 0.99];
const MOST_COUNTED_PARTS: usize = 3;

/// A word out of context. Equal ones have equal features, so the network reads each only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form<'a> {
    kind: TokenKind,
    typed: &'a str,
}

impl<'a> Form<'a> {
    /// All links are one form, as are all handles, and all numbers of one length.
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
    /// its other features, by [`Feature`].
    pub fn features(self, pack: &Pack) -> (Key, [u32; FEATURES]) {
        let facts = Facts::new(self, pack);
        let mut rows = [0; FEATURES];
        let mut first_row = 0;
        for (feature, size) in TABLE {
            rows[feature as usize] = first_row + facts.value(feature) % size;
            first_row += size;
        }
        (facts.key, rows)
    }
}

/// What several features of a form are made from.
struct Facts<'a> {
    form: Form<'a>,
    pack: &'a Pack,
    folded: String,
    key: Key,
    casing: Casing,
    stats: Option<WordStats>,
    cluster_as_typed: Option<u32>,
    cluster_if_capitalised: Option<u32>,
    /// A hashtag's words.
    parts: Vec<String>,
}

impl<'a> Facts<'a> {
    fn new(form: Form<'a>, pack: &'a Pack) -> Self {
        let folded = fold(form.typed);
        let key = Key::word(&folded);
        let stats = pack.word(key);
        let parts = match form.kind {
            TokenKind::Hashtag => hashtag_parts(form.typed, stats.is_some(), pack),
            _ => Vec::new(),
        };
        Self {
            form,
            pack,
            key,
            casing: Casing::of(form.typed),
            stats,
            cluster_as_typed: pack.cluster(form.typed),
            cluster_if_capitalised: pack.cluster(&capitalise(&folded)),
            folded,
            parts,
        }
    }

    /// 0 stands for what the pack does not know.
    fn value(&self, feature: Feature) -> u32 {
        match feature {
            Feature::Kind => self.form.kind as u32,
            Feature::Shape => shape(self.form.typed, self.casing),
            Feature::Prefix => Key::word(prefix(&self.folded, AFFIX_LETTERS)).0 as u32,
            Feature::Suffix => {
                let suffix = suffix(&self.folded, AFFIX_LETTERS).unwrap_or(&self.folded);
                Key::word(suffix).0 as u32
            }
            Feature::CapitalisedShare => {
                self.with_casing(self.stats.map(|stats| stats.capitalised))
            }
            Feature::AllCapitalsShare => {
                self.with_casing(self.stats.map(|stats| stats.all_capitals))
            }
            Feature::Rarity => self.stats.map_or(0, rarity),
            Feature::TitleAndNoun => {
                let noun = self.stats.map_or(0, |stats| 1 + u32::from(stats.is_common_noun));
                2 * noun + u32::from(self.pack.is_title(self.key))
            }
            Feature::ClusterAsTyped => spread(self.cluster_as_typed),
            Feature::BranchAsTyped => self.cluster_as_typed.unwrap_or(0),
            Feature::ClusterIfCapitalised => spread(self.cluster_if_capitalised),
            Feature::BranchIfCapitalised => self.cluster_if_capitalised.unwrap_or(0),
            Feature::ClusterInLowerCase => spread(self.pack.cluster(&self.folded)),
            Feature::FirstPartCluster => self.part_cluster(self.parts.first()),
            Feature::LastPartCluster => self.part_cluster(self.parts.last()),
            Feature::PartsAndTitle => {
                let phrase = self.parts.iter().map(|part| Key::word(part)).reduce(Key::then);
                let is_title = phrase.is_some_and(|phrase| self.pack.is_title(phrase));
                2 * self.parts.len().min(MOST_COUNTED_PARTS) as u32 + u32::from(is_title)
            }
        }
    }

    fn with_casing(&self, share: Option<f64>) -> u32 {
        // One bucket is above the last limit, and one is for no share at all.
        let buckets = SHARE_LIMITS.len() + 2;
        let bucket =
            share.map_or(0, |share| 1 + SHARE_LIMITS.partition_point(|&limit| limit < share));
        (self.casing as usize * buckets + bucket) as u32
    }

    fn part_cluster(&self, part: Option<&String>) -> u32 {
        spread(part.and_then(|part| self.pack.cluster(&capitalise(part))))
    }
}

/// For each word, five bits: whether it begins or ends a Wikipedia title of two words, and
/// whether it begins, continues or ends one of three.
pub fn title_places(words: &[Word], pack: &Pack) -> Vec<u8> {
    let mut places = vec![0; words.len()];
    for (at, pair) in words.windows(2).enumerate() {
        if !may_start_title(&pair[0]) {
            continue;
        }
        let two = pair[0].key.then(pair[1].key);
        if may_end_title(&pair[1]) && pack.is_title(two) {
            places[at] |= FIRST_OF_TWO;
            places[at + 1] |= LAST_OF_TWO;
        }
        if let Some(third) = words.get(at + 2)
            && may_end_title(third)
            && pack.is_title(two.then(third.key))
        {
            places[at] |= FIRST_OF_THREE;
            places[at + 1] |= MIDDLE_OF_THREE;
            places[at + 2] |= LAST_OF_THREE;
        }
    }
    places
}

fn may_start_title(word: &Word) -> bool {
    matches!(word.kind, TokenKind::Word | TokenKind::Hashtag | TokenKind::Number)
}

fn may_end_title(word: &Word) -> bool {
    may_start_title(word) || word.kind == TokenKind::Possessive
}

fn shape(typed: &str, casing: Casing) -> u32 {
    let letters = typed.chars().count();
    let length = LENGTH_LIMITS.partition_point(|&limit| limit < letters);
    let oddities = [
        typed.contains(|c: char| c.is_ascii_digit()),
        typed.contains('.'),
        typed.contains(['\'', '’']),
        !typed.is_ascii(),
    ];
    let oddity = oddities.iter().position(|&has| has).unwrap_or(oddities.len());
    let casing_and_length = casing as usize * (LENGTH_LIMITS.len() + 1) + length;
    (casing_and_length * (oddities.len() + 1) + oddity) as u32
}

/// From 1 to 15, in steps of half a power of ten.
fn rarity(stats: WordStats) -> u32 {
    (-2.0 * stats.log10_probability - 2.0).clamp(1.0, 15.0) as u32
}

/// The first `letters` of a word, or all of a shorter one.
pub(crate) fn prefix(word: &str, letters: usize) -> &str {
    word.char_indices().nth(letters).map_or(word, |(at, _)| &word[..at])
}

/// The last `letters` of a word. `None` for a shorter one.
pub(crate) fn suffix(word: &str, letters: usize) -> Option<&str> {
    word.char_indices().nth_back(letters - 1).map(|(at, _)| &word[at..])
}

fn capitalise(folded: &str) -> String {
    let mut letters = folded.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Twelve bits of a cluster's hash. Its own low bits would give only its branch.
fn spread(cluster: Option<u32>) -> u32 {
    cluster.map_or(0, |cluster| cluster.wrapping_mul(0x9e37_79b1) >> 20)
}
