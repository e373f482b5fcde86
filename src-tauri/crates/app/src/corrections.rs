//! Corrections and the watchlist. Each is on disk before its call returns.

use serde::Serialize;
use twiner_engine::{
    Method,
    entities::{Correction, Entities, EntityId},
};

use crate::{Error, Library, Result, collections::checked_name, snapshot::find_uses};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct StoredCorrection {
    pub id: u32,
    pub correction: Correction,
    pub description: String,
}

impl Library {
    /// Oldest first.
    pub fn corrections(&self, collection: u32) -> Result<Vec<StoredCorrection>> {
        let stored = self.user.lock().corrections(collection)?;
        stored
            .into_iter()
            .map(|(id, json)| Ok(described(id, serde_json::from_str(&json)?)))
            .collect()
    }

    /// `method` is the one whose entities the correction names.
    pub fn correct(
        &self,
        collection: u32,
        method: &Method,
        correction: Correction,
    ) -> Result<StoredCorrection> {
        let entities = self.entities(collection, method)?;
        let reference = |entity: &str| {
            find_entity(&entities, entity).map(|id| entities.reference(id).to_owned())
        };
        let correction = match correction {
            Correction::Merge { entity, into } if reference(&entity)? == reference(&into)? => {
                return Err(Error::failed(format!(
                    "“{entity}” and “{into}” are one entity already."
                )));
            }
            Correction::Merge { entity, into } => {
                Correction::Merge { entity: reference(&entity)?, into: reference(&into)? }
            }
            Correction::Split { spelling } => {
                if entities.spellings(find_entity(&entities, &spelling)?).len() < 2 {
                    return Err(Error::failed(format!(
                        "“{spelling}” is its entity’s only spelling."
                    )));
                }
                Correction::Split { spelling }
            }
            Correction::Rename { entity, name } if is_anothers(&entities, &name, &entity) => {
                return Err(Error::failed(format!(
                    "Another entity is called “{name}”. Merge the two, or choose another name."
                )));
            }
            Correction::Rename { entity, name } => Correction::Rename {
                entity: reference(&entity)?,
                name: checked_name(&name)?.into(),
            },
            Correction::SetType { entity, entity_type } => {
                Correction::SetType { entity: reference(&entity)?, entity_type }
            }
            Correction::Hide { entity } => Correction::Hide { entity: reference(&entity)? },
            Correction::Add { name, entity_type } => {
                let name = checked_name(&name)?.to_owned();
                if find_uses(&self.open_collection(collection)?.1, &name, None)?.uses.is_empty() {
                    return Err(Error::failed(format!(
                        "No post holds the name “{name}”. Check its spelling."
                    )));
                }
                Correction::Add { name, entity_type }
            }
        };
        Ok(described(
            self.user.lock().add_correction(collection, &serde_json::to_string(&correction)?)?,
            correction,
        ))
    }

    /// Undoes the correction with this id, or else the latest, and gives it back.
    pub fn undo_correction(&self, collection: u32, id: Option<u32>) -> Result<StoredCorrection> {
        let found = self
            .corrections(collection)?
            .into_iter()
            .rfind(|stored| id.is_none_or(|id| id == stored.id));
        let found = found.ok_or_else(|| Error::failed("There is no such correction to undo."))?;
        self.user.lock().delete_correction(collection, found.id)?;
        Ok(found)
    }

    pub fn watchlist(&self, collection: u32) -> Result<Vec<String>> {
        Ok(self.user.lock().watchlist(collection)?)
    }

    /// A name can be watched before any post has it.
    pub fn set_watched(
        &self,
        collection: u32,
        method: &Method,
        name: &str,
        is_watched: bool,
    ) -> Result<()> {
        let entities = self.entities(collection, method)?;
        let (name, id) = (checked_name(name)?, entities.find(name));
        if is_watched {
            return Ok(self
                .user
                .lock()
                .watch(collection, id.map_or(name, |id| entities.reference(id)))?);
        }
        for spelling in self.watchlist(collection)? {
            if spelling.eq_ignore_ascii_case(name)
                || (id.is_some() && entities.find(&spelling) == id)
            {
                self.user.lock().unwatch(collection, &spelling)?;
            }
        }
        Ok(())
    }
}

pub(crate) fn find_entity(entities: &Entities, name: &str) -> Result<EntityId> {
    entities
        .find(name)
        .ok_or_else(|| Error::failed(format!("No entity is spelled “{name}” in this collection.")))
}

fn is_anothers(entities: &Entities, name: &str, entity: &str) -> bool {
    let holder = entities.find(name.trim()).filter(|&id| entities.name(id) == name.trim());
    holder.is_some_and(|id| Some(id) != entities.find(entity) && !entities.is_hidden(id))
}

fn described(id: u32, correction: Correction) -> StoredCorrection {
    let description = match &correction {
        Correction::Merge { entity, into } => format!("Merged “{entity}” into “{into}”"),
        Correction::Split { spelling } => format!("Split off “{spelling}”"),
        Correction::Rename { entity, name } => format!("Renamed “{entity}” to “{name}”"),
        Correction::SetType { entity, entity_type } => {
            format!("Changed “{entity}” to {}", entity_type.code())
        }
        Correction::Hide { entity } => format!("Marked “{entity}” as not an entity"),
        Correction::Add { name, .. } => format!("Added “{name}”"),
    };
    StoredCorrection { id, correction, description }
}
