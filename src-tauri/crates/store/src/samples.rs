//! Samples to label, the types of labels, and what the tagger has learnt from them.

use jiff::Timestamp;
use rusqlite::params;
use serde::{Deserialize, Serialize};
use twiner_text::{EntityType, Post};

use crate::{Result, UserFile, connection::all};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Sample {
    pub id: u32,
    pub collection: u32,
    pub name: String,
    /// `random`, `unsure` or `imported`.
    pub kind: String,
    /// How it was drawn, in words.
    pub origin: String,
    pub guidelines: String,
    pub is_tokenized: bool,
    pub posts: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct LabelType {
    pub id: u32,
    pub name: String,
    /// `None` for what is no name, such as a date.
    pub scored_as: Option<EntityType>,
    pub merged_into: Option<u32>,
}

impl UserFile {
    /// Runs `work` as one transaction.
    pub fn atomically<T, E: From<crate::StoreError>>(
        &self,
        work: impl FnOnce() -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let transaction = self.0.unchecked_transaction().map_err(crate::StoreError::from)?;
        let outcome = work()?;
        transaction.commit().map_err(crate::StoreError::from)?;
        Ok(outcome)
    }

    /// Of every collection, oldest first.
    pub fn samples(&self) -> Result<Vec<Sample>> {
        let sql = "SELECT id, collection, name, kind, origin, guidelines, is_tokenized,
                          (SELECT max(position) + 1 FROM sample_posts WHERE sample = samples.id) FROM samples ORDER BY id";
        all(&self.0, sql, [], |row| {
            let (id, collection, name, kind, origin, guidelines, is_tokenized, posts) =
                row.try_into()?;
            Ok(Sample { id, collection, name, kind, origin, guidelines, is_tokenized, posts })
        })
    }

    /// It must have posts before the transaction ends. Call it [atomically](Self::atomically).
    pub fn add_sample(&self, sample: &Sample, posts: &[Post]) -> Result<u32> {
        let Sample { collection, name, kind, origin, guidelines, is_tokenized, .. } = sample;
        self.0.execute(
            "INSERT INTO samples VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            params![collection, name, kind, origin, guidelines, is_tokenized],
        )?;
        let id = self.0.last_insert_rowid() as u32;
        let mut insert = self.0.prepare("INSERT INTO sample_posts VALUES (?, ?, ?, ?, ?, ?, ?)")?;
        for (post, position) in posts.iter().zip(0..) {
            insert.execute(params![
                id,
                position,
                post.key,
                post.id,
                post.time.map(Timestamp::as_second),
                post.author,
                post.text
            ])?;
        }
        Ok(id)
    }

    /// `false` if the name is taken.
    pub fn edit_sample(&self, id: u32, name: &str, guidelines: &str) -> Result<bool> {
        Ok(self.0.execute(
            "UPDATE OR IGNORE samples SET name = ?, guidelines = ? WHERE id = ?",
            params![name, guidelines, id],
        )? > 0)
    }

    pub fn delete_sample(&self, id: u32) -> Result<()> {
        self.0.execute("DELETE FROM samples WHERE id = ?", [id])?;
        Ok(())
    }

    pub fn sample_posts(&self, sample: u32, positions: std::ops::Range<u32>) -> Result<Vec<Post>> {
        let sql = "SELECT key, id, time, author, text FROM sample_posts WHERE sample = ? AND position >= ? AND position < ? ORDER BY position";
        all(&self.0, sql, [sample, positions.start, positions.end], |row| {
            let (key, id, time, author, text) = row.try_into()?;
            Ok(Post {
                key,
                id,
                time: Option::and_then(time, |second| Timestamp::from_second(second).ok()),
                author,
                text,
                ..Post::default()
            })
        })
    }

    /// Oldest first, the merged ones too.
    pub fn label_types(&self, collection: u32) -> Result<Vec<LabelType>> {
        all(
            &self.0,
            "SELECT id, name, scored_as, merged_into FROM label_types WHERE collection = ? ORDER BY id",
            [collection],
            |row| {
                let (id, name, code, merged_into): (_, _, Option<String>, _) = row.try_into()?;
                Ok(LabelType {
                    id,
                    name,
                    scored_as: EntityType::ALL
                        .into_iter()
                        .find(|kind| Some(kind.code()) == code.as_deref()),
                    merged_into,
                })
            },
        )
    }

    /// Adds the type if its id is 0, and otherwise changes it. `false` if the name is taken.
    pub fn save_label_type(&self, collection: u32, kind: &LabelType) -> Result<bool> {
        let sql = match kind.id {
            0 => {
                "INSERT OR IGNORE INTO label_types SELECT coalesce(max(id), ?1) + 1, ?2, ?3, ?4, ?5 FROM label_types WHERE collection = ?2"
            }
            _ => {
                "UPDATE OR IGNORE label_types SET name = ?3, scored_as = ?4, merged_into = ?5 WHERE id = ?1 AND collection = ?2"
            }
        };
        Ok(self.0.execute(
            sql,
            params![
                kind.id,
                collection,
                kind.name,
                kind.scored_as.map(EntityType::code),
                kind.merged_into
            ],
        )? > 0)
    }

    /// The id and the description of what the collection's tagger has learnt from.
    pub fn lesson(&self, collection: u32) -> Result<Option<(u32, String)>> {
        Ok(all(
            &self.0,
            "SELECT id, description FROM lessons WHERE collection = ?",
            [collection],
            |row| row.try_into(),
        )?
        .pop())
    }

    pub fn lesson_posts(&self, collection: u32) -> Result<Option<String>> {
        Ok(all(&self.0, "SELECT posts FROM lessons WHERE collection = ?", [collection], |row| {
            row.get(0)
        })?
        .pop())
    }

    /// An id, a description and the posts, or `None` to go back to the built-in tagger.
    pub fn set_lesson(&self, collection: u32, lesson: Option<(u32, &str, &str)>) -> Result<()> {
        match lesson {
            Some((id, description, posts)) => self.0.execute(
                "INSERT OR REPLACE INTO lessons VALUES (?, ?, ?, ?)",
                params![collection, id, description, posts],
            ),
            None => self.0.execute("DELETE FROM lessons WHERE collection = ?", [collection]),
        }?;
        Ok(())
    }
}
