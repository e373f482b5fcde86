//! The entities that Wikipedia knows, by their titles, aliases and handles. Searched in place.

use std::sync::LazyLock;

use twiner_text::{EntityType, fold};

use crate::{Key, table::Table};

static BUILT_IN: &[u8] = include_bytes!("../../../../assets/entities.table");

/// A byte holds a popularity in steps of this size.
pub(crate) const POPULARITY_STEP: f32 = 0.2;
/// The bytes of an entry: its title's offset, the title's flag, and six popularities.
pub(crate) const ENTRY_BYTES: usize = 10;

/// What is known of a name. The table is patchy and dated, so this is evidence and never an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Known {
    /// The best-known entity of this name, by its title: `Chelsea F.C.`, `Python (language)`.
    pub title: &'static str,
    /// The name is that title, and not an alias.
    pub is_title: bool,
    /// How well known that entity is, from 2 to about 35.
    pub popularity: f32,
    /// The popularity of the best-known sports club of this name, or 0.
    pub club_popularity: f32,
    by_type: [f32; 4],
}

impl Known {
    /// Looks up a name or an `@handle`, ignoring case, accents, spaces and signs.
    pub fn find(name: &str) -> Option<Self> {
        static TABLE: LazyLock<(Table<ENTRY_BYTES>, &str)> = LazyLock::new(|| {
            let mut position = 0;
            let table = Table::locate(BUILT_IN, &mut position).expect("the table is whole");
            (table, str::from_utf8(&BUILT_IN[position..]).expect("its titles are text"))
        });
        let (table, titles) = &*TABLE;
        let [a, b, c, is_title, best, club, by_type @ ..] = table.get(BUILT_IN, name_key(name))?;
        let offset = u32::from_le_bytes([a, b, c, 0]) as usize;
        Some(Self {
            title: titles.get(offset..)?.lines().next()?,
            is_title: is_title == 1,
            popularity: popularity(best),
            club_popularity: popularity(club),
            by_type: by_type.map(popularity),
        })
    }

    /// The popularity of the best-known entity of this name and type, or 0.
    pub fn popularity_as(&self, entity_type: EntityType) -> f32 {
        self.by_type[entity_type as usize]
    }

    /// The title without what only tells it from others: `Python (language)` is `Python`.
    pub fn plain_title(&self) -> &'static str {
        without_qualifier(self.title)
    }
}

fn popularity(steps: u8) -> f32 {
    f32::from(steps) * POPULARITY_STEP
}

pub(crate) fn without_qualifier(title: &str) -> &str {
    title.split(" (").next().unwrap_or(title)
}

pub(crate) fn name_key(name: &str) -> Key {
    let mut letters = fold(name);
    letters.retain(|c| c.is_alphanumeric() || matches!(c, '@' | '+'));
    Key::word(&letters)
}
