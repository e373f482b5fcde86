//! A form of the collection, taken apart so that it can be compared with others.

use index_vec::define_index_type;
use twiner_knowledge::{Article, Key, Known, Pack, WordStats};
use twiner_text::{Casing, EntityType};

use super::{
    typing::{Topic, TypeShares},
    word_lists::{formal_name, full_form, is_direction, is_small_word, is_title, is_wifes_title},
};
use crate::{
    index::{TypeVotes, bare},
    words::{squeezed, without_hash},
};

define_index_type! {
    /// A name's place in the order of uses, commonest first. Ties break by text.
    pub struct NameId = u32;
}

const FEWEST_USES: u32 = 3;
/// Longer runs of capitals are shouted words.
const LONGEST_ACRONYM: usize = 5;
/// A word that has a capital less often than this is no first name.
const PLAIN_WORD: f64 = 0.35;

/// How a form is used in the whole collection.
#[derive(Clone, Copy)]
pub struct NameUses {
    pub votes: TypeVotes,
    /// The uses that are no hashtag.
    pub written: u32,
}

/// One form, with what the collection and the built-in knowledge say of it.
pub struct Name {
    /// Its best spelling.
    pub text: String,
    /// Folded, without signs, and without a person's titles.
    pub words: Vec<String>,
    /// Its words, joined.
    pub letters: String,
    pub uses: u32,
    /// The number of its uses that are no hashtag.
    pub written_uses: u32,
    /// The number of its uses that the recogniser gave a type.
    pub typed_uses: u32,
    pub types: TypeShares,
    pub title: Title,
    /// The known entity of this name, unless the collection uses the name for another type.
    pub meaning: Option<Known>,
    /// The article that the pack has for it.
    pub article: Option<Article>,
    /// What the pack knows of it, if it is one word.
    pub word: Option<WordStats>,
    /// Whether it is a few capitals, such as `NYPD`, or a hashtag that is no word, such as `#ucl`.
    pub is_acronym: bool,
    /// Whether a sports club is known by this name.
    pub is_club: bool,
    /// Whether it seems to hold words that stood beside the name: "Quill and", "Poor Ann".
    pub is_ragged: bool,
}

/// What stands before a person's name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Title {
    None,
    /// President, Dr.
    Office,
    /// Mrs, Lady.
    Wife,
}

impl Name {
    /// `text` is the form's best spelling.
    pub fn new(text: &str, uses: NameUses, topic: Topic, pack: &Pack) -> Self {
        let votes = uses.votes;
        let mut words = split_words(bare(text));
        let may_be_person = votes.winner().is_none_or(|winner| winner == EntityType::Per);
        let mut known = Known::find(bare(text));
        // The General of General Motors is no title.
        let mut title = Title::None;
        if may_be_person && !known.is_some_and(|known| known.is_title) {
            title = remove_titles(&mut words);
        }
        let letters = words.concat();
        if title != Title::None {
            known = Known::find(&letters);
        }
        if words.len() == 1 && votes.winner() == Some(EntityType::Org) {
            known = better_known(known, Known::find(&format!("the {letters}")));
        }
        let word = if words.len() == 1 { pack.word(Key::word(&letters)) } else { None };
        let looks_like_initials = Casing::of(without_hash(bare(text))) == Casing::Upper
            || (text.starts_with(['#', '＃']) && word.is_none());
        let types = TypeShares::weigh(votes, &words, known, topic);
        Self {
            text: text.to_owned(),
            uses: votes.total(),
            written_uses: uses.written,
            typed_uses: votes.typed(),
            types,
            title,
            meaning: known.filter(|known| types.fits(known)),
            article: Key::phrase(bare(text)).and_then(|key| pack.article(key)),
            word,
            is_acronym: looks_like_initials && words.len() == 1 && letters.len() <= LONGEST_ACRONYM,
            is_club: known.is_some_and(|known| known.club_popularity > 0.0),
            is_ragged: ends_in_small_word(&words)
                || (may_be_person && known.is_none() && has_stray_word(bare(text), &words, pack)),
            words,
            letters,
        }
    }

