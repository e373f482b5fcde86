//! Taking an import back.

use serde::Serialize;
use twiner_engine::Monitor;
use twiner_store::{ImportId, Topic};

use crate::{
    collection::Collection,
    error::{ImportError, Result},
    progress::Progress,
};

/// What undoing an import does to its posts.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct UndoEffect {
    pub removed: u32,
    /// Posts that a later import holds too.
    pub kept: u32,
    /// Posts of this import that someone has labelled. Samples keep their texts and labels.
    pub labelled: u32,
}

/// What [`undo`] would do.
pub fn undo_effect(collection: &Collection, import: ImportId) -> Result<UndoEffect> {
    let file = collection.file()?;
    let (removed, kept) = file.undo_counts(import)?.ok_or(ImportError::Unknown(import))?;
    let mut labelled = 0;
    for key in collection.read(|user| Ok(user.labelled_keys(collection.id())?))? {
        labelled += u32::from(file.find_key(&key)?.is_some_and(|(_, owner)| owner == import));
    }
    Ok(UndoEffect { removed, kept, labelled })
}

/// Removes the posts that only this import holds. Labels, corrections and the watchlist stay.
/// If it is cancelled, no post is removed.
pub fn undo(collection: &Collection, import: ImportId, progress: &Progress) -> Result<()> {
    let mut file = collection.file()?;
    file.undo_counts(import)?.ok_or(ImportError::Unknown(import))?;
    progress.check()?;
    progress.begin("Undoing the import", 0);
    collection.write_file(Topic::Posts, &mut file, |file| {
        let undone = file.undo_import(import, progress.cancellation());
        if undone.is_err() {
            progress.check()?;
        }
        Ok(undone?)
    })
}
