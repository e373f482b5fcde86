//! Step 1: expands abbreviations and collapses repeats, and remembers where each word came from.

use foldhash::{HashMap, HashSet};
use twiner_knowledge::{Key, Pack};
use twiner_text::{ByteSpan, Mention, TokenKind, fold};

use crate::{
    hybrid::features::title_places,
    words::{Word, read_words},
};

/// No word has a letter more often in a row.
const LONGEST_RUN: usize = 2;

/// The built-in table, and a user's additions.
pub struct Abbreviations {
    table: HashMap<Key, String>,
    own: HashSet<Key>,
}

impl Abbreviations {
    /// An empty expansion in `own` switches a built-in one off.
    pub fn with(own: &[(String, String)]) -> Self {
        let built_in = include_str!("../../lists/abbreviations.txt")
            .split([';', '\n'])
            .filter_map(|entry| entry.trim().split_once(' '));
        let all = built_in.chain(own.iter().map(|(short, long)| (short.as_str(), long.as_str())));
        let mut table: HashMap<_, _> =
            all.map(|(short, long)| (Key::word(&fold(short)), long.to_owned())).collect();
        table.retain(|_, long| !long.is_empty());
        Self { table, own: own.iter().map(|(short, _)| Key::word(&fold(short))).collect() }
    }

    /// A hash of the whole table.
    pub fn fingerprint(&self) -> u64 {
        self.table.iter().fold(0, |sum, (short, long)| sum ^ short.then(Key::word(long)).0)
    }

    fn rewritten(&self, word: &Word, typed: &str, pack: &Pack) -> Option<String> {
        match word.kind {
            TokenKind::Punctuation if typed.chars().all(|c| ".,!?".contains(c)) => {
                Some(format!("{typed:.1}"))
            }
            TokenKind::Word => self.table.get(&word.key).cloned().or_else(|| {
                let plain = without_stretching(typed, pack)?;
                self.table.get(&Key::word(&fold(&plain))).cloned().or(Some(plain))
            }),
            _ => None,
        }
    }
}

/// "greeeeat" is "great", but "goooood" is "good": the commoner of the two ways to shorten it.
fn without_stretching(typed: &str, pack: &Pack) -> Option<String> {
    let letters: Vec<_> = typed.chars().collect();
    if runs(&letters).all(|run| run.len() <= LONGEST_RUN) {
        return None;
    }
    let single = shortened(&letters, 1);
    let double = shortened(&letters, 2);
    Some(if commonness(&double, pack) > commonness(&single, pack) { double } else { single })
}

fn runs(letters: &[char]) -> impl Iterator<Item = &[char]> {
    letters.chunk_by(|a, b| a.eq_ignore_ascii_case(b) && a.is_alphabetic())
}

/// With only `kept` letters of each run that is too long.
fn shortened(letters: &[char], kept: usize) -> String {
    runs(letters).flat_map(|run| if run.len() > LONGEST_RUN { &run[..kept] } else { run }).collect()
}

fn commonness(word: &str, pack: &Pack) -> f64 {
    pack.word(Key::word(&fold(word))).map_or(f64::MIN, |stats| stats.log10_probability)
}

/// A post after step 1.
pub struct Normalised {
    pub text: String,
    /// Each word's place in `text`, and in the original.
    places: Vec<(ByteSpan, ByteSpan)>,
}

impl Normalised {
    /// `names`, and capitalised words inside a Wikipedia title, stay as they are. A user's own
    /// abbreviation often stands for a name, so it is expanded in `names` too.
    pub fn new(
        original: &str,
        names: &[Mention],
        abbreviations: &Abbreviations,
        pack: &Pack,
    ) -> Self {
        let words = read_words(original);
        let mut text = String::with_capacity(original.len());
        let mut places = Vec::with_capacity(words.len());
        let mut copied = 0;
        for (word, title_place) in words.iter().zip(title_places(&words, pack)) {
            let typed = word.span.of(original);
            let rewritten = abbreviations.rewritten(word, typed, pack).filter(|_| {
                let is_in_name =
                    holder(names, word.span).is_some() && !abbreviations.own.contains(&word.key);
                let is_in_title = title_place > 0 && word.casing.has_capital();
                !is_in_name && !is_in_title
            });
            text += &original[copied..word.span.start as usize];
            copied = word.span.end as usize;
            let start = text.len();
            text += rewritten.as_deref().unwrap_or(typed);
            places.push((ByteSpan::new(start, text.len()), word.span));
        }
        Self { text, places }
    }

    /// What became of a span of the original.
    pub fn rewritten(&self, span: ByteSpan) -> &str {
        let from = self.places.partition_point(|(_, origin)| origin.end <= span.start);
        let words = self.places[from..].iter().take_while(|(_, origin)| origin.start < span.end);
        words
            .map(|(place, _)| *place)
            .reduce(ByteSpan::through)
            .map_or("", |place| place.of(&self.text))
    }

    /// The words of the original that a span of [`Self::text`] came from.
    pub fn origin(&self, span: ByteSpan) -> Option<ByteSpan> {
        let first = self.places.partition_point(|(place, _)| place.end <= span.start);
        let last =
            self.places.partition_point(|(place, _)| place.start < span.end).checked_sub(1)?;
        Some(self.places.get(first).filter(|_| first <= last)?.1.through(self.places[last].1))
    }
}

/// The first of `mentions`, which are in order, that overlaps `span`.
pub fn holder(mentions: &[Mention], span: ByteSpan) -> Option<&Mention> {
    let next = mentions.partition_point(|mention| mention.span.end <= span.start);
    mentions.get(next).filter(|mention| mention.span.overlaps(span))
}
