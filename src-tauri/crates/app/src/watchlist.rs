//! The entities that a user keeps an eye on.

use serde::Serialize;
use twiner_engine::Method;
use twiner_store::Topic;

use crate::{collection::Collection, error::Result, loading, names::checked_name};

/// An entity on the watchlist.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Watched {
    /// What it is called today.
    pub name: String,
    /// Its key, or the name as it was typed while no post has it.
    pub entity: String,
}

/// In order of name. Spellings that have been merged since are listed once.
pub fn list(collection: &Collection, method: &Method) -> Result<Vec<Watched>> {
    let snapshot = loading::snapshot_of(collection, method)?;
    let entities = &snapshot.entities;
    let mut watched = Vec::new();
    for spelling in &snapshot.watchlist {
        watched.push(match entities.find(spelling) {
            Some(id) => Watched { name: entities.name(id).into(), entity: entities.key(id).into() },
            None => Watched { name: spelling.clone(), entity: spelling.clone() },
        });
    }
    watched.sort();
    watched.dedup();
    Ok(watched)
}

/// A name can be watched before any post has it.
pub fn set_watched(
    collection: &Collection,
    method: &Method,
    name: &str,
    is_watched: bool,
) -> Result<()> {
    let name = checked_name(name)?;
    let entities = &loading::snapshot_of(collection, method)?.entities;
    let id = entities.find(name);
    collection.write(Topic::Corrections, |user| {
        if is_watched {
            return Ok(user.watch(collection.id(), id.map_or(name, |id| entities.key(id)))?);
        }
        for spelling in user.watchlist(collection.id())? {
            let is_same_entity = id.is_some() && entities.find(&spelling) == id;
            if is_same_entity || spelling.eq_ignore_ascii_case(name) {
                user.unwatch(collection.id(), &spelling)?;
            }
        }
        Ok(())
    })
}
