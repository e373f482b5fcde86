//! Short lists of English words that are no names, from `lists/`.

use std::sync::LazyLock;

use foldhash::HashMap;
use twiner_knowledge::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listed {
    StopWord,
    Slang,
    /// Weekdays, months and times of day.
    Calendar,
    /// Peoples, faiths and political camps, as adjectives or plurals.
    Nationality,
    /// Stands before a person's name without being part of it.
    Honorific,
    /// The short first word of a name: St., Mt., Ft.
    Prefix,
}

pub fn listed(word: Key) -> Option<Listed> {
    static LISTS: LazyLock<HashMap<Key, Listed>> = LazyLock::new(|| {
        let lists = [
            (Listed::StopWord, include_str!("../lists/stop-words.txt")),
            (Listed::Slang, include_str!("../lists/slang.txt")),
            (Listed::Calendar, include_str!("../lists/calendar.txt")),
            (Listed::Nationality, include_str!("../lists/nationalities.txt")),
            (Listed::Honorific, include_str!("../lists/honorifics.txt")),
            (Listed::Prefix, "st mt ft"),
        ];
        let entries = |(list, words): (Listed, &'static str)| {
            words.split_whitespace().map(move |word| (Key::word(word), list))
        };
        lists.into_iter().flat_map(entries).collect()
    });
    LISTS.get(&word).copied()
}
