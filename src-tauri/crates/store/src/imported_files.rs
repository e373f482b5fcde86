//! The paths of the files that were imported into the library.

use std::path::{Path, PathBuf};

use crate::{changes::UserWriter, error::Result, sql::all, user_file::UserFile};

impl UserFile {
    /// They may have been moved or deleted since.
    pub fn imported_files(&self) -> Result<Vec<PathBuf>> {
        let sql = "SELECT path FROM imported_files";
        all(&self.0, sql, [], |row| Ok(row.get_ref(0)?.as_str()?.into()))
    }
}

impl UserWriter<'_> {
    /// Adds a path, unless it is there.
    pub fn add_imported_file(&self, path: &Path) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO imported_files VALUES (?)";
        self.run(sql, [path.to_string_lossy()]).map(drop)
    }

    /// For a path at which the imported file no longer lies.
    pub fn forget_imported_file(&self, path: &Path) -> Result<()> {
        self.run("DELETE FROM imported_files WHERE path = ?", [path.to_string_lossy()]).map(drop)
    }
}
