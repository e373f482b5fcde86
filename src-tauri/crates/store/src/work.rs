//! All that a user has done in one collection, copied from one file to another.

use rusqlite::{params_from_iter, types::Value};

use crate::{CollectionRecord, Result, Sample, UserFile, connection::all};

/// A table, the column that names its row's owner, and that owner's table.
pub const OWNED: [(&str, &str, &str); 9] = [
    ("corrections", "collection", "collections"),
    ("watchlist", "collection", "collections"),
    ("label_types", "collection", "collections"),
    ("lessons", "collection", "collections"),
    ("samples", "collection", "collections"),
    ("sample_posts", "sample", "samples"),
    ("annotators", "sample", "samples"),
    ("annotations", "annotator", "annotators"),
    ("label_edits", "annotator", "annotators"),
];
/// Their first column is an id in the whole file, so a copy of a row gets a new one.
const NUMBERED: [&str; 4] = ["corrections", "samples", "annotators", "label_edits"];

impl UserFile {
    /// Adds a collection with the work that `source` has under its id, and gives its new id. Its
    /// name must be free. Call it [atomically](Self::atomically).
    pub fn copy_collection(&self, source: &Self, record: &CollectionRecord) -> Result<u32> {
        let CollectionRecord { id, name, file, timezone, method, pack, read_options } = record;
        // A type may have been merged into a later one.
        self.0.pragma_update(None, "defer_foreign_keys", true)?;
        let sql = "INSERT INTO collections VALUES (NULL, ?, ?, ?, ?, ?, ?)";
        let copy =
            self.0.prepare(sql)?.insert((name, file, timezone, method, pack, read_options))?;
        self.copy_owned(source, "collections", &Value::from(*id), copy)?;
        Ok(copy as u32)
    }

    /// Adds a sample of `source` to a collection that it was once in, and so has its types. Call it
    /// [atomically](Self::atomically).
    pub fn copy_sample(&self, source: &Self, sample: &Sample, collection: u32) -> Result<()> {
        let copy = self.add_sample(&Sample { collection, ..sample.clone() }, &[])?;
        self.copy_owned(source, "samples", &sample.id.into(), copy.into())
    }

    fn copy_owned(&self, source: &Self, owners: &str, owner: &Value, new_owner: i64) -> Result<()> {
        for (table, column, _) in OWNED.iter().filter(|(.., parent)| *parent == owners) {
            let select = format!("SELECT * FROM {table} WHERE {column} = ? ORDER BY 1");
            let (width, place) = source
                .0
                .prepare_cached(&select)
                .and_then(|rows| Ok((rows.column_count(), rows.column_index(column)?)))?;
            let insert = format!("INSERT INTO {table} VALUES ({})", vec!["?"; width].join(", "));
            let rows: Vec<Vec<Value>> =
                all(&source.0, &select, [owner], |row| (0..width).map(|at| row.get(at)).collect())?;
            for mut row in rows {
                row[place] = new_owner.into();
                let old_id =
                    NUMBERED.contains(table).then(|| std::mem::replace(&mut row[0], Value::Null));
                let new_id = self.0.prepare_cached(&insert)?.insert(params_from_iter(row))?;
                old_id.map(|old_id| self.copy_owned(source, table, &old_id, new_id)).transpose()?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_table_of_work_is_left_out() {
        let folder = tempfile::tempdir().unwrap();
        let file = UserFile::open(&folder.path().join("user"), true).unwrap();
        let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name";
        let mut tables: Vec<String> = all(&file.0, sql, [], |row| row.get(0)).unwrap();
        tables.retain(|name| OWNED.iter().all(|(table, ..)| table != name));
        assert_eq!(tables, ["collections", "settings"]);
    }
}
