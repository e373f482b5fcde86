//! Writes the table of known entities.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use twiner_text::EntityType;

use crate::{
    Key,
    known::{ENTRY_BYTES, POPULARITY_STEP, name_key, without_qualifier},
    table::TableWriter,
};

/// Less known entities are left out.
const LEAST_POPULARITY: f32 = 2.0;
/// An alias, or a title cut short, speaks for its entity this much less than the title does.
const ALIAS_WEIGHT: f32 = 0.7;
/// Stand before or after the name of a sports club in a title.
const CLUB_MARKS: [&str; 12] =
    ["F.C.", "A.F.C.", "FC", "AFC", "CF", "SC", "S.C.", "AC", "A.C.", "A.S.", "S.L.", "S.S.C."];

/// One row of the source table.
pub struct KnownEntity<'a> {
    pub title: &'a str,
    pub entity_type: Option<EntityType>,
    pub popularity: f32,
    /// Without its `@`, or empty.
    pub handle: &'a str,
    pub aliases: Vec<&'a str>,
}

/// All that one name may mean.
#[derive(Default)]
struct Meanings {
    title_offset: u32,
    is_title: bool,
    popularity: f32,
    club_popularity: f32,
    by_type: [f32; 4],
}

/// Collects entities. The same rows in the same order give the same bytes.
#[derive(Default)]
pub struct KnownBuilder {
    titles: String,
    names: BTreeMap<Key, Meanings>,
}

impl KnownBuilder {
    /// Adds an entity under its title, its aliases and its handle.
    pub fn add(&mut self, entity: &KnownEntity) {
        if entity.popularity < LEAST_POPULARITY {
            return;
        }
        let title = without_qualifier(entity.title);
        self.add_name(title, entity, true);
        for alias in entity.aliases.iter().copied().chain(club_name(title)) {
            self.add_name(alias, entity, false);
        }
        if !entity.handle.is_empty() {
            self.add_name(&format!("@{}", entity.handle), entity, false);
        }
        self.titles.push_str(entity.title);
        self.titles.push('\n');
    }

    fn add_name(&mut self, name: &str, entity: &KnownEntity, is_title: bool) {
        let is_club = club_name(without_qualifier(entity.title)).is_some();
        let popularity = entity.popularity * if is_title { 1.0 } else { ALIAS_WEIGHT };
        let meanings = self.names.entry(name_key(name)).or_default();
        if popularity > meanings.popularity {
            meanings.title_offset = self.titles.len() as u32;
            meanings.is_title = is_title;
            meanings.popularity = popularity;
        }
        if is_club {
            meanings.club_popularity = meanings.club_popularity.max(popularity);
        }
        if let Some(entity_type) = if is_club { Some(EntityType::Org) } else { entity.entity_type }
        {
            let best = &mut meanings.by_type[entity_type as usize];
            *best = best.max(popularity);
        }
    }

    /// Writes the names, then the titles that they point to.
    pub fn finish(self, output: &mut impl Write) -> io::Result<()> {
        let scratch = tempfile::tempdir()?;
        let mut table = TableWriter::new(scratch.path());
        for (key, meanings) in self.names {
            table.insert(key, meanings.encode())?;
        }
        table.write(scratch.path(), output)?;
        output.write_all(self.titles.as_bytes())
    }
}

impl Meanings {
    fn encode(&self) -> [u8; ENTRY_BYTES] {
        let mut bytes = [0; ENTRY_BYTES];
        bytes[..3].copy_from_slice(&self.title_offset.to_le_bytes()[..3]);
        bytes[3] = self.is_title.into();
        bytes[4] = steps(self.popularity);
        bytes[5] = steps(self.club_popularity);
        bytes[6..].copy_from_slice(&self.by_type.map(steps));
        bytes
    }
}

fn steps(popularity: f32) -> u8 {
    (popularity / POPULARITY_STEP).round() as u8
}

/// `Burnley F.C.` is the club Burnley, and `FC Porto` the club Porto.
fn club_name(title: &str) -> Option<&str> {
    let (first, after_first) = title.split_once(' ')?;
    let (before_last, last) = title.rsplit_once(' ')?;
    if CLUB_MARKS.contains(&last) {
        Some(before_last)
    } else {
        CLUB_MARKS.contains(&first).then_some(after_first)
    }
}
