//! All that a user has done in one collection, copied from one file to another.

use std::collections::HashMap;

use rusqlite::{Transaction, TransactionBehavior, params, params_from_iter, types::Value};

use crate::{
    changes::UserWriter,
    collections::CollectionRecord,
    error::Result,
    ids::{CollectionId, LabelTypeId, SampleId},
    samples::Sample,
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

impl UserFile {
    /// Whether the user has done anything in a collection, besides importing posts.
    pub fn has_work(&self, collection: CollectionId) -> Result<bool> {
        for table in tables_owned_by("collections") {
            let sql = format!("SELECT * FROM {} WHERE collection = ?", table.name);
            if self.0.prepare(&sql)?.exists([collection])? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl UserWriter<'_> {
    /// Adds a collection with the work that `source` has under its id, and gives its new id. Its
    /// name must be free.
    pub fn copy_collection(
        &self,
        source: &UserFile,
        record: &CollectionRecord,
    ) -> Result<CollectionId> {
        // Another program may be writing to the source.
        let _one_state = Transaction::new_unchecked(&source.0, TransactionBehavior::Deferred)?;
        let copy = self.add_record(record)?;
        self.copy_owned(source, "collections", &record.id.0.into(), copy.0.into())?;
        Ok(copy)
    }

    /// Adds a collection with these settings and no work, and gives its new id. Its name must be free.
    pub fn add_record(&self, record: &CollectionRecord) -> Result<CollectionId> {
        let CollectionRecord { name, file, timezone, method, pack, read_options, .. } = record;
        let sql = "INSERT INTO collections VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id";
        let values = params![name, file, timezone, method, pack, read_options];
        Ok(self.0.query_one(sql, values, |row| row.get(0))?)
    }

    /// Removes all work on the collection `to`, and gives it that on `from` in `source`, but for
    /// its samples.
    pub fn replace_work(
        &self,
        source: &UserFile,
        from: CollectionId,
        to: CollectionId,
    ) -> Result<()> {
        for table in tables_owned_by("collections") {
            self.run(&format!("DELETE FROM {} WHERE collection = ?", table.name), [to])?;
            if table.name != "samples" {
                self.copy_rows(source, table, &from.0.into(), to.0.into())?;
            }
        }
        Ok(())
    }

    /// Adds the sample that `source` has under `sample.id`, with the name and the collection of
    /// `sample`. It keeps its id, by which backups know it, unless another sample has that.
    pub fn copy_sample(&self, source: &UserFile, sample: &Sample) -> Result<SampleId> {
        let Sample { id, collection, name, kind, origin, guidelines, is_tokenized, .. } = sample;
        let sql = "INSERT INTO samples VALUES (nullif(?1, (SELECT id FROM samples WHERE id = ?1)), ?2, ?3, ?4, ?5, ?6, ?7) RETURNING id";
        let values = params![id, collection, name, kind, origin, guidelines, is_tokenized];
        let copy: SampleId = self.0.query_one(sql, values, |row| row.get(0))?;
        self.copy_owned(source, "samples", &id.0.into(), copy.0.into())?;
        Ok(copy)
    }

    /// Gives a sample's labels other ids of types. Its history of edits has the old ones, so it goes.
    pub fn renumber_types(
        &self,
        sample: SampleId,
        new_ids: &HashMap<LabelTypeId, LabelTypeId>,
    ) -> Result<()> {
        for annotator in self.annotators(sample)? {
            let mut annotations = self.annotations(annotator.id)?;
            for label in annotations.values_mut().flat_map(|annotation| &mut annotation.labels) {
                label.kind = label.kind.and_then(|old| new_ids.get(&old).copied());
            }
            self.swap(annotator.id, &annotations)?;
            self.run("DELETE FROM label_edits WHERE annotator = ?", [annotator.id])?;
        }
        Ok(())
    }

    /// Copies all that belongs to one row of the table `owners`.
    fn copy_owned(&self, source: &UserFile, owners: &str, old: &Value, new: i64) -> Result<()> {
        for table in tables_owned_by(owners) {
            self.copy_rows(source, table, old, new)?;
        }
        Ok(())
    }

    /// Copies one owner's rows of a table, with all that belongs to them, to a new owner.
    fn copy_rows(
        &self,
        source: &UserFile,
        table: &OwnedTable,
        owner: &Value,
        new_owner: i64,
    ) -> Result<()> {
        // A type may have been merged into a later one.
        self.0.pragma_update(None, "defer_foreign_keys", true)?;
        let select =
            format!("SELECT * FROM {} WHERE {} = ? ORDER BY 1", table.name, table.owner_column);
        let width = source.0.prepare_cached(&select)?.column_count();
        let owner_place = source.0.prepare_cached(&select)?.column_index(table.owner_column)?;
        let insert = format!("INSERT INTO {} VALUES ({})", table.name, vec!["?"; width].join(", "));
        let rows: Vec<Vec<Value>> =
            all(&source.0, &select, [owner], |row| (0..width).map(|at| row.get(at)).collect())?;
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

fn tables_owned_by(owners: &str) -> impl Iterator<Item = &'static OwnedTable> {
    OWNED_TABLES.iter().filter(move |table| table.owners == owners)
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
        assert_eq!(tables, ["changes", "collections", "imported_files", "settings"]);
    }
}
