//! Finds the longer names that a short name may stand for.

use foldhash::HashMap;
use index_vec::IndexVec;
use rayon::prelude::*;
use twiner_text::EntityType;

use super::{
    link::{Link, Resemblance},
    name::{Name, NameId, Title, split_words},
    word_lists::{formal_name, full_form, is_prefix, is_small_word},
};

/// A short name is compared with this many of the commonest names that it may stand for.
const MOST_COMPARED: usize = 12;
/// Only a name with this many uses gets a nickname.
const FEWEST_USES_TO_CLIP: u32 = 3;
const SHORTEST_CLIPPED_PERSON: usize = 2;
const SHORTEST_CLIPPED_THING: usize = 3;
const LONGEST_CLIPPED: usize = 7;

/// The letters of a short name, and how it comes from the long one.
type Shortening = (String, Resemblance);

/// Links each name to the longer ones that it may be short for.
pub fn short_name_links(names: &IndexVec<NameId, Name>) -> Vec<Link> {
    let mut by_letters = HashMap::<&str, Vec<NameId>>::default();
    for (id, name) in names.iter_enumerated() {
        by_letters.entry(&name.letters).or_default().push(id);
    }
    let long_names = names.raw.par_iter().enumerate();
    let mut links: Vec<Link> =
        long_names.flat_map_iter(|(at, _)| links_to(at.into(), names, &by_letters)).collect();
    links.extend(listed_links(names));
    links.extend(alias_links(names));
    links.sort_by_key(|link| (link.from, link.resemblance as u8));
    let same_kind = links.chunk_by(|a, b| a.from == b.from && a.resemblance == b.resemblance);
    same_kind.flat_map(|links| links.iter().take(MOST_COMPARED)).copied().collect()
}

fn links_to(
    to: NameId,
    names: &IndexVec<NameId, Name>,
    by_letters: &HashMap<&str, Vec<NameId>>,
) -> Vec<Link> {
    let long = &names[to];
    let mut links = Vec::new();
    for (letters, resemblance) in shortenings(long) {
        for &from in by_letters.get(letters.as_str()).into_iter().flatten() {
            let short = &names[from];
            let fits = match resemblance {
                Resemblance::Initials => short.is_acronym,
                Resemblance::Clipped => short.words.len() == 1 && short.title == Title::None,
                Resemblance::WithoutRegion => !short.is_common_word(),
                Resemblance::SameCore => short.title == Title::Office,
                _ => true,
            };
            if fits && from != to {
                links.push(Link { from, to, resemblance });
            }
        }
    }
    links
}

fn shortenings(long: &Name) -> Vec<Shortening> {
    let mut all = parts(long);
    if let Some(cut) = long.words_before_region() {
        all.push((long.words[..cut].concat(), Resemblance::WithoutRegion));
    }
    if long.words.len() == 1 && long.title == Title::None {
        // "Judge Lee" may be whoever "Lee" is.
        all.push((long.letters.clone(), Resemblance::SameCore));
    }
    all.extend(initials(long).into_iter().map(|letters| (letters, Resemblance::Initials)));
    if long.uses >= FEWEST_USES_TO_CLIP && !long.is_acronym {
        all.extend(clippings(long).into_iter().map(|letters| (letters, Resemblance::Clipped)));
    }
    if let [adjective, party] = &long.words[..]
        && party == "party"
    {
        let member = adjective.strip_suffix("ic").unwrap_or(adjective);
        all.push((format!("{member}s"), Resemblance::ShortForm));
    }
    all
}

/// Its first words, and its last words.
fn parts(long: &Name) -> Vec<Shortening> {
    let mut parts = Vec::new();
    for cut in 1..long.words.len() {
        let first = long.words[..cut].concat();
        let last = long.words[cut..].concat();
        if is_prefix(&first) {
            parts.push((last, Resemblance::WithoutPrefix));
        } else if long.may_be_person() {
            parts.extend([(first, Resemblance::FirstName), (last, Resemblance::Surname)]);
        } else {
            parts.extend([(first, Resemblance::FirstWords), (last, Resemblance::LastWords)]);
        }
    }
    parts
}

