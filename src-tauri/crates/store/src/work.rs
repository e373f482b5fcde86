//! All that a user has done in one collection, copied from one file to another.

use rusqlite::{Transaction, TransactionBehavior, params, params_from_iter, types::Value};

use crate::{
    changes::UserWriter,
    collections::CollectionRecord,
    error::Result,
    ids::{CollectionId, SampleId},
    sql::all,
    user_file::UserFile,
};

/// A table whose rows belong to those of another.
pub struct OwnedTable {
    pub name: &'static str,
    /// The column that names a row's owner, and that owner's table.
    pub owner_column: &'static str,
    pub owners: &'static str,
}

/// Every table of work but `collections`, owners first.
pub const OWNED_TABLES: [OwnedTable; 9] = [
    OwnedTable { name: "corrections", owner_column: "collection", owners: "collections" },
    OwnedTable { name: "watchlist", owner_column: "collection", owners: "collections" },
    OwnedTable { name: "label_types", owner_column: "collection", owners: "collections" },
    OwnedTable { name: "lessons", owner_column: "collection", owners: "collections" },
    OwnedTable { name: "samples", owner_column: "collection", owners: "collections" },
    OwnedTable { name: "sample_posts", owner_column: "sample", owners: "samples" },
    OwnedTable { name: "annotators", owner_column: "sample", owners: "samples" },
    OwnedTable { name: "annotations", owner_column: "annotator", owners: "annotators" },
    OwnedTable { name: "label_edits", owner_column: "annotator", owners: "annotators" },
];
/// Their first column is an id in the whole file, so a copy of a row gets a new one.
const NUMBERED_TABLES: [&str; 4] = ["corrections", "samples", "annotators", "label_edits"];

impl UserWriter<'_> {
    /// Adds a collection with the work that `source` has under its id, and gives its new id. Its
    /// name must be free.
    pub fn copy_collection(
        &self,
        source: &UserFile,
        record: &CollectionRecord,
    ) -> Result<CollectionId> {
        let CollectionRecord { id, name, file, timezone, method, pack, read_options } = record;
        // Another program may be writing to the source.
        let _one_state = Transaction::new_unchecked(&source.0, TransactionBehavior::Deferred)?;
        // A type may have been merged into a later one.
        self.0.pragma_update(None, "defer_foreign_keys", true)?;
        let sql = "INSERT INTO collections VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id";
        let values = params![name, file, timezone, method, pack, read_options];
        let copy: CollectionId = self.0.query_one(sql, values, |row| row.get(0))?;
        self.copy_owned(source, "collections", &id.0.into(), copy.0.into())?;
        Ok(copy)
    }

    /// Adds a sample of `source` to a collection that it was once in, and so has its types.
    pub fn copy_sample(
        &self,
        source: &UserFile,
        sample: SampleId,
        collection: CollectionId,
    ) -> Result<()> {
        let samples = &OWNED_TABLES[4];
        self.copy_rows(source, samples, "id", &sample.0.into(), collection.0.into())
    }

    /// Copies all that belongs to one row of the table `owners`.
    fn copy_owned(&self, source: &UserFile, owners: &str, old: &Value, new: i64) -> Result<()> {
        for table in OWNED_TABLES.iter().filter(|table| table.owners == owners) {
            self.copy_rows(source, table, table.owner_column, old, new)?;
        }
        Ok(())
    }

    /// Copies the rows that have `value` in `column`, with all that belongs to them, to a new owner.
    fn copy_rows(
        &self,
        source: &UserFile,
        table: &OwnedTable,
        column: &str,
        value: &Value,
        new_owner: i64,
    ) -> Result<()> {
        let select = format!("SELECT * FROM {} WHERE {column} = ? ORDER BY 1", table.name);
        let width = source.0.prepare_cached(&select)?.column_count();
        let owner_place = source.0.prepare_cached(&select)?.column_index(table.owner_column)?;
        let insert = format!("INSERT INTO {} VALUES ({})", table.name, vec!["?"; width].join(", "));
        let rows: Vec<Vec<Value>> =
            all(&source.0, &select, [value], |row| (0..width).map(|at| row.get(at)).collect())?;
        for mut row in rows {
            row[owner_place] = new_owner.into();
            if NUMBERED_TABLES.contains(&table.name) {
                let old_id = std::mem::replace(&mut row[0], Value::Null);
                let new_id = self.0.prepare_cached(&insert)?.insert(params_from_iter(row))?;
                self.copy_owned(source, table.name, &old_id, new_id)?;
            } else {
                self.0.prepare_cached(&insert)?.execute(params_from_iter(row))?;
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
        tables.retain(|name| OWNED_TABLES.iter().all(|table| table.name != name));
        assert_eq!(tables, ["changes", "collections", "settings"]);
    }
}
