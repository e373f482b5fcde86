//! The user's work: the list of collections, their settings, corrections and watchlists.

use std::path::Path;

use rusqlite::{Connection, params};

use crate::{
    Result,
    connection::{USER, all, open},
};

#[derive(Clone, Debug)]
pub struct CollectionRecord {
    pub id: u32,
    pub name: String,
    pub file: String,
    pub timezone: String,
    pub method: Option<String>,
    pub pack: Option<String>,
    pub read_options: String,
}

pub struct UserFile(pub(crate) Connection);

impl UserFile {
    pub fn open(path: &Path, may_create: bool) -> Result<Self> {
        open(path, &USER, may_create).map(Self)
    }

    /// Changes whenever another connection has written to the file.
    pub fn outside_changes(&self) -> Result<u32> {
        Ok(self.0.pragma_query_value(None, "data_version", |row| row.get(0))?)
    }

    /// Lets other programs see that another of the library's files has changed.
    pub fn note_change(&self) -> Result<()> {
        Ok(self.0.execute_batch("INSERT INTO settings VALUES ('changes', '1') ON CONFLICT DO UPDATE SET value = value + 1")?)
    }

    pub fn collections(&self) -> Result<Vec<CollectionRecord>> {
        let sql = "SELECT id, name, file, timezone, method, pack, read_options FROM collections ORDER BY name";
        all(&self.0, sql, [], |row| {
            let (id, name, file, timezone, method, pack, read_options) = row.try_into()?;
            Ok(CollectionRecord { id, name, file, timezone, method, pack, read_options })
        })
    }

    /// `None` if the name is taken.
    pub fn add_collection(&self, name: &str, file: &str, timezone: &str) -> Result<Option<u32>> {
        let sql = "INSERT OR IGNORE INTO collections (name, file, timezone) VALUES (?, ?, ?) RETURNING id";
        Ok(all(&self.0, sql, [name, file, timezone], |row| row.get(0))?.pop())
    }

    /// `false` if the name is taken.
    pub fn rename_collection(&self, id: u32, name: &str) -> Result<bool> {
        Ok(self
            .0
            .execute("UPDATE OR IGNORE collections SET name = ? WHERE id = ?", params![name, id])?
            > 0)
    }

    pub fn set_timezone(&self, id: u32, timezone: &str) -> Result<()> {
        self.run("UPDATE collections SET timezone = ?2 WHERE id = ?1", id, timezone)
    }

    pub fn set_method(&self, id: u32, method: &str) -> Result<()> {
        self.run("UPDATE collections SET method = ?2 WHERE id = ?1", id, method)
    }

    pub fn set_pack(&self, id: u32, file: Option<&str>) -> Result<()> {
        self.run("UPDATE collections SET pack = ?2 WHERE id = ?1", id, file)
    }

    pub fn setting(&self, name: &str) -> Result<Option<String>> {
        Ok(all(&self.0, "SELECT value FROM settings WHERE name = ?", [name], |row| row.get(0))?
            .pop())
    }

    pub fn set_setting(&self, name: &str, value: &str) -> Result<()> {
        self.0.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [name, value])?;
        Ok(())
    }

    pub fn set_read_options(&self, id: u32, options: &str) -> Result<()> {
        self.run("UPDATE collections SET read_options = ?2 WHERE id = ?1", id, options)
    }

    pub fn delete_collection(&self, id: u32) -> Result<()> {
        self.0.execute("DELETE FROM collections WHERE id = ?", [id])?;
        Ok(())
    }

    /// With their ids, oldest first.
    pub fn corrections(&self, collection: u32) -> Result<Vec<(u32, String)>> {
        let sql = "SELECT id, correction FROM corrections WHERE collection = ? ORDER BY id";
        all(&self.0, sql, [collection], |row| row.try_into())
    }

    pub fn add_correction(&self, collection: u32, correction: &str) -> Result<u32> {
        self.run(
            "INSERT INTO corrections (collection, correction) VALUES (?1, ?2)",
            collection,
            correction,
        )?;
        Ok(self.0.last_insert_rowid() as u32)
    }

    pub fn delete_correction(&self, collection: u32, id: u32) -> Result<()> {
        self.run("DELETE FROM corrections WHERE collection = ?1 AND id = ?2", collection, id)
    }

    pub fn watchlist(&self, collection: u32) -> Result<Vec<String>> {
        all(&self.0, "SELECT spelling FROM watchlist WHERE collection = ?", [collection], |row| {
            row.get(0)
        })
    }

    pub fn watch(&self, collection: u32, spelling: &str) -> Result<()> {
        self.run("INSERT OR IGNORE INTO watchlist VALUES (?1, ?2)", collection, spelling)
    }

    pub fn unwatch(&self, collection: u32, spelling: &str) -> Result<()> {
        self.run(
            "DELETE FROM watchlist WHERE collection = ?1 AND spelling = ?2",
            collection,
            spelling,
        )
    }

    pub(crate) fn run(&self, sql: &str, id: u32, value: impl rusqlite::ToSql) -> Result<()> {
        self.0.execute(sql, params![id, value])?;
        Ok(())
    }
}
