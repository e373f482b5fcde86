//! Counts a wiki's words, phrases and links, in two passes and bounded memory.
//!
//! The first pass learns which phrases are titles or links, and keeps the plain text. The second
//! counts those in every article, and other phrases in a sample that is large enough for them.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, Write},
    path::Path,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use fastbloom::AtomicBloomFilter;
use foldhash::{HashMap, HashSet};
use parking_lot::Mutex;
use rayon::prelude::*;
use twiner_text::{Casing, TokenKind, WikiPage, fold_into, tokenize};

use crate::{
    builder::PackBuilder,
    counts::{Count, Counts, PhraseCounts},
    key::Key,
    pack::WordStats,
};

const LONGEST_PHRASE: usize = 5;
/// About how many words the sample has.
const SAMPLE_WORDS: u64 = 200_000_000;
/// Rarer phrases are kept only if they are titles or links.
const RAREST_PHRASE: f64 = 3e-8;
const RAREST_WORD: f64 = 1e-9;
/// With fewer sightings, a probability is mostly chance.
const FEWEST_SIGHTINGS: u64 = 2;
/// Each thread counts this much text at a time, which bounds its memory.
const PART_BYTES: usize = 1 << 18;

/// Reports that a further share of a step is done, and fails if the work should stop.
pub type Advance<'a> = &'a (dyn Fn(f64) -> io::Result<()> + Sync);

/// A wiki that is being counted.
pub struct WikiCounter {
    builder: Mutex<PackBuilder>,
    phrases: PhraseCounts,
    /// The titles and links. A phrase wrongly taken for one is only counted more exactly.
    wanted: AtomicBloomFilter,
    /// The articles' texts in compressed parts, and the length of each.
    texts: Mutex<(File, Vec<u32>)>,
    article_words: AtomicU64,
    /// The words behind [`Count::Uses`].
    counted_words: AtomicU64,
}

impl WikiCounter {
    /// `dump_bytes` is the size of the files, packed or not.
    pub fn new(scratch: &Path, dump_bytes: u64) -> io::Result<Self> {
        Ok(Self {
            builder: PackBuilder::new(scratch).into(),
            phrases: PhraseCounts::new(scratch),
            wanted: AtomicBloomFilter::with_num_bits(
                (dump_bytes / 4).clamp(1 << 22, 1 << 30) as usize
            )
            .seed(&0)
            .hashes(3),
            texts: (tempfile::tempfile_in(scratch)?, Vec::new()).into(),
            article_words: 0.into(),
            counted_words: 0.into(),
        })
    }

    /// The first pass. Pages may come in any order, and from any thread.
    pub fn add_pages(&self, pages: &[WikiPage]) -> io::Result<()> {
        let mut part = HashMap::<Key, Counts>::default();
        for page in pages {
            let linked: HashSet<_> = page
                .anchors
                .iter()
                .filter(|anchor| is_short(anchor))
                .filter_map(|anchor| Key::phrase(anchor))
                .collect();
            for key in linked {
                part.entry(key).or_default().add(Count::Linking, 1);
            }
            if let Some(key) = Key::phrase(unqualified(&page.title)) {
                part.entry(key).or_default().add(Count::Titled, 1);
            }
            self.add_title(page)?;
            self.article_words.fetch_add(page.text.split_whitespace().count() as u64, Relaxed);
        }
        for key in part.keys() {
            self.wanted.insert_hash(key.0);
        }
        self.phrases.add(part)?;
        let mut text = String::new();
        for (at, page) in pages.iter().enumerate() {
            text.extend([&page.text, "\0"]);
            if text.len() > PART_BYTES || at + 1 == pages.len() {
                let packed = zstd::encode_all(std::mem::take(&mut text).as_bytes(), 1)?;
                let (file, lengths) = &mut *self.texts.lock();
                file.write_all(&packed)?;
                lengths.push(packed.len() as u32);
            }
        }
        Ok(())
    }

    /// "Mercury (planet)" makes "Mercury" a title, but says nothing of where that one leads.
    fn add_title(&self, page: &WikiPage) -> io::Result<()> {
        let mut builder = self.builder.lock();
        builder.add_title(unqualified(&page.title))?;
        match &page.redirect {
            Some(target) if unqualified(&page.title) == page.title => {
                builder.add_redirect(&page.title, target)
            }
            None if page.is_disambiguation => builder.add_disambiguation(&page.title),
            _ => Ok(()),
        }
    }

    /// The second pass. Without `with_uses`, probabilities must come from [`Self::add_counts`].
    pub fn count_articles(&self, with_uses: bool, advance: Advance) -> io::Result<()> {
        let (mut file, lengths) = {
            let (file, lengths) = &*self.texts.lock();
            (BufReader::new(file.try_clone()?), lengths.clone())
        };
        file.rewind()?;
        let period = self.sample_period();
        let parts = lengths.iter().map(|&length| {
            let mut packed = vec![0; length as usize];
            file.read_exact(&mut packed).map(|()| packed)
        });
        parts.par_bridge().try_for_each(|packed| {
            let text = String::from_utf8(zstd::decode_all(&*packed?)?).map_err(io::Error::other)?;
            let mut part = HashMap::default();
            for article in text.split_terminator('\0') {
                let is_sampled = Key::word(article).0.is_multiple_of(period);
                self.count_article(
                    article,
                    u64::from(with_uses),
                    if with_uses && is_sampled { period } else { 0 },
                    &mut part,
                );
            }
            self.phrases.add(part)?;
            advance(1.0 / lengths.len() as f64)
        })
    }

