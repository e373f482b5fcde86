//! Collects facts about words and phrases, in any order, and writes them as a pack.

use std::{
    io::{self, Seek, Write},
    path::{Path, PathBuf},
};

use foldhash::{HashMap, HashSet};
use twiner_text::{Casing, tokenize};
use xxhash_rust::xxh3::Xxh3;

use crate::{
    key::Key,
    pack::{Article, Origin, WordStats, encode_log, encode_share, header},
    table::TableWriter,
};

/// The summed probabilities of a word's spellings.
#[derive(Default)]
struct Uses {
    all: f64,
    capitalised: f64,
    all_capitals: f64,
}

/// A pack that is being made.
pub struct PackBuilder {
    scratch: PathBuf,
    /// The words given spelling by spelling, until all of their spellings are in.
    uses: HashMap<Key, Uses>,
    unigrams: HashMap<Key, f64>,
    common_nouns: HashSet<Key>,
    words: TableWriter<4>,
    clusters: TableWriter<3>,
    ngrams: TableWriter<1>,
    titles: TableWriter<0>,
    redirects: TableWriter<5>,
    anchors: TableWriter<1>,
    disambiguations: TableWriter<0>,
}

impl PackBuilder {
    /// What does not fit in memory waits in the folder `scratch`.
    pub fn new(scratch: &Path) -> Self {
        Self {
            scratch: scratch.into(),
            uses: HashMap::default(),
            unigrams: HashMap::default(),
            common_nouns: HashSet::default(),
            words: TableWriter::new(scratch),
            clusters: TableWriter::new(scratch),
            ngrams: TableWriter::new(scratch),
            titles: TableWriter::new(scratch),
            redirects: TableWriter::new(scratch),
            anchors: TableWriter::new(scratch),
            disambiguations: TableWriter::new(scratch),
        }
    }

    /// Adds one spelling of a word. A `cluster` of 0 means none.
    pub fn add_word(
        &mut self,
        typed: &str,
        log10_probability: f64,
        cluster: u32,
    ) -> io::Result<()> {
        let Some(key) = single_word(typed) else { return Ok(()) };
        let probability = 10f64.powf(log10_probability);
        let casing = Casing::of(typed);
        let uses = self.uses.entry(key).or_default();
        uses.all += probability;
        uses.capitalised += if casing.has_capital() { probability } else { 0.0 };
        uses.all_capitals += if casing == Casing::Upper { probability } else { 0.0 };
        match cluster.to_le_bytes() {
            [a, b, c, 0] if cluster != 0 => self.clusters.insert(Key::word(typed), [a, b, c]),
            _ => Ok(()),
        }
    }

    pub(crate) fn set_word(&mut self, word: Key, stats: WordStats) -> io::Result<()> {
        self.words.insert(word, stats.encode())
    }

    /// Adds a phrase. A single word only sets the least probability that its spellings can have.
    pub fn add_ngram(&mut self, phrase: &str, log10_probability: f64) -> io::Result<()> {
        if let Some(word) = single_word(phrase) {
            let known = self.unigrams.entry(word).or_insert(log10_probability);
            *known = known.max(log10_probability);
            return Ok(());
        }
        Key::phrase(phrase).map_or(Ok(()), |key| self.set_ngram(key, log10_probability))
    }

    pub(crate) fn set_ngram(&mut self, phrase: Key, log10_probability: f64) -> io::Result<()> {
        self.ngrams.insert(phrase, [encode_log(log10_probability)])
    }

    /// Marks a word as a common noun.
    pub fn add_common_noun(&mut self, noun: &str) {
        self.common_nouns.extend(single_word(noun));
    }

    /// Adds the title of a Wikipedia page.
    pub fn add_title(&mut self, title: &str) -> io::Result<()> {
        Key::phrase(title).map_or(Ok(()), |key| self.titles.insert(key, []))
    }

    /// Marks a title as a list of other meanings.
    pub fn add_disambiguation(&mut self, title: &str) -> io::Result<()> {
        Key::phrase(title)
            .map_or(Ok(()), |key| self.disambiguations.insert(Article::titled(key).key(), []))
    }

    /// Adds a title that leads on to another.
    pub fn add_redirect(&mut self, title: &str, target: &str) -> io::Result<()> {
        let Some((from, to)) =
            Key::phrase(title).zip(Key::phrase(target)).filter(|(from, to)| from != to)
        else {
            return Ok(());
        };
        self.titles.insert(from, [])?;
        self.redirects.insert(from, Article::titled(to).0)
    }

    /// Of the `holding` articles that contain `phrase`, `linking` have it as a link.
    pub fn add_anchor(&mut self, phrase: Key, linking: u64, holding: u64) -> io::Result<()> {
        let share = linking as f64 / holding.max(linking) as f64;
        if linking > 0 { self.anchors.insert(phrase, [encode_share(share)]) } else { Ok(()) }
    }

    /// Without an `origin` the pack is English, and has no disambiguation pages.
    pub fn finish(
        mut self,
        origin: Option<&Origin>,
        output: &mut (impl Write + Seek),
    ) -> io::Result<()> {
        for (key, uses) in std::mem::take(&mut self.uses) {
            // The n-grams come from another corpus, and no word may be rarer than its phrases.
            let in_ngrams = self.unigrams.get(&key).copied().unwrap_or(f64::NEG_INFINITY);
            let stats = WordStats {
                log10_probability: uses.all.log10().max(in_ngrams),
                capitalised: uses.capitalised / uses.all,
                all_capitals: uses.all_capitals / uses.all,
                is_common_noun: self.common_nouns.contains(&key),
            };
            self.set_word(key, stats)?;
        }
        output.write_all(&header(0))?;
        let scratch = &self.scratch;
        let mut body = Hashed(&mut *output, Xxh3::new());
        self.words.write(scratch, &mut body)?;
        self.clusters.write(scratch, &mut body)?;
        self.ngrams.write(scratch, &mut body)?;
        self.titles.write(scratch, &mut body)?;
        self.redirects.write(scratch, &mut body)?;
        self.anchors.write(scratch, &mut body)?;
        if let Some(Origin { language, name }) = origin {
            self.disambiguations.write(scratch, &mut body)?;
            write!(body, "{language}\t{name}")?;
        }
        let checksum = body.1.digest();
        output.rewind()?;
        output.write_all(&header(checksum))
    }
}

struct Hashed<W>(W, Xxh3);

impl<W: Write> Write for Hashed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&written| self.1.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn single_word(text: &str) -> Option<Key> {
    if tokenize(text).nth(1).is_none() { Key::phrase(text) } else { None }
}
