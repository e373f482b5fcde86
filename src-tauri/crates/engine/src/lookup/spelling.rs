//! The title that a misspelt name is nearest to. The pack holds hashes and cannot list its titles,
//! so each word's variants are tried instead.

use twiner_knowledge::{Key, Pack};
use twiner_text::fold;

/// Shorter words are one letter away from too many others.
const SHORTEST_WORD: usize = 4;
const SHORTEST_LONE_WORD: usize = 6;
const MOST_WORDS: usize = 3;
/// A lone word that is commoner than this, in log10, is meant as it is.
const COMMON_WORD: f64 = -7.0;

struct Variant {
    word: String,
    key: Key,
    is_changed: bool,
    log10_probability: f64,
}

/// With one slip in each of at most two words. A title stays as it is, but Wikipedia also
/// redirects common slips, and those get another title of their article.
pub fn nearest_title(phrase: &str, pack: &Pack) -> Option<String> {
    let words: Vec<_> = phrase.split(' ').map(fold).collect();
    let typed = Key::phrase(phrase)?;
    let is_meant = |word: &String| {
        word.len() < SHORTEST_LONE_WORD
            || pack.word(Key::word(word)).is_some_and(|stats| stats.log10_probability > COMMON_WORD)
    };
    let is_plain = words
        .iter()
        .all(|word| word.len() < 20 && word.bytes().all(|byte| byte.is_ascii_lowercase()));
    if !is_plain
        || words.len() > MOST_WORDS
        || matches!(&words[..], [only] if is_meant(only))
        || (pack.is_title(typed) && !pack.is_redirect(typed))
    {
        return None;
    }
    let variants: Vec<_> = words.iter().map(|word| variants(word, pack)).collect();
    let changes = |phrase: &[&Variant]| phrase.iter().filter(|variant| variant.is_changed).count();
    let mut phrases = vec![Vec::new()];
    for options in &variants {
        let longer = phrases
            .iter()
            .flat_map(|start| options.iter().map(|next| [start, &[next][..]].concat()));
        phrases = longer.filter(|phrase| changes(phrase) <= 2).collect();
    }
    let rarity =
        |phrase: &[&Variant]| -phrase.iter().map(|variant| variant.log10_probability).sum::<f64>();
    let is_title = |phrase: &Vec<&Variant>| {
        phrase.iter().map(|variant| variant.key).reduce(Key::then).is_some_and(|key| {
            key != typed
                && pack.is_title(key)
                && pack.article(typed).is_none_or(|own| pack.article(key) == Some(own))
        })
    };
    let best = phrases
        .into_iter()
        .filter(is_title)
        .min_by(|a, b| changes(a).cmp(&changes(b)).then(rarity(a).total_cmp(&rarity(b))))?;
    Some(best.iter().map(|variant| variant.word.as_str()).collect::<Vec<_>>().join(" "))
}

/// `word`, and the known names that have its first letter and are one slip away.
fn variants(word: &str, pack: &Pack) -> Vec<Variant> {
    let mut spellings = vec![word.to_owned()];
    for at in (1..=word.len()).filter(|_| word.len() >= SHORTEST_WORD) {
        let (start, rest) = word.split_at(at);
        let after = rest.get(1..);
        spellings.extend(after.map(|after| [start, after].concat()));
        spellings.extend(rest.get(2..).map(|end| [start, &rest[1..2], &rest[..1], end].concat()));
        for letter in (0..26).map(|at| &"abcdefghijklmnopqrstuvwxyz"[at..=at]) {
            spellings.extend(
                [Some(rest), after].into_iter().flatten().map(|end| [start, letter, end].concat()),
            );
        }
    }
    let known = |spelling: String| {
        let (key, is_changed) = (Key::word(&spelling), spelling != word);
        let stats = pack.word(key).filter(|stats| !is_changed || stats.capitalised > 0.3)?;
        Some(Variant {
            word: spelling,
            key,
            is_changed,
            log10_probability: stats.log10_probability,
        })
    };
    spellings.into_iter().filter_map(known).collect()
}