    /// Whether it is a person's, or has no type.
    pub fn may_be_person(&self) -> bool {
        self.types.best().is_none_or(|best| best == EntityType::Per)
    }

    /// Whether it is more than a slip of the recogniser or of one writer.
    pub fn is_established(&self) -> bool {
        !self.is_ragged && (self.meaning.is_some() || self.uses >= FEWEST_USES)
    }

    /// How many of its words name a town, if the rest is the region around it: Waco TX.
    pub fn words_before_region(&self) -> Option<usize> {
        if self.types.best() != Some(EntityType::Loc) || full_form(&self.letters).is_some() {
            return None;
        }
        let cut =
            (1..self.words.len()).find(|&cut| full_form(&self.words[cut..].concat()).is_some())?;
        (!is_direction(&self.words[cut - 1])).then_some(cut)
    }

    /// Whether it is only ever written as a hashtag.
    pub fn is_hashtag(&self) -> bool {
        self.text.starts_with(['#', '＃'])
    }

    /// Whether it is one word that the language mostly writes in small letters.
    pub fn is_common_word(&self) -> bool {
        self.word.is_some_and(|word| word.is_common_noun && word.capitalised < 0.5)
    }
}

/// A name's folded words. A hashtag is cut at its capitals, and `GPT-4` before its number.
pub fn split_words(text: &str) -> Vec<String> {
    let spaced =
        if text.starts_with(['#', '＃']) { spaced_hashtag(text) } else { text.to_owned() };
    let mut words = Vec::new();
    for word in spaced.split_whitespace() {
        match word.rsplit_once('-') {
            Some((stem, number)) if number.parse::<u32>().is_ok() => {
                words.extend([squeezed(stem), number.to_owned()]);
            }
            _ => words.push(squeezed(word)),
        }
    }
    words.retain(|word| word.contains(char::is_alphanumeric));
    words
}

/// `#EmiratesFACup` is `Emirates FA Cup`.
pub fn spaced_hashtag(hashtag: &str) -> String {
    let letters: Vec<char> = without_hash(hashtag).chars().collect();
    let mut spaced = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        if at > 0 && starts_word(letters[at - 1], letter, letters.get(at + 1)) {
            spaced.push(' ');
        }
        spaced.push(if letter == '_' { ' ' } else { letter });
    }
    spaced
}

fn starts_word(before: char, letter: char, after: Option<&char>) -> bool {
    let ends_capitals = before.is_uppercase() && after.is_some_and(|after| after.is_lowercase());
    let starts_number = letter.is_numeric() && before.is_alphabetic();
    starts_number || (letter.is_uppercase() && (before.is_lowercase() || ends_capitals))
}

/// A body's nickname is known with its article: the Fed, the Toffees.
fn better_known(plain: Option<Known>, with_article: Option<Known>) -> Option<Known> {
    let nickname = with_article.filter(|known| {
        !known.is_title && plain.is_none_or(|plain| plain.popularity < known.popularity)
    });
    nickname.or(plain)
}

fn ends_in_small_word(words: &[String]) -> bool {
    matches!(words, [_, .., last] if is_small_word(last) || last == "i" || last == "a")
}

/// Whether a person's name starts with an ordinary word, or ends in a word of another case.
fn has_stray_word(text: &str, words: &[String], pack: &Pack) -> bool {
    let [first, _, ..] = words else { return false };
    let mut casings = text.split(' ').map(Casing::of);
    let ends_otherwise = casings.next() == Some(Casing::Title)
        && matches!(casings.next_back(), Some(Casing::Lower | Casing::Upper));
    let starts_plain =
        pack.word(Key::word(first)).is_some_and(|word| word.capitalised < PLAIN_WORD);
    ends_otherwise || (starts_plain && formal_name(first) == first)
}

fn remove_titles(words: &mut Vec<String>) -> Title {
    let mut title = Title::None;
    while words.len() > 1 && is_title(&words[0]) {
        title = if is_wifes_title(&words.remove(0)) { Title::Wife } else { Title::Office };
    }
    title
}
