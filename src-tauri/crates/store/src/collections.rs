//! The list of collections with their settings, and the settings of the whole library.

use rusqlite::params;

use crate::{changes::UserWriter, error::Result, ids::CollectionId, sql::all, user_file::UserFile};

/// A collection as the user's file lists it.
#[derive(Clone, Debug)]
pub struct CollectionRecord {
    pub id: CollectionId,
    pub name: String,
    /// Its file of posts, in the folder `collections`.
    pub file: String,
    pub timezone: String,
    /// JSON: the method that the window shows.
    pub method: Option<String>,
    /// In the folder `packs`. `None` for the built-in one.
    pub pack: Option<String>,
    /// JSON: import options by the shape of a file.
    pub read_options: String,
}

impl UserFile {
    /// In order of name.
    pub fn collections(&self) -> Result<Vec<CollectionRecord>> {
        let sql = "SELECT id, name, file, timezone, method, pack, read_options FROM collections ORDER BY name";
        all(&self.0, sql, [], |row| {
            let (id, name, file, timezone, method, pack, read_options) = row.try_into()?;
            Ok(CollectionRecord { id, name, file, timezone, method, pack, read_options })
        })
    }

    /// A setting of the whole library, as JSON.
    pub fn setting(&self, name: &str) -> Result<Option<String>> {
        let sql = "SELECT value FROM settings WHERE name = ?";
        Ok(all(&self.0, sql, [name], |row| row.get(0))?.pop())
    }
}

impl UserWriter<'_> {
    /// `None` if the name is taken.
    pub fn add_collection(
        &self,
        name: &str,
        file: &str,
        timezone: &str,
    ) -> Result<Option<CollectionId>> {
        let sql = "INSERT OR IGNORE INTO collections (name, file, timezone) VALUES (?, ?, ?) RETURNING id";
        Ok(all(&self.0, sql, [name, file, timezone], |row| row.get(0))?.pop())
    }

    /// `false` if the name is taken.
    pub fn rename_collection(&self, id: CollectionId, name: &str) -> Result<bool> {
        self.run("UPDATE OR IGNORE collections SET name = ? WHERE id = ?", params![name, id])
    }

    /// Sets the zone of a collection's days.
    pub fn set_timezone(&self, id: CollectionId, timezone: &str) -> Result<()> {
        self.set_column("timezone", id, Some(timezone))
    }

    /// Sets [`CollectionRecord::method`].
    pub fn set_method(&self, id: CollectionId, method: &str) -> Result<()> {
        self.set_column("method", id, Some(method))
    }

    /// Sets [`CollectionRecord::pack`].
    pub fn set_pack(&self, id: CollectionId, file: Option<&str>) -> Result<()> {
        self.set_column("pack", id, file)
    }

    /// Sets [`CollectionRecord::read_options`].
    pub fn set_read_options(&self, id: CollectionId, options: &str) -> Result<()> {
        self.set_column("read_options", id, Some(options))
    }

    fn set_column(
        &self,
        column: &'static str,
        id: CollectionId,
        value: Option<&str>,
    ) -> Result<()> {
        let sql = format!("UPDATE collections SET {column} = ? WHERE id = ?");
        self.run(&sql, params![value, id]).map(drop)
    }

    /// With all the user's work on it.
    pub fn delete_collection(&self, id: CollectionId) -> Result<()> {
        self.run("DELETE FROM collections WHERE id = ?", [id]).map(drop)
    }

    /// Sets a setting of the whole library to some JSON.
    pub fn set_setting(&self, name: &str, value: &str) -> Result<()> {
        self.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", [name, value]).map(drop)
    }
}
