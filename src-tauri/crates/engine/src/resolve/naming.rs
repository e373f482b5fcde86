//! Chooses which name of an entity to show, and writes it as a newspaper would.

use index_vec::IndexVec;
use twiner_knowledge::{Key, Pack};
use twiner_text::{Casing, EntityType, fold};

use super::{
    name::{Name, NameId, Title},
    word_lists::{full_form, is_ending, is_small_word},
};
use crate::{
    index::bare,
    words::{squeezed, without_hash},
};

// A name's uses count this many times over when the names of one entity are compared.
const FULL_NAME_OF_PERSON: f32 = 200.0;
/// It holds the usual name, and more. Less is gained over a name of several words.
const FULLER_THAN_WORD: f32 = 40.0;
const FULLER_THAN_PHRASE: f32 = 3.0;
const KNOWN_TITLE: f32 = 3.0;
const WITH_EXTRAS: f32 = 0.05;
const AS_HASHTAG: f32 = 0.01;
const LISTED_SHORT_FORM: f32 = 0.001;
/// Initials name an entity if they are this many times commoner than all of its other names.
const INITIALS_RATIO: u32 = 3;
/// A word that the language writes in capitals this often stays so.
const OFTEN_IN_CAPITALS: f64 = 0.3;

/// The usual full name among `members`, of which there is one at least.
pub fn best_name(members: &[NameId], names: &IndexVec<NameId, Name>) -> NameId {
    let (initials, others): (Vec<NameId>, Vec<NameId>) =
        members.iter().partition(|&&id| names[id].is_acronym());
    let short = best_by(&initials, |id| merit(&names[id]));
    let Some(usual) = best_by(&others, |id| merit(&names[id])) else {
        return short.unwrap_or(members[0]);
    };
    let full = best_by(&others, |id| merit(&names[id]) * fullness(&names[id], &names[usual]));
    let full = full.unwrap_or(usual);

    let other_uses: u32 = others.iter().map(|&id| names[id].written_uses).sum();
    let keeps_initials = |&short: &NameId| {
        names[short].written_uses > INITIALS_RATIO * other_uses
            && names[full].types.best() != Some(EntityType::Per)
            && full_form(&names[short].letters) != Some(&names[full].letters)
    };
    short.filter(keeps_initials).unwrap_or(full)
}

/// In a tie, the commoner.
fn best_by(ids: &[NameId], merit: impl Fn(NameId) -> f32) -> Option<NameId> {
    ids.iter().copied().max_by(|&a, &b| merit(a).total_cmp(&merit(b)).then(b.cmp(&a)))
}

fn merit(name: &Name) -> f32 {
    let mut merit = name.written_uses as f32 + AS_HASHTAG * name.uses as f32;
    if has_extras(name) {
        merit *= WITH_EXTRAS;
    }
    if name.meaning.is_some_and(|known| known.is_title) {
        merit *= KNOWN_TITLE;
    }
    if is_listed_short_form(name) {
        merit *= LISTED_SHORT_FORM;
    }
    merit
}

/// What a name gains by being fuller than the `usual` one.
fn fullness(name: &Name, usual: &Name) -> f32 {
    if name.words.len() <= usual.words.len() || has_extras(name) {
        return 1.0;
    }
    let is_whole = usual.meaning.is_some_and(|known| known.is_title) && !usual.is_common_word();
    let holds_usual = usual.words.iter().all(|word| name.words.contains(word));
    match usual.words.len() {
        1 if name.may_be_person() && usual.may_be_person() && name.is_established() => {
            FULL_NAME_OF_PERSON
        }
        _ if is_whole || !holds_usual => 1.0,
        1 => FULLER_THAN_WORD,
        _ => FULLER_THAN_PHRASE,
    }
}

/// President Lee, Acme Inc, the City of Leeds.
fn has_extras(name: &Name) -> bool {
    let words: Vec<&str> = name.words.iter().map(String::as_str).collect();
    name.is_ragged
        || name.title != Title::None
        || matches!(words[..], [_, .., last] if is_ending(last))
        || matches!(words[..], [_, .., "football", "club"] | ["city" | "state", "of", ..])
}

fn is_listed_short_form(name: &Name) -> bool {
    full_form(&name.letters).is_some_and(|full| full != name.letters)
}

/// A name with its case mended, and without a `#`, "the" or "'s" that is no part of it.
pub fn printable(name: &Name, pack: &Pack) -> String {
    // The 's of McDonald's is its own.
    let title = name.meaning.map(|known| known.plain_title());
    if title == Some(&name.text) {
        return name.text.clone();
    }
    let text = if has_own_article(name) { &name.text } else { bare(&name.text) };
    let is_careless = name.is_hashtag() || text == text.to_lowercase() || is_shouted(name, text);
    if !is_careless {
        return text.to_owned();
    }
    if let Some(title) = title.filter(|title| squeezed(title) == squeezed(text)) {
        return title.to_owned();
    }
    if name.is_hashtag() && name.word.is_some_and(|word| word.capitalised > 0.5) {
        return recased(without_hash(text), true, pack);
    }
    if name.is_hashtag() || name.types.best().is_none() {
        return text.to_owned();
    }
    let words = text.split(' ').enumerate();
    words.map(|(at, word)| recased(word, at == 0, pack)).collect::<Vec<_>>().join(" ")
}

/// The Hague has one, and The United States has not.
fn has_own_article(name: &Name) -> bool {
    let is_known_without = name.types.best() == Some(EntityType::Loc)
        && name.meaning.is_some_and(|known| !known.title.starts_with("The "));
    name.text.starts_with("The ") && !is_known_without
}

/// A few capitals are initials, unless they are a person's or a well-known place's name.
fn is_shouted(name: &Name, text: &str) -> bool {
    let is_proper_word = name.word.is_some_and(|word| {
        word.capitalised > 0.5 && word.all_capitals < OFTEN_IN_CAPITALS && name.meaning.is_some()
    });
    Casing::of(text) == Casing::Upper && (!name.is_acronym() || is_proper_word)
}

/// A word that the pack does not know may be initials, so its capitals stay.
fn recased(word: &str, is_first: bool, pack: &Pack) -> String {
    let folded = fold(word);
    let all_capitals = pack.word(Key::word(&folded)).map(|known| known.all_capitals);
    if !is_first && is_small_word(&folded) {
        return word.to_lowercase();
    }
    if all_capitals.is_some_and(|share| share >= OFTEN_IN_CAPITALS) {
        return word.to_uppercase();
    }
    let (first, rest) = word.split_at(word.ceil_char_boundary(1));
    first.to_uppercase() + &if all_capitals.is_some() { rest.to_lowercase() } else { rest.into() }
}
