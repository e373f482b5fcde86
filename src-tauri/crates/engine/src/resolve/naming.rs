//! Chooses which name of an entity to show, and writes it as a newspaper would.

use index_vec::IndexVec;
use twiner_knowledge::{Key, Known, Pack};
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
const FULLER_THAN_SURNAME: f32 = 200.0;
const FULLER_THAN_WORD: f32 = 40.0;
const FULLER_THAN_PHRASE: f32 = 3.0;
const KNOWN_TITLE: f32 = 3.0;
const WITH_EXTRAS: f32 = 0.05;
const AS_HASHTAG: f32 = 0.01;
/// Initials name an entity if they are this many times commoner than all of its other names.
const INITIALS_RATIO: u32 = 3;
/// A word that the language writes in capitals this often stays so.
const OFTEN_IN_CAPITALS: f64 = 0.3;

/// The usual full name among `members`, of which there is one at least.
pub fn best_name(members: &[NameId], names: &IndexVec<NameId, Name>) -> NameId {
    if let Some(full) = listed_full_form(members, names) {
        return full;
    }
    let (initials, others): (Vec<NameId>, Vec<NameId>) =
        members.iter().partition(|&&id| names[id].is_acronym);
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
    };
    short.filter(keeps_initials).unwrap_or(full)
}

/// Texas, among Texas and TX.
fn listed_full_form(members: &[NameId], names: &IndexVec<NameId, Name>) -> Option<NameId> {
    let listed = members.iter().copied().filter(|&id| full_form(&names[id].letters).is_some());
    let full = full_form(&names[listed.min()?].letters)?;
    members.iter().copied().filter(|&id| names[id].letters == full).min()
}

/// In a tie, the commoner.
fn best_by(ids: &[NameId], merit: impl Fn(NameId) -> f32) -> Option<NameId> {
    ids.iter().copied().max_by(|&a, &b| merit(a).total_cmp(&merit(b)).then(b.cmp(&a)))
}

fn merit(name: &Name) -> f32 {
    // A known title is printed in words, even if every post has it as a hashtag.
    let is_title = name.meaning.is_some_and(|known| known.is_title || starts_title(name, known));
    let hashtags = (name.uses - name.written_uses) as f32;
    let mut merit = name.written_uses as f32 + hashtags * if is_title { 1.0 } else { AS_HASHTAG };
    if has_extras(name) {
        merit *= WITH_EXTRAS;
    }
    if is_title {
        merit *= KNOWN_TITLE;
    }
    merit
}

/// Manchester City starts its title, and Man City does not.
fn starts_title(name: &Name, known: Known) -> bool {
    name.words.len() > 1 && squeezed(known.title).starts_with(&name.letters)
}

/// What a name gains by being fuller than the `usual` one.
fn fullness(name: &Name, usual: &Name) -> f32 {
    if name.words.len() <= usual.words.len() || has_extras(name) {
        return 1.0;
    }
    let is_whole = usual.meaning.is_some_and(|known| known.is_title) && !usual.is_common_word();
    let holds_usual = usual.words.iter().all(|word| name.words.contains(word));
    let is_person = name.may_be_person() && usual.may_be_person() && name.is_established();
    match usual.words.len() {
        1 if is_person && name.words.last() == usual.words.last() => FULLER_THAN_SURNAME,
        1 if is_person => FULLER_THAN_WORD,
        _ if is_whole || !holds_usual => 1.0,
        1 => FULLER_THAN_WORD,
        _ => FULLER_THAN_PHRASE,
    }
}

/// President Lee, Acme Inc, the City of Leeds, Waco TX.
fn has_extras(name: &Name) -> bool {
    let words: Vec<&str> = name.words.iter().map(String::as_str).collect();
    name.is_ragged
        || name.words_before_region().is_some()
        || name.title != Title::None
        || matches!(words[..], [_, .., last] if is_ending(last))
        || matches!(words[..], [_, .., "football", "club"] | ["city" | "state", "of", ..])
}

/// A name with its case mended, and without a `#`, "the" or "'s" that is no part of it.
pub fn printable(name: &Name, pack: &Pack) -> String {
    // The 's of McDonald's is its own.
    let title = name.meaning.map(|known| known.plain_title());
    if title == Some(&name.text) {
        return name.text.clone();
    }
    let text = if has_own_article(name) { &name.text } else { bare(&name.text) };
    let lacks_capitals = name.words.len() > 1
        && title.is_some_and(|title| {
            title.eq_ignore_ascii_case(text) && capitals(title) > capitals(text)
        });
    let is_careless = lacks_capitals
        || name.is_hashtag()
        || text == text.to_lowercase()
        || is_shouted(name, text);
    if !is_careless {
        let first_word = text.split(' ').next().unwrap_or(text);
        let is_typed = name.types.best().is_some();
        let starts_small = is_typed && Casing::of(first_word) == Casing::Lower;
        return if starts_small { capitalised(text) } else { text.to_owned() };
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
    Casing::of(text) == Casing::Upper && (!name.is_acronym || is_proper_word)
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
    if all_capitals.is_some() { capitalised(&word.to_lowercase()) } else { capitalised(word) }
}

fn capitals(text: &str) -> usize {
    text.chars().filter(|letter| letter.is_uppercase()).count()
}

fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}
