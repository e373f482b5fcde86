//! Reads a pack in place.

use std::{
    borrow::Cow,
    sync::{Arc, LazyLock},
};

use twiner_text::TOKENIZER_VERSION;
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    key::Key,
    table::{Table, read_u32},
};

const MAGIC: &[u8; 8] = b"TwiNERkp";
const FORMAT_VERSION: u32 = 1;
const HEADER_BYTES: usize = 24;
/// A byte holds a log10 probability in steps of this size, down to -10.2.
const LOG_STEP: f64 = -0.04;

static BUILT_IN: &[u8] = include_bytes!("../../../../assets/english.pack");

/// Why some bytes cannot be used as a pack.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PackError {
    #[error("it is not a TwiNER knowledge pack")]
    NotAPack,
    #[error("another version of TwiNER made it; build it again with this one")]
    OtherVersion,
    #[error("it is damaged; build it again")]
    Damaged,
}

/// What the pack knows of one folded word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WordStats {
    pub log10_probability: f64,
    /// The share of its uses that have a capital.
    pub capitalised: f64,
    /// The share of its uses that are all capitals.
    pub all_capitals: f64,
    pub is_common_noun: bool,
}

impl WordStats {
    pub(crate) fn encode(self) -> [u8; 4] {
        [
            encode_log(self.log10_probability),
            encode_share(self.capitalised),
            encode_share(self.all_capitals),
            self.is_common_noun.into(),
        ]
    }

    fn decode([probability, capitalised, all_capitals, flags]: [u8; 4]) -> Self {
        Self {
            log10_probability: f64::from(probability) * LOG_STEP,
            capitalised: decode_share(capitalised),
            all_capitals: decode_share(all_capitals),
            is_common_noun: flags & 1 == 1,
        }
    }
}

/// A Wikipedia article. Its title and the redirects to it all give an equal value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Article(pub(crate) [u8; 5]);

impl Article {
    pub(crate) fn titled(title: Key) -> Self {
        let [a, b, c, d, e, ..] = title.0.to_le_bytes();
        Self([a, b, c, d, e])
    }

    pub(crate) fn key(self) -> Key {
        Key(xxh3_64(&self.0))
    }
}

/// The wiki that a pack was built from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// An ISO 639 code.
    pub language: String,
    pub name: String,
}

/// What a language and its Wikipedia say about words and phrases.
pub struct Pack {
    bytes: Cow<'static, [u8]>,
    checksum: u64,
    words: Table<4>,
    clusters: Table<3>,
    ngrams: Table<1>,
    titles: Table<0>,
    redirects: Table<5>,
    anchors: Table<1>,
    /// With its disambiguation pages.
    wiki: Option<(Origin, Table<0>)>,
}

impl Pack {
    /// Whether a file that starts with these bytes is a pack, of any version.
    pub fn is_header(start: &[u8]) -> bool {
        start.starts_with(MAGIC)
    }

