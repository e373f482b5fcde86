//! The corrections that are in force.

use serde::Serialize;
use twiner_engine::entities::{Correction, RecordedCorrection};
use twiner_store::{CollectionId, CorrectionId, UserFile, UserWriter};

use crate::{collection::Collection, error::Result, loading::recorded_corrections};

/// A correction with its number, and in words.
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
            Correction::KeepApart { entity, other } => {
                format!("Kept “{entity}” apart from “{other}”")
            }
            Correction::Split { spelling } => format!("Split off “{spelling}”"),
            Correction::Rename { entity, name } => format!("Renamed “{entity}” to “{name}”"),
            Correction::SetType { entity, entity_type } => {
                format!("Changed “{entity}” to {}", entity_type.code())
            }
            Correction::Hide { entity } => format!("Marked “{entity}” as not an entity"),
            Correction::Add { name, .. } => format!("Added “{name}”"),
            Correction::Ignore { name } => format!("Left the other uses of “{name}” uncounted"),
        };
        Self { id, correction, description }
    }
}

/// Oldest first.
pub fn list(collection: &Collection) -> Result<Vec<StoredCorrection>> {
    collection.read(|user| described(user, collection.id()))
}

pub(super) fn described(
    user: &UserFile,
    collection: CollectionId,
) -> Result<Vec<StoredCorrection>> {
    let all = recorded_corrections(user, collection)?.into_iter();
    Ok(all.map(|(id, recorded)| StoredCorrection::new(id, recorded.correction)).collect())
}

pub(super) fn store(
    user: &UserWriter,
    collection: CollectionId,
    recorded: RecordedCorrection,
) -> Result<StoredCorrection> {
    let id = user.add_correction(collection, &serde_json::to_string(&recorded)?)?;
    Ok(StoredCorrection::new(id, recorded.correction))
}
