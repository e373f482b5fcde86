//! Finds the names that are spelt nearly alike.

use foldhash::HashMap;
use index_vec::IndexVec;
use rayon::prelude::*;
use twiner_knowledge::Key;

use super::{
    link::{Link, Resemblance},
    name::{Name, NameId, Title},
};

/// A name needs this many uses to be the right spelling of another.
const FEWEST_USES: u32 = 2;
/// Shorter words differ by one letter all the time.
const SHORTEST_WORD: usize = 3;
const SHORTEST_TYPO: usize = 4;
/// Longer names are cut short or reworded, and not misspelt.
const LONGEST_NAME: usize = 24;
/// From this length on, a last e is mostly silent or a slip.
const SHORTEST_WITH_SILENT_E: usize = 6;
/// A name with an s that is this many times rarer than without it has lost an apostrophe.
const STRAY_RATIO: u32 = 20;
const MOST_COMPARED: usize = 4;

/// Links each name to the commoner ones that it may be a misspelling of.
pub fn misspelling_links(names: &IndexVec<NameId, Name>) -> Vec<Link> {
    let keys: Vec<Vec<Key>> = names.raw.par_iter().map(lookup_keys).collect();
    let mut by_key = HashMap::<Key, Vec<NameId>>::default();
    for (id, name) in names.iter_enumerated().take_while(|(_, name)| name.uses >= FEWEST_USES) {
        for &key in &keys[id.index()] {
            let holders = by_key.entry(key).or_default();
            if holders.len() < MOST_COMPARED && name.title == Title::None {
                holders.push(id);
            }
        }
    }
    let own_keys = keys.par_iter().enumerate();
    own_keys.flat_map_iter(|(at, keys)| links_from(at.into(), keys, &by_key, names)).collect()
}

fn links_from(
    from: NameId,
    keys: &[Key],
    by_key: &HashMap<Key, Vec<NameId>>,
    names: &IndexVec<NameId, Name>,
) -> Vec<Link> {
    let holders = keys.iter().filter_map(|key| by_key.get(key)).flatten();
    let mut commoner: Vec<NameId> = holders.copied().filter(|&other| other < from).collect();
    commoner.sort_unstable();
    commoner.dedup();
    let mut links = Vec::new();
    for to in commoner {
        if let Some(resemblance) = compare(&names[from], &names[to]) {
            links.push(Link { from, to, resemblance });
        }
    }
    links
}

/// Two names that sound alike, or are one edit apart, share one of these keys.
fn lookup_keys(name: &Name) -> Vec<Key> {
    let letters = &name.letters;
    if !(SHORTEST_WORD..=LONGEST_NAME).contains(&letters.len()) {
        return Vec::new();
    }
    let sounds: String = name.words.iter().map(|word| sound(word)).collect();
    let mut keys = vec![Key::word(letters), Key::word(&sounds)];
    let mut shortened = String::new();
    for (at, _) in letters.char_indices() {
        shortened.clone_from(letters);
        shortened.remove(at);
        keys.push(Key::word(&shortened));
    }
    keys
}

/// The two words in which two names differ, or their letters if their words do not line up.
pub fn differing_words<'a>(a: &'a Name, b: &'a Name) -> (&'a str, &'a str) {
    let mut differing = a.words.iter().zip(&b.words).filter(|(a, b)| a != b);
    match (differing.next(), differing.next()) {
        (Some((word_a, word_b)), None) if a.words.len() == b.words.len() => (word_a, word_b),
        _ => (&a.letters, &b.letters),
    }
}

fn compare(rarer: &Name, commoner: &Name) -> Option<Resemblance> {
    let (a, b) = differing_words(rarer, commoner);
    let shorter = a.len().min(b.len());
    if a == b || shorter < SHORTEST_WORD || is_numbered(a) || is_numbered(b) {
        return None;
    }
    if a.strip_suffix('s') == Some(b) || b.strip_suffix('s') == Some(a) {
        // Roberts is another name than Robert.
        let is_name_itself = rarer.may_be_person()
            && rarer.word.is_some()
            && STRAY_RATIO * rarer.uses > commoner.uses;
        return Some(if is_name_itself { Resemblance::Typo } else { Resemblance::Plural });
    }
    if rarer.is_acronym || commoner.is_acronym {
        return None;
    }
    let is_one_edit = shorter >= SHORTEST_TYPO && strsim::osa_distance(a, b) == 1;
    let is_swap = is_one_edit && strsim::levenshtein(a, b) == 2;
    if is_swap || sound(a) == sound(b) {
        return Some(Resemblance::SoundAlike);
    }
    is_one_edit.then_some(Resemblance::Typo)
}

/// Another number is another thing: Apollo 11, Henry VII.
fn is_numbered(word: &str) -> bool {
    word.contains(char::is_numeric) || word.chars().all(|letter| "ivx".contains(letter))
}

/// A word with one letter for each group of letters that sound alike.
fn sound(word: &str) -> String {
    let mut sounds = String::with_capacity(word.len());
    for letter in word.chars() {
        let letter = match letter {
            'y' => 'i',
            'c' | 'q' => 'k',
            'z' => 's',
            other => other,
        };
        let is_silent = letter == 'h' && !sounds.is_empty() && !sounds.ends_with(['s', 't']);
        if !is_silent && !sounds.ends_with(letter) {
            sounds.push(letter);
        }
    }
    if sounds.ends_with("ie") || (sounds.ends_with('e') && word.len() >= SHORTEST_WITH_SILENT_E) {
        sounds.pop();
    }
    sounds
}
