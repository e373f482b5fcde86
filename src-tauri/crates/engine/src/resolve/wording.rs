//! What the words of two linked names say, beyond the kind of their resemblance.

use foldhash::HashMap;
use index_vec::IndexVec;
use twiner_text::EntityType;

use super::{
    link::Resemblance,
    misspellings::differing_words,
    name::{Name, NameId, Title},
    word_lists::full_form,
};
use crate::odds::{bounded, sign};

/// A known long name is no slip of the recogniser, and the better known, the likelier it is meant.
const KNOWN_LONG_NAME: f32 = 0.9;
const PER_POPULARITY: f32 = 0.1;
const MOST_FOR_POPULARITY: f32 = 1.0;
const LONG_NAME_USED_ONCE: f32 = -1.6;
const RAGGED_LONG_NAME: f32 = -2.5;
/// Slogans and fixtures hold names too.
const LONG_NAME_IS_HASHTAG: f32 = -2.0;
/// "Lennon McCartney". It seems so if each of the two is [`TWO_NAMES_RATIO`] times commoner alone.
const TWO_NAMES_IN_ONE: f32 = -3.0;
const TWO_NAMES_RATIO: u32 = 5;
/// The Acme Widget is the Widget.
const MAKER_AND_PRODUCT: f32 = 1.5;

/// Mr and Mrs Lee are two people, whichever of them "Lee" is.
const WIFES_TITLE: f32 = -3.0;
/// Many long names have the same common word: House, Park, Union.
const COMMON_WORD: f32 = -1.2;
/// Initials are a whole name already: the NFL is not the NFL Network.
const INITIALS_AS_PART: f32 = -2.0;
const TWO_INITIALS: f32 = -1.5;
const TWO_LETTER_NICKNAME: f32 = -0.75;
/// The code of a place that is not used as a place stands for something else.
const CODE_OF_OTHER_TYPE: f32 = -3.0;
/// EU is the European Union, whatever else has those initials.
const STANDS_FOR_ANOTHER: f32 = -3.0;
/// With fewer uses, the contexts of a short name cannot bear out a weak resemblance.
const FEWEST_USES_TO_CONFIRM: u32 = 3;
const UNCONFIRMED: f32 = -1.0;
/// Texans are not Texas.
const PEOPLE_OF_PLACE: f32 = -8.0;

/// A word that the language has is seldom a misspelling.
const REAL_WORD_AS_TYPO: f32 = -1.5;
const REAL_WORD_THAT_SOUNDS_ALIKE: f32 = -0.5;
const OTHER_FIRST_LETTER: f32 = -1.5;
const SHARED_WORD: f32 = 1.5;
/// The longer a word, the less likely that another is so near it by chance.
const PER_LETTER: f32 = 0.4;
const ORDINARY_LETTERS: f32 = 6.0;

/// Weighs wording against the other names of a collection.
pub struct Wording<'a> {
    /// The commonest name with these letters.
    by_letters: HashMap<&'a str, &'a Name>,
}

impl<'a> Wording<'a> {
    /// `names` are all that are compared.
    pub fn new(names: &'a IndexVec<NameId, Name>) -> Self {
        Self { by_letters: names.iter().rev().map(|name| (name.letters.as_str(), name)).collect() }
    }

    /// The log odds that the words add to a link between `from` and `to`.
    pub fn weigh(&self, from: &Name, to: &Name, resemblance: Resemblance) -> f32 {
        let has_two_letters = from.letters.len() <= 2;
        let of_this_kind = match resemblance {
            Resemblance::SameCore | Resemblance::SamePerson | Resemblance::Plural => 0.0,
            Resemblance::SameEntry => sign(share_a_word(from, to), SHARED_WORD),
            Resemblance::SoundAlike => misspelling(from, to, REAL_WORD_THAT_SOUNDS_ALIKE),
            Resemblance::Typo => misspelling(from, to, REAL_WORD_AS_TYPO),
            Resemblance::WithoutPrefix | Resemblance::WithoutRegion => long_name(to).min(0.0),
            Resemblance::ShortForm => {
                sign(has_two_letters && is_place(to) && !is_place(from), CODE_OF_OTHER_TYPE)
            }
            Resemblance::Surname | Resemblance::FirstName => {
                let is_wife = from.title == Title::Wife && to.title != Title::Wife;
                self.part(from, to) + sign(is_wife, WIFES_TITLE)
            }
            Resemblance::FirstWords | Resemblance::LastWords => {
                let is_numbered = to.letters.ends_with(char::is_numeric);
                self.part(from, to) + sign(from.is_acronym && !is_numbered, INITIALS_AS_PART)
            }
            Resemblance::Initials => long_name(to) + sign(has_two_letters, TWO_INITIALS),
            Resemblance::Clipped => common_word(from) + sign(has_two_letters, TWO_LETTER_NICKNAME),
        };
        of_this_kind
            + sign(from.uses < FEWEST_USES_TO_CONFIRM && needs_contexts(resemblance), UNCONFIRMED)
            + sign(stands_for_another(from, to), STANDS_FOR_ANOTHER)
            + sign(is_people_of(from, to), PEOPLE_OF_PLACE)
    }

