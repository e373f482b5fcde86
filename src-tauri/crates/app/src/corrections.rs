//! Making, listing and undoing corrections. Each is on disk before its call returns.

use serde::Serialize;
use twiner_engine::{
    Method,
    entities::{Correction, Entities, RecordedCorrection, record},
};
use twiner_store::{CollectionId, CorrectionId, Topic, UserFile};

use crate::{
    collection::Collection,
    error::{CollectionError, Result},
    loading,
    names::checked_name,
    recognisers,
};

/// A correction that is in force.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct StoredCorrection {
    pub id: CorrectionId,
    pub correction: Correction,
    pub description: String,
}

impl StoredCorrection {
    fn new(id: CorrectionId, correction: Correction) -> Self {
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
        Self { id, correction, description }
    }
}

/// Oldest first.
pub fn list(collection: &Collection) -> Result<Vec<StoredCorrection>> {
    collection.read(|user| stored(user, collection.id()))
}

fn stored(user: &UserFile, collection: CollectionId) -> Result<Vec<StoredCorrection>> {
    let mut corrections = Vec::new();
    for (id, json) in user.corrections(collection)? {
        let recorded: RecordedCorrection = serde_json::from_str(&json)?;
        corrections.push(StoredCorrection::new(id, recorded.correction));
    }
    Ok(corrections)
}

/// `method` is the one whose entities the user is looking at. A correction that is asked for again,
/// as by a double click, is stored once.
pub fn correct(
    collection: &Collection,
    method: &Method,
    correction: Correction,
) -> Result<StoredCorrection> {
    let correction = with_checked_name(correction)?;
    let mut earlier = list(collection)?;
    if let Some(latest) = earlier.pop_if(|latest| latest.correction == correction) {
        return Ok(latest);
    }
    let recogniser = recognisers::of_collection(collection, method)?;
    let entities = &loading::snapshot(collection, method, &*recogniser)?.entities;
    if let Correction::Add { name, .. } = &correction
        && !loading::is_in_any_post(&collection.file()?, name)?
    {
        return Err(CollectionError::NameInNoPost(name.clone()).into());
    }
    let recorded = record(entities, correction)?;
    if let Some(same) = earlier.into_iter().rfind(|old| old.correction == recorded.correction)
        && holds(entities, &same.correction)
    {
        return Ok(same);
    }
    collection.write(Topic::Corrections, |user| {
        // The second of two clicks may have got past the first check while the first was stored.
        let latest = stored(user, collection.id())?.pop();
        if let Some(latest) = latest.filter(|latest| latest.correction == recorded.correction) {
            return Ok(latest);
        }
        let id = user.add_correction(collection.id(), &serde_json::to_string(&recorded)?)?;
        Ok(StoredCorrection::new(id, recorded.correction))
    })
}

fn with_checked_name(mut correction: Correction) -> Result<Correction> {
    if let Correction::Rename { name, .. } | Correction::Add { name, .. } = &mut correction {
        *name = checked_name(name)?.into();
    }
    Ok(correction)
}

/// Whether the entities are as `correction` would make them.
fn holds(entities: &Entities, correction: &Correction) -> bool {
    let Some(id) = entities.find(correction.subject()) else { return false };
    match correction {
        Correction::Merge { .. } | Correction::Split { .. } => false,
        Correction::Rename { name, .. } => entities.name(id) == name,
        Correction::SetType { entity_type, .. } => entities.entity_type(id) == Some(*entity_type),
        Correction::Hide { .. } => entities.is_hidden(id),
        Correction::Add { entity_type, .. } => {
            !entities.is_hidden(id)
                && entity_type.is_none_or(|own| entities.entity_type(id) == Some(own))
        }
    }
}

/// Undoes the correction with this id, or else the latest, and gives it back.
pub fn undo(collection: &Collection, id: Option<CorrectionId>) -> Result<StoredCorrection> {
    collection.write(Topic::Corrections, |user| {
        let mut corrections = stored(user, collection.id())?.into_iter();
        let found = corrections.rfind(|stored| id.is_none_or(|id| id == stored.id));
        let found = found.ok_or(CollectionError::NothingToUndo)?;
        user.delete_correction(found.id)?;
        Ok(found)
    })
}
