//! What has changed in the library, and the one transaction that the user's file is written in.

use std::ops::Deref;

use rusqlite::params;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    error::{Result, StoreError},
    ids::CollectionId,
    sql::all,
    topics::{Revision, Topic, work_revision},
    user_file::UserFile,
};

/// Stands for the whole library in the table of changes. No collection has this id.
const WHOLE_LIBRARY: CollectionId = CollectionId(0);

/// What a write changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename = "LibraryChange")]
pub struct Change {
    pub topic: Topic,
    /// `None` for the whole library.
    pub collection: Option<CollectionId>,
}

impl Change {
    /// A change that is about no one collection.
    pub fn of_library(topic: Topic) -> Self {
        Self { topic, collection: None }
    }

    /// Whether it may have changed this topic of this collection.
    pub fn touches(self, topic: Topic, collection: CollectionId) -> bool {
        self.topic.includes(topic) && self.collection.is_none_or(|own| own == collection)
    }
}

/// The user's file inside a transaction. Only it has the methods that write.
pub struct UserWriter<'a> {
    file: &'a UserFile,
}

impl Deref for UserWriter<'_> {
    type Target = UserFile;

    fn deref(&self) -> &UserFile {
        self.file
    }
}

impl UserFile {
    /// Runs `work` and notes `change`, both or neither.
    pub fn write<T, E: From<StoreError>>(
        &self,
        change: Change,
        work: impl FnOnce(&UserWriter) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let transaction = self.0.unchecked_transaction().map_err(StoreError::from)?;
        let outcome = work(&UserWriter { file: self })?;
        self.note(change)?;
        transaction.commit().map_err(StoreError::from)?;
        Ok(outcome)
    }

    fn note(&self, change: Change) -> Result<()> {
        let topic = serde_json::json!(change.topic);
        let sql = "INSERT OR REPLACE INTO changes SELECT ?, ?, coalesce(max(revision), 0) + 1 FROM changes";
        let collection = change.collection.unwrap_or(WHOLE_LIBRARY);
        self.0.prepare_cached(sql)?.execute(params![topic.as_str(), collection])?;
        Ok(())
    }

    /// That of the last change to what a backup holds.
    pub fn work_revision(&self) -> Result<Revision> {
        work_revision(&self.0)
    }

    /// The latest revision of everything that has changed after `since`, oldest first.
    pub fn changes_since(&self, since: Revision) -> Result<Vec<(Change, Revision)>> {
        let sql =
            "SELECT topic, collection, revision FROM changes WHERE revision > ? ORDER BY revision";
        all(&self.0, sql, [since.0], |row| {
            let (topic, collection, revision) = row.try_into()?;
            let topic = Topic::deserialize(Value::String(topic)).unwrap_or(Topic::Everything);
            let collection = Some(collection).filter(|&id| id != WHOLE_LIBRARY);
            Ok((Change { topic, collection }, Revision(revision)))
        })
    }
}
