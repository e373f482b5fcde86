//! Annotators, their labels, and the history that undoes and redoes them.

use std::collections::BTreeMap;

use rusqlite::{params, types::Type};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use twiner_text::Label;

use crate::{
    changes::UserWriter,
    error::Result,
    ids::{AnnotatorId, CollectionId, LabelTypeId, SampleId},
    sql::all,
    user_file::UserFile,
};

/// How far an annotator is with a post.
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

/// One annotator's work on one post.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Annotation {
    pub status: Status,
    pub labels: Vec<Label<LabelTypeId>>,
}

/// By the post's position in its sample.
pub type Annotations = BTreeMap<u32, Annotation>;

/// A person, or another system, with the counts of their work in one sample.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Annotator {
    pub id: AnnotatorId,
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

/// A direction in an annotator's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Undo,
    Redo,
}

impl UserFile {
    /// Those of a sample, oldest first.
    pub fn annotators(&self, sample: SampleId) -> Result<Vec<Annotator>> {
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

    /// The keys of the posts that anyone has finished labelling.
    pub fn labelled_keys(&self, collection: CollectionId) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT key FROM annotations JOIN annotators ON annotator = annotators.id
                   JOIN samples ON annotators.sample = samples.id JOIN sample_posts USING (sample, position)
                   WHERE collection = ? AND annotation ->> 'status' = 'done'";
        all(&self.0, sql, [collection], |row| row.get(0))
    }

    /// An annotator's work on every post that they have touched.
    pub fn annotations(&self, annotator: AnnotatorId) -> Result<Annotations> {
        let sql = "SELECT position, annotation FROM annotations WHERE annotator = ?";
        let rows = all(&self.0, sql, [annotator], |row| Ok((row.get(0)?, from_json(row, 1)?)))?;
        Ok(rows.into_iter().collect())
    }

    /// Their work on one post. It is open and empty if they have not touched it.
    pub fn annotation(&self, annotator: AnnotatorId, position: u32) -> Result<Annotation> {
        let sql = "SELECT annotation FROM annotations WHERE annotator = ? AND position = ?";
        let mut rows = all(&self.0, sql, params![annotator, position], |row| from_json(row, 0))?;
        Ok(rows.pop().unwrap_or_default())
    }

    /// What the edit did that `step` would undo or redo.
    pub fn describe_step(&self, annotator: AnnotatorId, step: Step) -> Result<Option<String>> {
        Ok(self.next_edit(annotator, step)?.map(|(_, description)| description))
    }

    /// The edit's id and description.
    fn next_edit(&self, annotator: AnnotatorId, step: Step) -> Result<Option<(u32, String)>> {
        let which = match step {
            Step::Undo => "is_undone = 0 ORDER BY id DESC",
            Step::Redo => "is_undone = 1 ORDER BY id",
        };
        let sql = format!(
            "SELECT id, description FROM label_edits WHERE annotator = ? AND {which} LIMIT 1"
        );
        Ok(all(&self.0, &sql, [annotator], |row| row.try_into())?.pop())
    }
}

impl UserWriter<'_> {
    /// The annotator of this name, who is added if the name is new. `None` if the name is a
    /// person's and a system was asked for, or the other way round.
    pub fn find_or_add_annotator(
        &self,
        sample: SampleId,
        name: &str,
        is_system: bool,
        is_blind: bool,
    ) -> Result<Option<AnnotatorId>> {
        let sql = "INSERT INTO annotators VALUES (NULL, ?, ?, ?, ?, 0) ON CONFLICT DO UPDATE SET place = place RETURNING id, is_system";
        let (id, was_system): (_, bool) =
            self.0
                .query_one(sql, params![sample, name, is_system, is_blind], |row| row.try_into())?;
        Ok((was_system == is_system).then_some(id))
    }

    /// Sets [`Annotator::place`].
    pub fn set_place(&self, annotator: AnnotatorId, place: u32) -> Result<()> {
        self.run("UPDATE annotators SET place = ? WHERE id = ?", params![place, annotator])
            .map(drop)
    }

    /// Sets whether suggestions and other people's labels are kept from an annotator.
    pub fn set_blind(&self, annotator: AnnotatorId, is_blind: bool) -> Result<()> {
        let sql = "UPDATE annotators SET is_blind = ? WHERE id = ?";
        self.run(sql, params![is_blind, annotator]).map(drop)
    }

    /// Stores `changed` as one edit that can be undone. Undoing it goes to the post at `place`.
    pub fn edit(
        &self,
        annotator: AnnotatorId,
        description: &str,
        place: u32,
        changed: &Annotations,
    ) -> Result<()> {
        let before = to_json(&self.swap(annotator, changed)?)?;
        self.run("DELETE FROM label_edits WHERE annotator = ? AND is_undone", [annotator])?;
        let sql = "INSERT INTO label_edits VALUES (NULL, ?, ?, ?, ?, 0)";
        self.run(sql, params![annotator, description, place, before]).map(drop)
    }

    /// Undoes or redoes an edit, if there is one, and goes to its post.
    pub fn take_step(&self, annotator: AnnotatorId, step: Step) -> Result<()> {
        let Some((edit, _)) = self.next_edit(annotator, step)? else { return Ok(()) };
        let sql = "SELECT place, other_state FROM label_edits WHERE id = ?";
        let (place, state) =
            self.0.query_one(sql, [edit], |row| Ok((row.get(0)?, from_json(row, 1)?)))?;
        let replaced = to_json(&self.swap(annotator, &state)?)?;
        let sql = "UPDATE label_edits SET other_state = ?, is_undone = NOT is_undone WHERE id = ?";
        self.run(sql, params![replaced, edit])?;
        self.set_place(annotator, place)
    }

    /// Stores `new`, and gives what it replaced.
    pub(crate) fn swap(&self, annotator: AnnotatorId, new: &Annotations) -> Result<Annotations> {
        let mut old = Annotations::new();
        for (&position, annotation) in new {
            old.insert(position, self.annotation(annotator, position)?);
            let sql = "INSERT OR REPLACE INTO annotations VALUES (?, ?, ?)";
            self.run(sql, params![annotator, position, to_json(annotation)?])?;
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