/// With and without small words, of the name itself and of its known title.
fn initials(long: &Name) -> Vec<String> {
    let mut phrases = vec![long.words.clone()];
    let known = long.meaning.filter(|_| !long.is_acronym);
    phrases.extend(known.map(|known| split_words(known.plain_title())));
    // A club's hashtag often has an FC that its name lacks.
    if long.types.best() == Some(EntityType::Org) && (long.is_club || long.words.len() > 1) {
        phrases.push([&long.words[..], &["fc".to_owned()]].concat());
    }
    let mut all = Vec::new();
    for words in phrases.iter().filter(|words| words.len() > 1) {
        all.push(words.iter().map(|word| initial(word)).collect());
        all.push(
            words.iter().filter(|word| !is_small_word(word)).map(|word| initial(word)).collect(),
        );
    }
    all.sort_unstable();
    all.dedup();
    all
}

/// Numbers, and words that are initials already, stay whole.
fn initial(word: &str) -> &str {
    if matches!(word, "fc" | "us" | "uk" | "ii" | "iii") || word.starts_with(char::is_numeric) {
        word
    } else {
        &word[..word.ceil_char_boundary(1)]
    }
}

/// The starts of a name of one word, or of a person's first name and surname.
fn clippings(long: &Name) -> Vec<String> {
    let is_person = long.may_be_person();
    if long.words.len() > if is_person { 2 } else { 1 } {
        return Vec::new();
    }
    let shortest = if is_person { SHORTEST_CLIPPED_PERSON } else { SHORTEST_CLIPPED_THING };
    let mut all = Vec::new();
    for word in long.words.iter().filter(|word| word.chars().all(char::is_alphabetic)) {
        for (end, _) in word.char_indices().take(LONGEST_CLIPPED + 1).skip(shortest) {
            all.push(word[..end].to_owned());
            if !is_person && word.ends_with('s') {
                all.push(format!("{}s", &word[..end]));
            }
        }
        if is_person && formal_name(word) != word {
            all.push(formal_name(word).to_owned());
        }
    }
    all
}

/// Each standard short form is linked to its full form, or to the commonest if that is not used.
fn listed_links(names: &IndexVec<NameId, Name>) -> Vec<Link> {
    let mut by_full_form = HashMap::<&str, Vec<NameId>>::default();
    for (id, name) in names.iter_enumerated().filter(|(_, name)| name.title == Title::None) {
        if let Some(full) = full_form(&name.letters) {
            by_full_form.entry(full).or_default().push(id);
        }
    }
    let mut links = Vec::new();
    for (full, forms) in by_full_form {
        let to = forms.iter().copied().find(|&id| names[id].letters == full).unwrap_or(forms[0]);
        for from in forms.into_iter().filter(|&from| from != to) {
            links.push(Link { from, to, resemblance: Resemblance::ShortForm });
        }
    }
    links
}

/// One word that is known as an alias is linked to another name of that entity.
fn alias_links(names: &IndexVec<NameId, Name>) -> Vec<Link> {
    let mut by_title = HashMap::<&str, NameId>::default();
    for (id, name) in names.iter_enumerated() {
        if let Some(known) = name.meaning.filter(|known| known.is_title || name.words.len() > 1) {
            by_title.entry(known.title).or_insert(id);
        }
    }
    let mut links = Vec::new();
    for (from, name) in names.iter_enumerated().filter(|(_, name)| name.words.len() == 1) {
        let Some(known) = name.meaning.filter(|known| !known.is_title) else { continue };
        let to = *by_title.entry(known.title).or_insert(from);
        if to != from {
            links.push(Link { from, to, resemblance: Resemblance::SameEntry });
        }
    }
    links
}
