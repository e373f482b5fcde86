//! What can go wrong with a file of the library, in words for its user.

use std::{
    io,
    path::{Path, PathBuf},
};

use rusqlite::ErrorCode;

pub type Result<T> = std::result::Result<T, StoreError>;

/// Why a file of the library could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{} is from a newer version of TwiNER. Update TwiNER to open it.", .0.display())]
    Newer(PathBuf),
    #[error("{} is not a TwiNER file of the right kind.", .0.display())]
    Foreign(PathBuf),
    #[error("{} is missing.", .0.display())]
    Missing(PathBuf),
    #[error("{} is damaged, or is not a TwiNER file.", .0.display())]
    Unreadable(PathBuf),
    #[error("Cannot write to {}. Check that its folder is not read-only, and that the disk has space.", .0.display())]
    Unwritable(PathBuf),
    #[error("{}", explain(.0))]
    Sqlite(#[from] rusqlite::Error),
    #[error("The library could not be upgraded, and is unchanged: {0}")]
    Migration(rusqlite_migration::Error),
    #[error("A file of the library is damaged: {0}.")]
    Damaged(String),
}

impl StoreError {
    /// For `map_err`.
    pub(crate) fn unwritable(path: &Path) -> impl Fn(io::Error) -> Self {
        move |_| Self::Unwritable(path.into())
    }

    /// Whether the file itself is at fault, and not the disk, its permissions or its version.
    pub fn is_damage(&self) -> bool {
        match self {
            Self::Missing(_) | Self::Unreadable(_) | Self::Damaged(_) => true,
            Self::Sqlite(
                rusqlite::Error::FromSqlConversionFailure(..)
                | rusqlite::Error::InvalidColumnType(..)
                | rusqlite::Error::Utf8Error(..),
            ) => true,
            Self::Sqlite(error) => matches!(
                error.sqlite_error_code(),
                Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)
            ),
            _ => false,
        }
    }
}

impl From<rusqlite_migration::Error> for StoreError {
    fn from(error: rusqlite_migration::Error) -> Self {
        match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            other => Self::Migration(other),
        }
    }
}

impl From<postcard::Error> for StoreError {
    fn from(_: postcard::Error) -> Self {
        Self::Damaged("an analysis cannot be read".into())
    }
}

fn explain(error: &rusqlite::Error) -> String {
    let words = match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => {
            "The disk is full. Nothing is lost; free some space and try again."
        }
        Some(ErrorCode::SystemIoFailure) => {
            "The disk is full or failing. Nothing is lost; free some space and try again."
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => {
            "The library is read-only. Check the permissions of its folder."
        }
        Some(ErrorCode::DatabaseBusy) => {
            "Another import is still writing to this collection. Try again when it ends."
        }
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            "A file of the library is damaged."
        }
        _ => return format!("The library could not be read or written: {error}."),
    };
    words.into()
}