    /// One article in this many is in the sample.
    fn sample_period(&self) -> u64 {
        self.article_words.load(Relaxed).div_ceil(SAMPLE_WORDS).max(1)
    }

    /// A use counts as `exact` for a word, a title or a link, and as `sampled` for other phrases.
    fn count_article(
        &self,
        article: &str,
        exact: u64,
        sampled: u64,
        part: &mut HashMap<Key, Counts>,
    ) {
        let mut held = HashSet::default();
        for terms in article.lines().flat_map(clauses) {
            self.counted_words.fetch_add(
                exact * terms.iter().filter(|term| term.is_word).count() as u64,
                Relaxed,
            );
            for (start, first) in terms.iter().enumerate() {
                let mut key = first.key;
                let mut is_plain = true;
                for (at, term) in terms[start..].iter().take(LONGEST_PHRASE).enumerate() {
                    key = if at == 0 { key } else { key.then(term.key) };
                    is_plain &= term.is_word;
                    let is_wanted = self.wanted.contains_hash(key.0);
                    let uses =
                        if is_wanted || at == 0 { exact } else { sampled * u64::from(is_plain) };
                    if uses > 0 || is_wanted || at == 0 {
                        let counts = part.entry(key).or_default();
                        counts.add(Count::Uses, uses);
                        counts.add(Count::Holding, (is_wanted && held.insert(key)).into());
                        counts.add_casing(Count::CaseInWiki, first.casing, (at == 0).into());
                    }
                }
            }
        }
    }

    /// Adds the n-grams of a file of counts, after the first pass. `words_so_far` sums the single
    /// words' counts up to these, to leave out early what is sure to be too rare.
    pub fn add_counts(&self, ngrams: &[(String, u64)], words_so_far: u64) -> io::Result<()> {
        // A phrase's spellings in other letter cases are on other lines.
        let fewest = words_so_far as f64 * RAREST_PHRASE / 10.0;
        let mut part = HashMap::<Key, Counts>::default();
        for (phrase, uses) in ngrams {
            let is_word = !phrase.contains(' ') && tokenize(phrase).nth(1).is_none();
            let Some(key) = Key::phrase(phrase) else { continue };
            let is_needed = *uses as f64 >= fewest || self.wanted.contains_hash(key.0);
            if is_word || (is_needed && !phrase.split(' ').any(|word| word == ".")) {
                let counts = part.entry(key).or_default();
                counts.add(Count::Uses, *uses);
                counts.add_casing(
                    Count::CaseInFiles,
                    Casing::of(phrase),
                    if is_word { *uses } else { 0 },
                );
            }
        }
        self.counted_words.fetch_max(words_so_far, Relaxed);
        self.phrases.add(part)
    }

    /// How many words the probabilities rest on.
    pub fn counted_words(&self) -> u64 {
        self.counted_words.load(Relaxed)
    }

    /// Sums the counts, and keeps the words and phrases that are common enough.
    pub fn into_builder(self, advance: Advance) -> io::Result<PackBuilder> {
        let total = self.counted_words() as f64;
        let fewest = FEWEST_SIGHTINGS * self.sample_period();
        let rarest_phrase = RAREST_PHRASE.max(fewest as f64 / total);
        self.phrases.each(
            |key, counts| add_to_pack(&self.builder, key, counts, total, rarest_phrase),
            advance,
        )?;
        Ok(self.builder.into_inner())
    }
}

/// `total` is the number of words that were counted.
fn add_to_pack(
    builder: &Mutex<PackBuilder>,
    key: Key,
    counts: Counts,
    total: f64,
    rarest_phrase: f64,
) -> io::Result<()> {
    let linking = counts.get(Count::Linking);
    if linking > 0 {
        builder.lock().add_anchor(key, linking, counts.get(Count::Holding))?;
    }
    let uses = counts.get(Count::Uses);
    let probability = uses as f64 / total;
    // Only single words have a casing.
    let casing = counts.casing();
    let rarest = if casing.is_some() { RAREST_WORD } else { rarest_phrase };
    let is_title_or_link = linking + counts.get(Count::Titled) > 0;
    if uses == 0 || (probability < rarest && !is_title_or_link) {
        return Ok(());
    }
    let log10_probability = probability.log10();
    match casing {
        Some([capitalised, all_capitals]) => {
            let stats =
                WordStats { log10_probability, capitalised, all_capitals, is_common_noun: false };
            builder.lock().set_word(key, stats)
        }
        None => builder.lock().set_ngram(key, log10_probability),
    }
}

struct Term {
    key: Key,
    casing: Casing,
    is_word: bool,
}

/// The stretches between full stops. One after an initial ends nothing, as in [`Key::phrase`].
fn clauses(line: &str) -> Vec<Vec<Term>> {
    let mut done = Vec::new();
    let mut terms = Vec::new();
    let mut folded = String::new();
    for token in tokenize(line) {
        let typed = token.span.of(line);
        if typed != "." {
            folded.clear();
            fold_into(typed, &mut folded);
            terms.push(Term {
                key: Key::word(&folded),
                casing: Casing::of(typed),
                is_word: token.kind != TokenKind::Punctuation,
            });
        } else if folded.chars().nth(1).is_some() {
            done.push(std::mem::take(&mut terms));
        }
    }
    done.push(terms);
    done
}

fn is_short(phrase: &str) -> bool {
    matches!(&clauses(phrase)[..], [terms, rest @ ..] if terms.len() <= LONGEST_PHRASE && rest.iter().all(Vec::is_empty))
}

fn unqualified(title: &str) -> &str {
    title.strip_suffix(')').and_then(|open| open.rsplit_once(" (")).map_or(title, |(name, _)| name)
}
