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
const LONGEST_WORD: usize = 19;
const MOST_CHANGED_WORDS: usize = 2;
/// A word that has a capital in more than this share of its uses may be part of a name.
const CAPITALISED_AS_NAME: f64 = 0.3;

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
    if !may_be_misspelt(&words, pack) || (pack.is_title(typed) && !pack.is_redirect(typed)) {
        return None;
    }
    let variants: Vec<_> = words.iter().map(|word| variants(word, pack)).collect();
    let titles =
        combinations(&variants).into_iter().filter(|phrase| is_other_title(phrase, typed, pack));
    let best =
        titles.min_by(|a, b| changes(a).cmp(&changes(b)).then(rarity(a).total_cmp(&rarity(b))))?;
    Some(best.iter().map(|variant| variant.word.as_str()).collect::<Vec<_>>().join(" "))
}

fn may_be_misspelt(words: &[String], pack: &Pack) -> bool {
    if let [only] = words {
        let stats = pack.word(Key::word(only));
        if only.len() < SHORTEST_LONE_WORD
            || stats.is_some_and(|stats| stats.log10_probability > COMMON_WORD)
        {
            return false;
        }
    }
    words.len() <= MOST_WORDS
        && words.iter().all(|word| {
            word.len() <= LONGEST_WORD && word.bytes().all(|byte| byte.is_ascii_lowercase())
        })
}

/// Every phrase of one variant of each word, unless too many of them are changed.
fn combinations(variants: &[Vec<Variant>]) -> Vec<Vec<&Variant>> {
    let mut phrases = vec![Vec::new()];
    for options in variants {
        let mut longer = Vec::new();
        for start in &phrases {
            for next in options {
                if changes(start) + usize::from(next.is_changed) <= MOST_CHANGED_WORDS {
                    longer.push([start, &[next][..]].concat());
                }
            }
        }
        phrases = longer;
    }
    phrases
}

fn changes(phrase: &[&Variant]) -> usize {
    phrase.iter().filter(|variant| variant.is_changed).count()
}

fn rarity(phrase: &[&Variant]) -> f64 {
    -phrase.iter().map(|variant| variant.log10_probability).sum::<f64>()
}

/// If `typed` leads to an article, the title must lead to the same one.
fn is_other_title(phrase: &[&Variant], typed: Key, pack: &Pack) -> bool {
    let Some(key) = phrase.iter().map(|variant| variant.key).reduce(Key::then) else {
        return false;
    };
    key != typed
        && pack.is_title(key)
        && pack.article(typed).is_none_or(|own| pack.article(key) == Some(own))
}

/// `word`, and the known names that have its first letter and are one slip away.
fn variants(word: &str, pack: &Pack) -> Vec<Variant> {
    let mut spellings = vec![word.to_owned()];
    if word.len() >= SHORTEST_WORD {
        spellings.extend(slips(word));
    }
    let mut variants = Vec::new();
    for spelling in spellings {
        let key = Key::word(&spelling);
        let is_changed = spelling != word;
        if let Some(stats) = pack.word(key)
            && (!is_changed || stats.capitalised > CAPITALISED_AS_NAME)
        {
            variants.push(Variant {
                word: spelling,
                key,
                is_changed,
                log10_probability: stats.log10_probability,
            });
        }
    }
    variants
}

/// An ASCII word with one letter after the first dropped, swapped, added or replaced.
fn slips(word: &str) -> Vec<String> {
    let mut slips = Vec::new();
    for at in 1..=word.len() {
        let (start, rest) = word.split_at(at);
        if !rest.is_empty() {
            slips.push([start, &rest[1..]].concat());
        }
        if rest.len() >= 2 {
            slips.push([start, &rest[1..2], &rest[..1], &rest[2..]].concat());
        }
        for letter in 'a'..='z' {
            let mut buffer = [0];
            let letter = &*letter.encode_utf8(&mut buffer);
            slips.push([start, letter, rest].concat());
            if !rest.is_empty() {
                slips.push([start, letter, &rest[1..]].concat());
            }
        }
    }
    slips
}
