//! Finds the names that may be other ways to write a whole name.

use std::hash::Hash;

use foldhash::HashMap;
use index_vec::IndexVec;

use super::{
    link::{Link, Resemblance},
    name::{Name, NameId, Title},
    word_lists::{formal_name, is_ending, is_small_word, written_out},
};

/// A name is compared with this many of the commonest that share its key.
const MOST_COMPARED: usize = 12;

/// Links each name to the commoner ones that it may be a variant of.
pub fn variant_links(names: &IndexVec<NameId, Name>) -> Vec<Link> {
    let mut links = Vec::new();
    for (from, to) in pairs_with_one_key(names, core) {
        links.push(Link { from, to, resemblance: Resemblance::SameCore });
    }
    for (from, to) in pairs_with_one_key(names, surname) {
        if have_like_first_names(&names[from].words, &names[to].words) {
            links.push(Link { from, to, resemblance: Resemblance::SamePerson });
        }
    }
    let same_title = pairs_with_one_key(names, |name| Some(phrase(name)?.meaning?.title));
    let same_article = pairs_with_one_key(names, |name| phrase(name)?.article);
    for (from, to) in same_title.into_iter().chain(same_article) {
        links.push(Link { from, to, resemblance: Resemblance::SameEntry });
    }
    links
}

/// Each name with each commoner one that has the same key.
fn pairs_with_one_key<'a, K: Hash + Eq>(
    names: &'a IndexVec<NameId, Name>,
    key_of: impl Fn(&'a Name) -> Option<K>,
) -> Vec<(NameId, NameId)> {
    let mut by_key = HashMap::<K, Vec<NameId>>::default();
    let mut pairs = Vec::new();
    for (id, name) in names.iter_enumerated() {
        let Some(key) = key_of(name) else { continue };
        let commoner = by_key.entry(key).or_default();
        pairs.extend(commoner.iter().map(|&other| (id, other)));
        if commoner.len() < MOST_COMPARED {
            commoner.push(id);
        }
    }
    pairs
}

fn phrase(name: &Name) -> Option<&Name> {
    (name.words.len() > 1).then_some(name)
}

fn surname(name: &Name) -> Option<&String> {
    phrase(name).filter(|name| name.may_be_person())?.words.last()
}

/// What stays of a name without its endings and small words, with its abbreviations written out.
fn core(name: &Name) -> Option<String> {
    let mut words: Vec<&str> = name.words.iter().map(String::as_str).collect();
    if words.len() == 1 {
        // "Judge Lee" is a short name of its own, and may be another Lee than "Lee" is.
        return (name.title == Title::None).then(|| name.letters.clone());
    }
    match words[..] {
        [_, .., "football", "club"] => words.truncate(words.len() - 2),
        [_, .., last] if is_ending(last) => words.truncate(words.len() - 1),
        [adjective, "party"] => words[0] = adjective.strip_suffix("ic").unwrap_or(adjective),
        [_, _, .., "bill" | "law"] if !name.may_be_person() => {
            words.pop();
            words.push("act");
        }
        [_, .., "police", "department" | "dept" | "force" | "service"] => drop(words.pop()),
        ["fc" | "afc", ..] => drop(words.remove(0)),
        // The Ministry of Health is the Health Ministry.
        ["department" | "dept" | "ministry", "of" | "for", ..] => words.rotate_left(2),
        _ => {}
    }
    if let [word] = words[..] {
        return Some(word.to_owned());
    }
    let core: String =
        words.into_iter().filter(|word| !is_small_word(word)).map(written_out).collect();
    (!core.is_empty()).then_some(core)
}

fn have_like_first_names(a: &[String], b: &[String]) -> bool {
    let ([first_a, middle_a @ .., _], [first_b, middle_b @ .., _]) = (a, b) else { return false };
    let middles_agree = middle_a.is_empty()
        || middle_b.is_empty()
        || one_starts_the_other(&middle_a.concat(), &middle_b.concat());
    middles_agree
        && (formal_name(first_a) == formal_name(first_b) || one_starts_the_other(first_a, first_b))
}

fn one_starts_the_other(a: &str, b: &str) -> bool {
    a.starts_with(b) || b.starts_with(a)
}
