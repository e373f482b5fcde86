//! What can go wrong with the library's folder, its backups, and the files that a user saves.

use std::{io, path::PathBuf};

use super::code::ErrorCode;

/// Why a library is not opened or restored, or a file not saved.
#[derive(Debug, thiserror::Error)]
pub enum UpkeepError {
    #[error("There is no home folder. Name a folder for the library in TWINER_LIBRARY.")]
    NoHomeFolder,
    #[error("{} is not a TwiNER library: it holds other files, such as “{example}”. Name a library, or a new or empty folder.", folder.display())]
    NotALibrary { folder: PathBuf, example: String },
    #[error("Cannot keep a library in {}: {cause}. It needs a folder that is not read-only.", folder.display())]
    UnfitFolder { folder: PathBuf, cause: io::Error },
    #[error("Another TwiNER window or command has the library open. Close it, and try again.")]
    InUse,
    #[error("Choose a place outside the library’s own folder.")]
    InsideLibrary,
    #[error("{} is an imported file, and would be lost. Choose another name.", .0.display())]
    ImportedFile(PathBuf),
    #[error("{} is {found}, and would be lost. Choose another name, or delete it first.", path.display())]
    OtherKind { path: PathBuf, found: &'static str },
    #[error(
        "Nothing was deleted, since no backup could be made first. {0} A collection without labels and corrections can be deleted without a backup."
    )]
    NoBackup(String),
    #[error("Nothing was changed: going back to this backup would lose later work.")]
    LaterWork,
    #[error("This is a saved collection, and no backup. Open it instead.")]
    SavedCollectionAsBackup,
    #[error("The backup has no collection “{0}”.")]
    NotInBackup(String),
    #[error("{} is damaged, or is not a saved collection; a backup is restored instead. Nothing was changed.", .0.display())]
    NotASavedCollection(PathBuf),
    /// A backup or a saved collection, with what is wrong with it as a sentence.
    #[error("{0} Nothing was changed.")]
    UnfitFile(String),
}

impl UpkeepError {
    pub(super) fn code(&self) -> ErrorCode {
        match self {
            Self::InsideLibrary | Self::ImportedFile(_) | Self::OtherKind { .. } => {
                ErrorCode::Invalid
            }
            Self::LaterWork => ErrorCode::LaterWork,
            Self::SavedCollectionAsBackup => ErrorCode::SavedCollection,
            _ => ErrorCode::Failed,
        }
    }
}
