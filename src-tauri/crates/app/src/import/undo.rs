//! Taking an import back.

use serde::Serialize;

use crate::{Error, Library, Progress, Result};

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct UndoEffect {
    pub removed: u32,
    /// Posts that a later import holds too.
    pub kept: u32,
    /// Posts of this import that someone has labelled. Samples keep their texts and labels.
    pub labelled: u32,
}

impl Library {
    /// What [`Self::undo_import`] would do.
    pub fn undo_effect(&self, collection: u32, import: u32) -> Result<UndoEffect> {
        let file = self.open_collection(collection)?.1;
        let counts = file.undo_counts(import)?;
        let (removed, kept) = counts
            .ok_or_else(|| Error::failed(format!("This collection has no import {import}.")))?;
        let (keys, mut labelled) = (self.user.lock().labelled_keys(collection)?, 0);
        for key in keys {
            labelled += u32::from(file.find_key(&key)?.is_some_and(|(_, owner)| owner == import));
        }
        Ok(UndoEffect { removed, kept, labelled })
    }

    /// Removes the posts that only this import holds. Labels, corrections and the watchlist stay.
    pub fn undo_import(&self, collection: u32, import: u32, progress: &Progress) -> Result<()> {
        progress.begin("Undoing the import", 0);
        self.undo_effect(collection, import)?;
        self.open_collection(collection)?.1.undo_import(import)?;
        Ok(self.user.lock().note_change()?)
    }
}
