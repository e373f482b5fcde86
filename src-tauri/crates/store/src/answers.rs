//! What online sources of sentences have answered.

use std::path::Path;

use rusqlite::{Connection, params};

use crate::{
    connection::{ANSWERS, open},
    error::Result,
    sql::all,
};

/// A connection to the cache of answers. It can be emptied without loss.
pub struct AnswerFile(pub(crate) Connection);

impl AnswerFile {
    /// The file is made if it is missing.
    pub fn open(path: &Path) -> Result<Self> {
        open(path, &ANSWERS, true).map(Self)
    }

    /// The documents, as JSON, that a service gave for a page of a query.
    pub fn get(&self, service: &str, query: &str, page: u32) -> Result<Option<String>> {
        let sql = "SELECT documents FROM answers WHERE service = ? AND query = ? AND page = ?";
        Ok(all(&self.0, sql, params![service, query, page], |row| row.get(0))?.pop())
    }

    /// Stores what [`Self::get`] gives.
    pub fn set(&self, service: &str, query: &str, page: u32, documents: &str) -> Result<()> {
        self.0.execute(
            "INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)",
            params![service, query, page, documents],
        )?;
        Ok(())
    }

    /// How many answers are stored.
    pub fn count(&self) -> Result<u32> {
        Ok(self.0.query_one("SELECT count(*) FROM answers", [], |row| row.get(0))?)
    }

    /// Deletes every answer, and leaves no trace of it in the file.
    pub fn clear(&self) -> Result<()> {
        Ok(self.0.execute_batch("DELETE FROM answers; VACUUM")?)
    }
}