    /// The English pack inside the program. Only the pages that look-ups touch are ever loaded.
    pub fn built_in() -> &'static Arc<Self> {
        static PACK: LazyLock<Arc<Pack>> = LazyLock::new(|| {
            Arc::new(Pack::locate(BUILT_IN.into()).expect("the built-in pack is current"))
        });
        &PACK
    }

    /// A pack from a file, checked against its checksum.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, PackError> {
        let pack = Self::locate(bytes.into())?;
        let is_whole = xxh3_64(&pack.bytes[HEADER_BYTES..]) == pack.checksum;
        if is_whole { Ok(pack) } else { Err(PackError::Damaged) }
    }

    fn locate(bytes: Cow<'static, [u8]>) -> Result<Self, PackError> {
        if !bytes.starts_with(MAGIC) {
            return Err(PackError::NotAPack);
        }
        let versions = read_u32(&bytes, 8).zip(read_u32(&bytes, 12)).ok_or(PackError::Damaged)?;
        if versions != (FORMAT_VERSION, TOKENIZER_VERSION) {
            return Err(PackError::OtherVersion);
        }
        Self::locate_tables(bytes).ok_or(PackError::Damaged)
    }

    fn locate_tables(bytes: Cow<'static, [u8]>) -> Option<Self> {
        let position = &mut { HEADER_BYTES };
        Some(Self {
            checksum: u64::from_le_bytes(*bytes[16..].first_chunk()?),
            words: Table::locate(&bytes, position)?,
            clusters: Table::locate(&bytes, position)?,
            ngrams: Table::locate(&bytes, position)?,
            titles: Table::locate(&bytes, position)?,
            redirects: Table::locate(&bytes, position)?,
            anchors: Table::locate(&bytes, position)?,
            wiki: Table::locate(&bytes, position).and_then(|table| {
                let (language, name) =
                    str::from_utf8(&bytes[*position..]).ok()?.split_once('\t')?;
                Some((Origin { language: language.into(), name: name.into() }, table))
            }),
            bytes,
        })
    }

    /// Tells packs apart, so that results made with another one are not reused.
    pub fn checksum(&self) -> u64 {
        self.checksum
    }

    /// The whole file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// `None` for a pack that was built from tables.
    pub fn origin(&self) -> Option<&Origin> {
        self.wiki.as_ref().map(|(origin, _)| origin)
    }

    /// Its ISO 639 code.
    pub fn language(&self) -> &str {
        self.origin().map_or("en", |origin| &origin.language)
    }

    /// `None` for a word that it does not know.
    pub fn word(&self, word: Key) -> Option<WordStats> {
        self.words.get(&self.bytes, word).map(WordStats::decode)
    }

    /// The Brown cluster of a word exactly as typed. Its low bits are the top of the tree.
    pub fn cluster(&self, typed: &str) -> Option<u32> {
        let [a, b, c] = self.clusters.get(&self.bytes, Key::word(typed))?;
        Some(u32::from_le_bytes([a, b, c, 0]))
    }

    /// The log10 joint probability of a phrase of several words.
    pub fn ngram(&self, phrase: Key) -> Option<f64> {
        self.ngrams.get(&self.bytes, phrase).map(|[steps]| f64::from(steps) * LOG_STEP)
    }

    /// Whether a Wikipedia article or redirect has this title.
    pub fn is_title(&self, phrase: Key) -> bool {
        self.titles.get(&self.bytes, phrase).is_some()
    }

    /// Whether this title leads on to another.
    pub fn is_redirect(&self, phrase: Key) -> bool {
        self.redirects.get(&self.bytes, phrase).is_some()
    }

    /// The article that a title or a redirect leads to. A disambiguation page is none.
    pub fn article(&self, phrase: Key) -> Option<Article> {
        let redirect = self.redirects.get(&self.bytes, phrase).map(Article);
        let article = match redirect {
            Some(target) => target,
            None if self.is_title(phrase) => Article::titled(phrase),
            None => return None,
        };
        (!self.is_disambiguation(article)).then_some(article)
    }

    fn is_disambiguation(&self, article: Article) -> bool {
        self.wiki.as_ref().is_some_and(|(_, lists)| lists.get(&self.bytes, article.key()).is_some())
    }

    /// Whether it has the true Q(s), which only a wiki's links can give.
    pub fn has_anchor_probabilities(&self) -> bool {
        !self.anchors.is_empty()
    }

    /// Q(s): the share of the articles holding a phrase in which it is a link.
    pub fn anchor_probability(&self, phrase: Key) -> f64 {
        self.anchors.get(&self.bytes, phrase).map_or(0.0, |[share]| decode_share(share))
    }
}

pub(crate) fn header(checksum: u64) -> Vec<u8> {
    let versions = [FORMAT_VERSION, TOKENIZER_VERSION].map(u32::to_le_bytes);
    [MAGIC, versions.as_flattened(), &checksum.to_le_bytes()].concat()
}

pub(crate) fn encode_log(log10_probability: f64) -> u8 {
    (log10_probability / LOG_STEP).round() as u8
}

pub(crate) fn encode_share(share: f64) -> u8 {
    (share * 255.0).round() as u8
}

fn decode_share(byte: u8) -> f64 {
    f64::from(byte) / 255.0
}
