//! A collection's corrections and its watchlist.

use rusqlite::params;

use crate::{
    changes::UserWriter,
    error::Result,
    ids::{CollectionId, CorrectionId},
    sql::all,
    user_file::UserFile,
};

impl UserFile {
    /// As JSON, oldest first.
    pub fn corrections(&self, collection: CollectionId) -> Result<Vec<(CorrectionId, String)>> {
        let sql = "SELECT id, correction FROM corrections WHERE collection = ? ORDER BY id";
        all(&self.0, sql, [collection], |row| row.try_into())
    }

    /// The spellings that are watched.
    pub fn watchlist(&self, collection: CollectionId) -> Result<Vec<String>> {
        let sql = "SELECT spelling FROM watchlist WHERE collection = ?";
        all(&self.0, sql, [collection], |row| row.get(0))
    }
}

impl UserWriter<'_> {
    /// Adds a correction, as JSON, after all others.
    pub fn add_correction(
        &self,
        collection: CollectionId,
        correction: &str,
    ) -> Result<CorrectionId> {
        let sql = "INSERT INTO corrections (collection, correction) VALUES (?, ?) RETURNING id";
        Ok(self.0.query_one(sql, params![collection, correction], |row| row.get(0))?)
    }

    /// Removes a correction. The later ones stay.
    pub fn delete_correction(&self, id: CorrectionId) -> Result<()> {
        self.run("DELETE FROM corrections WHERE id = ?", [id]).map(drop)
    }

    /// Adds a spelling to the watchlist, unless it is there.
    pub fn watch(&self, collection: CollectionId, spelling: &str) -> Result<()> {
        self.run("INSERT OR IGNORE INTO watchlist VALUES (?, ?)", params![collection, spelling])
            .map(drop)
    }

    /// Takes a spelling off the watchlist.
    pub fn unwatch(&self, collection: CollectionId, spelling: &str) -> Result<()> {
        let sql = "DELETE FROM watchlist WHERE collection = ? AND spelling = ?";
        self.run(sql, params![collection, spelling]).map(drop)
    }
}
