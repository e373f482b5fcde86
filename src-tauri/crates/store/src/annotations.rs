//! Annotators, their labels, and the history that undoes and redoes them.

use std::collections::BTreeMap;

use rusqlite::{params, types::Type};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use twiner_text::Label;

use crate::{Result, UserFile, connection::all};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Not labelled yet, though it may have some labels.
    #[default]
    Open,
    /// Its labels are complete, even if there are none.
    Done,
    Skipped,
}

/// One annotator's work on one post. Labels hold the ids of their types.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Annotation {
    pub status: Status,
    pub labels: Vec<Label<u32>>,
}

/// By the post's position in its sample.
pub type Annotations = BTreeMap<u32, Annotation>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Annotator {
    pub id: u32,
    pub name: String,
    pub is_system: bool,
    pub is_blind: bool,
    /// The position of the post that they are at.
    pub place: u32,
    pub done: u32,
    pub skipped: u32,
    pub labels: u32,
    pub without_entities: u32,
}

impl UserFile {
    pub fn annotators(&self, sample: u32) -> Result<Vec<Annotator>> {
        let sql = "SELECT id, name, is_system, is_blind, place,
                          count(*) FILTER (WHERE status = 'done'), count(*) FILTER (WHERE status = 'skipped'),
                          coalesce(sum(labels), 0), count(*) FILTER (WHERE status = 'done' AND labels = 0)
                   FROM annotators LEFT JOIN (
                       SELECT annotator, annotation ->> 'status' AS status, json_array_length(annotation, '$.labels') AS labels FROM annotations
                   ) ON annotator = id WHERE sample = ? GROUP BY id ORDER BY id";
        all(&self.0, sql, [sample], |row| {
            let (id, name, is_system, is_blind, place, done, skipped, labels, without_entities) =
                row.try_into()?;
            Ok(Annotator {
                id,
                name,
                is_system,
                is_blind,
                place,
                done,
                skipped,
                labels,
                without_entities,
            })
        })
    }

    /// The annotator's id, and whether they are a system. They are added if the name is new.
    pub fn annotator(
        &self,
        sample: u32,
        name: &str,
        is_system: bool,
        is_blind: bool,
    ) -> Result<(u32, bool)> {
        let sql = "INSERT INTO annotators VALUES (NULL, ?, ?, ?, ?, 0) ON CONFLICT DO UPDATE SET place = place RETURNING id, is_system";
        Ok(self
            .0
            .query_one(sql, params![sample, name, is_system, is_blind], |row| row.try_into())?)
    }

    /// The keys of the posts that anyone has finished labelling.
    pub fn labelled_keys(&self, collection: u32) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT key FROM annotations JOIN annotators ON annotator = annotators.id
                   JOIN samples ON annotators.sample = samples.id JOIN sample_posts USING (sample, position)
                   WHERE collection = ? AND annotation ->> 'status' = 'done'";
        all(&self.0, sql, [collection], |row| row.get(0))
    }

    pub fn set_place(&self, annotator: u32, place: u32) -> Result<()> {
        self.run("UPDATE annotators SET place = ?2 WHERE id = ?1", annotator, place)
    }

    pub fn set_blind(&self, annotator: u32, is_blind: bool) -> Result<()> {
        self.run("UPDATE annotators SET is_blind = ?2 WHERE id = ?1", annotator, is_blind)
    }

    pub fn annotations(&self, annotator: u32) -> Result<Annotations> {
        let sql = "SELECT position, annotation FROM annotations WHERE annotator = ?";
        Ok(all(&self.0, sql, [annotator], |row| Ok((row.get(0)?, from_json(row, 1)?)))?
            .into_iter()
            .collect())
    }

    pub fn annotation(&self, annotator: u32, position: u32) -> Result<Annotation> {
        let sql = "SELECT annotation FROM annotations WHERE annotator = ? AND position = ?";
        Ok(all(&self.0, sql, [annotator, position], |row| from_json(row, 0))?
            .pop()
            .unwrap_or_default())
    }

    /// Stores `changed` as one step that can be undone. Call it [atomically](Self::atomically).
    pub fn edit(
        &self,
        annotator: u32,
        description: &str,
        place: u32,
        changed: &Annotations,
    ) -> Result<()> {
        let before = to_json(&self.swap(annotator, changed)?)?;
        self.0.execute("DELETE FROM label_edits WHERE annotator = ? AND is_undone", [annotator])?;
        self.0.execute(
            "INSERT INTO label_edits VALUES (NULL, ?, ?, ?, ?, 0)",
            params![annotator, description, place, before],
        )?;
        Ok(())
    }

    /// The id and the description of the step that undoing, or redoing, would take.
    pub fn next_step(&self, annotator: u32, is_redo: bool) -> Result<Option<(u32, String)>> {
        let order = if is_redo { "ASC" } else { "DESC" };
        let sql = format!(
            "SELECT id, description FROM label_edits WHERE annotator = ? AND is_undone = ? ORDER BY id {order} LIMIT 1"
        );
        Ok(all(&self.0, &sql, params![annotator, is_redo], |row| row.try_into())?.pop())
    }

    /// Undoes or redoes a step, and goes to its post. Call it [atomically](Self::atomically).
    pub fn take_step(&self, annotator: u32, step: u32) -> Result<()> {
        let sql = "SELECT place, other_state FROM label_edits WHERE id = ?";
        let (place, state) =
            self.0.query_one(sql, [step], |row| Ok((row.get(0)?, from_json(row, 1)?)))?;
        self.run(
            "UPDATE label_edits SET other_state = ?2, is_undone = NOT is_undone WHERE id = ?1",
            step,
            to_json(&self.swap(annotator, &state)?)?,
        )?;
        self.set_place(annotator, place)
    }

    /// Stores `new`, and gives what it replaced.
    pub(crate) fn swap(&self, annotator: u32, new: &Annotations) -> Result<Annotations> {
        let (mut old, mut replace) = (
            Annotations::new(),
            self.0.prepare_cached("INSERT OR REPLACE INTO annotations VALUES (?, ?, ?)")?,
        );
        for (&position, annotation) in new {
            old.insert(position, self.annotation(annotator, position)?);
            replace.execute(params![annotator, position, to_json(annotation)?])?;
        }
        Ok(old)
    }
}

fn from_json<T: DeserializeOwned>(row: &rusqlite::Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(|error| {
        rusqlite::Error::FromSqlConversionFailure(column, Type::Text, error.into())
    })
}

fn to_json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value)
        .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}
