//! A form of the collection, taken apart so that it can be compared with others.

use index_vec::define_index_type;
use twiner_knowledge::{Article, Key, Known, Pack, WordStats};
use twiner_text::{Casing, EntityType};

use super::{
    typing::{Topic, TypeShares},
    word_lists::{formal_name, is_small_word, is_title, is_wifes_title},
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
            word: if words.len() == 1 { pack.word(Key::word(&letters)) } else { None },
            is_ragged: known.is_none() && is_ragged(bare(text), &words, may_be_person, pack),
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
        self.meaning.is_some() || (self.uses >= FEWEST_USES && !self.is_ragged)
    }

    /// Whether it is only ever written as a hashtag.
    pub fn is_hashtag(&self) -> bool {
        self.text.starts_with(['#', '＃'])
    }

    /// A few capitals, such as `NYPD` or `#ucl`: a hashtag's case says little.
    pub fn is_acronym(&self) -> bool {
        let is_capitals = Casing::of(without_hash(bare(&self.text))) == Casing::Upper;
        self.words.len() == 1
            && self.letters.len() <= LONGEST_ACRONYM
            && (is_capitals || (self.is_hashtag() && self.word.is_none()))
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

fn is_ragged(text: &str, words: &[String], is_person: bool, pack: &Pack) -> bool {
    let [first, .., last] = words else { return false };
    if is_small_word(last) {
        return true;
    }
    let ends_small = text.starts_with(char::is_uppercase)
        && text.rsplit(' ').next().is_some_and(|word| Casing::of(word) == Casing::Lower);
    let starts_plain =
        pack.word(Key::word(first)).is_some_and(|word| word.capitalised < PLAIN_WORD);
    is_person && (ends_small || (starts_plain && formal_name(first) == first))
}

fn remove_titles(words: &mut Vec<String>) -> Title {
    let mut title = Title::None;
    while words.len() > 1 && is_title(&words[0]) {
        title = if is_wifes_title(&words.remove(0)) { Title::Wife } else { Title::Office };
    }
    title
}
