//! Samples to label, the types of labels, and what the tagger has learnt from them.

use std::ops::Range;

use jiff::Timestamp;
use rusqlite::params;
use serde::{Deserialize, Serialize};
use twiner_text::{EntityType, Post};

use crate::{
    changes::UserWriter,
    error::Result,
    ids::{CollectionId, LabelTypeId, SampleId},
    sql::all,
    user_file::UserFile,
};

/// Posts chosen for labelling. It keeps its own copy of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Sample {
    pub id: SampleId,
    pub collection: CollectionId,
    pub name: String,
    /// `random`, `unsure` or `imported`.
    pub kind: String,
    /// How it was drawn, in words.
    pub origin: String,
    pub guidelines: String,
    pub is_tokenized: bool,
    pub posts: u32,
}

impl Sample {
    /// The kind that was drawn at random.
    pub const RANDOM: &str = "random";
    /// The kind that holds the posts that the tagger was least sure of.
    pub const UNSURE: &str = "unsure";
    /// The kind that came from a file of labels.
    pub const IMPORTED: &str = "imported";

    /// One for [`UserWriter::add_sample`], which gives it its id and its posts.
    pub fn new(collection: CollectionId, name: String, kind: &str, origin: String) -> Self {
        Self {
            id: SampleId(0),
            collection,
            name,
            kind: kind.into(),
            origin,
            guidelines: String::new(),
            is_tokenized: false,
            posts: 0,
        }
    }
}

/// A type that labels can have in one collection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct LabelType {
    pub id: LabelTypeId,
    pub name: String,
    /// `None` for what is no name, such as a date.
    pub scored_as: Option<EntityType>,
    pub merged_into: Option<LabelTypeId>,
}

impl LabelType {
    const NOT_STORED: LabelTypeId = LabelTypeId(0);

    /// One that [`UserWriter::save_label_type`] will add.
    pub fn new(name: &str, scored_as: Option<EntityType>) -> Self {
        Self { id: Self::NOT_STORED, name: name.into(), scored_as, merged_into: None }
    }
}

impl UserFile {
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

    /// A sample's posts at these positions, in order.
    pub fn sample_posts(&self, sample: SampleId, positions: Range<u32>) -> Result<Vec<Post>> {
        let sql = "SELECT key, id, time, author, text FROM sample_posts WHERE sample = ? AND position >= ? AND position < ? ORDER BY position";
        all(&self.0, sql, params![sample, positions.start, positions.end], |row| {
            let (key, id, second, author, text): (_, _, Option<i64>, _, _) = row.try_into()?;
            let time = second.and_then(|second| Timestamp::from_second(second).ok());
            Ok(Post { key, id, time, author, text, ..Post::default() })
        })
    }

    /// Oldest first, the merged ones too.
    pub fn label_types(&self, collection: CollectionId) -> Result<Vec<LabelType>> {
        let sql = "SELECT id, name, scored_as, merged_into FROM label_types WHERE collection = ? ORDER BY id";
        all(&self.0, sql, [collection], |row| {
            let (id, name, code, merged_into): (_, _, Option<String>, _) = row.try_into()?;
            let scored_as =
                EntityType::ALL.into_iter().find(|kind| Some(kind.code()) == code.as_deref());
            Ok(LabelType { id, name, scored_as, merged_into })
        })
    }

    /// The hash and the description of what the collection's tagger has learnt from.
    pub fn lesson(&self, collection: CollectionId) -> Result<Option<(u32, String)>> {
        let sql = "SELECT id, description FROM lessons WHERE collection = ?";
        Ok(all(&self.0, sql, [collection], |row| row.try_into())?.pop())
    }

    /// The labelled posts of that lesson, as JSON.
    pub fn lesson_posts(&self, collection: CollectionId) -> Result<Option<String>> {
        let sql = "SELECT posts FROM lessons WHERE collection = ?";
        Ok(all(&self.0, sql, [collection], |row| row.get(0))?.pop())
    }
}

impl UserWriter<'_> {
    /// Gives the new sample's id. It must have posts before the write ends.
    pub fn add_sample(&self, sample: &Sample, posts: &[Post]) -> Result<SampleId> {
        let Sample { collection, name, kind, origin, guidelines, is_tokenized, .. } = sample;
        let id: SampleId = self.0.query_one(
            "INSERT INTO samples VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id",
            params![collection, name, kind, origin, guidelines, is_tokenized],
            |row| row.get(0),
        )?;
        let mut insert = self.0.prepare("INSERT INTO sample_posts VALUES (?, ?, ?, ?, ?, ?, ?)")?;
        for (post, position) in posts.iter().zip(0..) {
            let time = post.time.map(Timestamp::as_second);
            insert.execute(params![
                id,
                position,
                post.key,
                post.id,
                time,
                post.author,
                post.text
            ])?;
        }
        Ok(id)
    }

    /// `false` if the name is taken.
    pub fn edit_sample(&self, id: SampleId, name: &str, guidelines: &str) -> Result<bool> {
        let sql = "UPDATE OR IGNORE samples SET name = ?, guidelines = ? WHERE id = ?";
        self.run(sql, params![name, guidelines, id])
    }

    /// With every annotator's labels in it.
    pub fn delete_sample(&self, id: SampleId) -> Result<()> {
        self.run("DELETE FROM samples WHERE id = ?", [id]).map(drop)
    }

    /// Changes a type, or adds a [new](LabelType::new) one under the next id, which starts at 1.
    /// `false` if the name is taken.
    pub fn save_label_type(&self, collection: CollectionId, kind: &LabelType) -> Result<bool> {
        let sql = if kind.id == LabelType::NOT_STORED {
            "INSERT OR IGNORE INTO label_types SELECT coalesce(max(id), ?1) + 1, ?2, ?3, ?4, ?5 FROM label_types WHERE collection = ?2"
        } else {
            "UPDATE OR IGNORE label_types SET name = ?3, scored_as = ?4, merged_into = ?5 WHERE id = ?1 AND collection = ?2"
        };
        let scored_as = kind.scored_as.map(EntityType::code);
        self.run(sql, params![kind.id, collection, kind.name, scored_as, kind.merged_into])
    }

    /// Replaces the collection's lesson. `posts` is JSON, and `hash` is its hash.
    pub fn set_lesson(
        &self,
        collection: CollectionId,
        hash: u32,
        description: &str,
        posts: &str,
    ) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO lessons VALUES (?, ?, ?, ?)";
        self.run(sql, params![collection, hash, description, posts]).map(drop)
    }

    /// Goes back to the built-in tagger.
    pub fn delete_lesson(&self, collection: CollectionId) -> Result<()> {
        self.run("DELETE FROM lessons WHERE collection = ?", [collection]).map(drop)
    }
}