    fn part(&self, short: &Name, long: &Name) -> f32 {
        long_name(long) + common_word(short) + self.rest_of_name(short, long)
    }

    /// What it says that the rest of the long name is a name too.
    fn rest_of_name(&self, short: &Name, long: &Name) -> f32 {
        let after = long.letters.strip_prefix(&short.letters);
        let rest = after.or(long.letters.strip_suffix(&short.letters));
        let Some(rest) = rest.and_then(|rest| self.by_letters.get(rest)) else { return 0.0 };
        let is_before_other_type = after.is_none() && rest.types.best() != short.types.best();
        match rest.types.best() {
            Some(EntityType::Org) if is_before_other_type => {
                sign(short.types.best() == Some(EntityType::Misc), MAKER_AND_PRODUCT)
            }
            // Its home: the Boston Celtics.
            Some(EntityType::Loc) if is_before_other_type => 0.0,
            _ if long.meaning.is_some() || long.article.is_some() => 0.0,
            _ => sign(rest.uses.min(short.uses) > TWO_NAMES_RATIO * long.uses, TWO_NAMES_IN_ONE),
        }
    }
}

fn needs_contexts(resemblance: Resemblance) -> bool {
    use Resemblance::{Clipped, FirstName, FirstWords, Initials, LastWords};
    matches!(resemblance, FirstName | FirstWords | LastWords | Initials | Clipped)
}

/// Whether the long name is a real one, or a slip of the recogniser.
fn long_name(name: &Name) -> f32 {
    if let Some(known) = name.meaning.filter(|_| !name.is_ragged) {
        return KNOWN_LONG_NAME + (PER_POPULARITY * known.popularity).min(MOST_FOR_POPULARITY);
    }
    sign(name.uses == 1, LONG_NAME_USED_ONCE)
        + sign(name.is_ragged, RAGGED_LONG_NAME)
        + sign(name.is_hashtag(), LONG_NAME_IS_HASHTAG)
}

fn common_word(short: &Name) -> f32 {
    sign(short.is_common_word() && !short.may_be_person(), COMMON_WORD)
}

fn misspelling(rarer: &Name, commoner: &Name, against_real_word: f32) -> f32 {
    let (wrong, right) = differing_words(rarer, commoner);
    bounded(PER_LETTER * (right.len() as f32 - ORDINARY_LETTERS))
        + sign(rarer.word.is_some(), against_real_word)
        + sign(wrong.chars().next() != right.chars().next(), OTHER_FIRST_LETTER)
        + sign(right.len() < commoner.letters.len(), SHARED_WORD)
}

/// Whether a word of `short` is a word of `long`, or its start.
fn share_a_word(short: &Name, long: &Name) -> bool {
    short.words.iter().any(|own| long.words.iter().any(|other| other.starts_with(own)))
}

fn stands_for_another(short: &Name, long: &Name) -> bool {
    full_form(&short.letters)
        .is_some_and(|full| full != short.letters && full_form(&long.letters) != Some(full))
}

fn is_place(name: &Name) -> bool {
    name.types.best() == Some(EntityType::Loc)
}

fn is_people_of(people: &Name, place: &Name) -> bool {
    const ENDINGS: [&str; 9] = ["an", "ans", "er", "ers", "ite", "ites", "ese", "i", "is"];
    /// Texas loses two letters in Texans.
    const LOST_LETTERS: usize = 2;
    let stem_end = place.letters.len().saturating_sub(LOST_LETTERS);
    is_place(place)
        && people.letters.len() >= place.letters.len()
        && people.letters.starts_with(&place.letters[..place.letters.floor_char_boundary(stem_end)])
        && ENDINGS.iter().any(|end| people.letters.ends_with(end) && !place.letters.ends_with(end))
}
