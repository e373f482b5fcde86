//! What a file is, by its content.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::Path,
};

use twiner_knowledge::Pack;
use twiner_store::DatabaseRole;
use zip::ZipArchive;

/// The file with the user's work, in the zip that a saved collection is.
pub const SAVED_WORK: &str = "work.sqlite";

/// A file is only ever replaced by one of its own kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Backup,
    SavedCollection,
    Pack,
    PartOfLibrary,
    /// An export, or any file that is not TwiNER's.
    Other,
}

impl FileKind {
    /// Reads the start of the file.
    pub fn of(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let mut header = Vec::new();
        (&file).take(DatabaseRole::HEADER_BYTES).read_to_end(&mut header)?;
        Ok(match DatabaseRole::of(&header) {
            Some(DatabaseRole::Backup) => Self::Backup,
            Some(DatabaseRole::PartOfLibrary) => Self::PartOfLibrary,
            None if Pack::is_header(&header) => Self::Pack,
            None if header.starts_with(b"PK") && holds_work(file) => Self::SavedCollection,
            None => Self::Other,
        })
    }

    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::Backup => "a backup",
            Self::SavedCollection => "a saved collection",
            Self::Pack => "a knowledge pack",
            Self::PartOfLibrary => "a file of a library",
            Self::Other => "another kind of file",
        }
    }
}

fn holds_work(zip: File) -> bool {
    ZipArchive::new(BufReader::new(zip)).is_ok_and(|zip| zip.index_for_name(SAVED_WORK).is_some())
}
