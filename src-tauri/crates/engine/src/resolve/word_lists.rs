//! General language that helps to compare names, from `lists/`. All words are folded.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use twiner_knowledge::Key;
use twiner_text::EntityType;

use crate::{
    lists::{Listed, listed},
    words::squeezed,
};

/// Whether a word stands before a person's name without being part of it.
pub fn is_title(word: &str) -> bool {
    static TITLES: LazyLock<HashSet<&str>> =
        LazyLock::new(|| include_str!("../../lists/titles.txt").split_whitespace().collect());
    TITLES.contains(word) || listed(Key::word(word)) == Some(Listed::Honorific)
}

/// Whether a title may mark the wife of the surname's best-known bearer.
pub fn is_wifes_title(word: &str) -> bool {
    matches!(word, "mrs" | "ms" | "miss" | "lady")
}

/// Whether initials and hashtags may leave a word out.
pub fn is_small_word(word: &str) -> bool {
    matches!(word, "the" | "of" | "and" | "for" | "on" | "in" | "to" | "at" | "de")
}

/// Whether a word adds nothing at the end of a name: Acme Inc, Quillton FC.
pub fn is_ending(word: &str) -> bool {
    const ENDINGS: [&str; 15] = [
        "inc",
        "corp",
        "corporation",
        "co",
        "ltd",
        "llc",
        "plc",
        "gmbh",
        "fc",
        "afc",
        "cf",
        "rfc",
        "app",
        "ai",
        "com",
    ];
    ENDINGS.contains(&word)
}

/// Whether a name is often written without these first words, which are joined.
pub fn is_prefix(letters: &str) -> bool {
    matches!(full_form(letters), Some("unitedstates" | "unitedkingdom"))
        || matches!(letters, "hurricane" | "typhoon" | "cyclone" | "storm" | "tropicalstorm")
}

/// Whether a word before a region names a part of it, and not a town in it.
pub fn is_direction(word: &str) -> bool {
    const DIRECTIONS: [&str; 8] =
        ["north", "south", "east", "west", "central", "mid", "upstate", "downtown"];
    DIRECTIONS.iter().any(|direction| word.starts_with(direction))
}

/// The type that a name has if this is its last word: an Act, a Stadium.
pub fn type_of_last_word(word: &str) -> Option<EntityType> {
    static TYPES: LazyLock<HashMap<&str, EntityType>> = LazyLock::new(|| {
        let mut types = HashMap::default();
        for line in include_str!("../../lists/last-words.txt").lines() {
            let mut words = line.split(' ');
            let code = words.next();
            let entity_type = EntityType::ALL.into_iter().find(|own| Some(own.code()) == code);
            types.extend(words.zip(entity_type.into_iter().cycle()));
        }
        types
    });
    TYPES.get(word).copied()
}

/// The first name that a nickname is short for, or else the word itself.
pub fn formal_name(first_name: &str) -> &str {
    static FORMAL: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let mut formal_names = HashMap::default();
        for line in include_str!("../../lists/nicknames.txt").lines() {
            let Some((formal, nicknames)) = line.split_once(' ') else { continue };
            formal_names.extend(nicknames.split(' ').map(|nickname| (nickname, formal)));
        }
        formal_names
    });
    FORMAL.get(first_name).unwrap_or(&first_name)
}

/// The full form of a standard short form, or of itself. Both are letters without spaces.
pub fn full_form(letters: &str) -> Option<&'static str> {
    static FULL_FORMS: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
        let mut full_forms = HashMap::default();
        for line in include_str!("../../lists/short-forms.txt").lines() {
            let forms: Vec<String> = line.split(" | ").map(squeezed).collect();
            full_forms.extend(forms.iter().map(|form| (form.clone(), forms[0].clone())));
        }
        full_forms
    });
    FULL_FORMS.get(letters).map(String::as_str)
}

/// A word of a longer name, written out: `St` in St Louis, `TX` in North TX.
pub fn written_out(word: &str) -> &str {
    match word {
        "st" => "saint",
        "mt" => "mount",
        "ft" => "fort",
        "utd" => "united",
        "dept" => "department",
        "univ" | "uni" => "university",
        "intl" => "international",
        "natl" => "national",
        "govt" => "government",
        "admin" => "administration",
        "centre" => "center",
        "pd" => "police",
        "ave" => "avenue",
        _ => full_form(word).unwrap_or(word),
    }
}
