//! What can go wrong in importing posts, besides reading their files.

use std::path::PathBuf;

use twiner_store::ImportId;

use super::code::ErrorCode;

/// Why an import is not made, or not undone.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("{} is a saved collection. Open it by itself.", .0.display())]
    SavedCollection(PathBuf),
    #[error(
        "{file} is in this collection already, read with other options. Undo import {import} first, or use a new collection."
    )]
    ReadAnotherWay { file: String, import: ImportId },
    #[error("This collection has no import {0}.")]
    Unknown(ImportId),
}

impl ImportError {
    pub(super) fn code(&self) -> ErrorCode {
        match self {
            Self::SavedCollection(_) => ErrorCode::SavedCollection,
            _ => ErrorCode::Failed,
        }
    }
}
