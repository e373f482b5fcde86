//! Checks a file. Faults in its rows can be repaired; damage to its structure is an error.
//!
//! One piece of code both finds and repairs a fault. A mere check rolls its changes back.

use std::collections::BTreeMap;

use rusqlite::{Connection, Statement, params, types::ValueRef};
use twiner_text::MentionTable;

use crate::{
    annotations::Annotation,
    answers::AnswerFile,
    changes::UserWriter,
    connection::{ANSWERS, COLLECTION, SENTENCES, Schema, USER},
    error::{Result, StoreError},
    ids::{AnnotatorId, BatchId},
    posts::CollectionFile,
    sentences::SentenceFile,
    sql::{all, check_structure},
    user_file::UserFile,
    work::{OWNED_TABLES, OwnedTable},
};

/// How many there are of each kind of fault.
pub type Faults = BTreeMap<&'static str, usize>;

/// Repairs the rows of one kind of file, and says what it found.
type Mend = fn(&Connection) -> Result<Faults>;

impl UserFile {
    /// Finds the faults that [`UserWriter::repair`] would repair.
    pub fn check(&self) -> Result<Faults> {
        check(&self.0, &USER, false, mend_work)
    }
}

impl UserWriter<'_> {
    /// Repairs the user's work, and says what was wrong.
    pub fn repair(&self) -> Result<Faults> {
        mend_and_verify(&self.0, &USER, mend_work)
    }
}

impl CollectionFile {
    /// Finds its faults, and repairs them if asked to.
    pub fn check(&self, repair: bool) -> Result<Faults> {
        check(&self.0, &COLLECTION, repair, mend_collection)
    }
}

impl SentenceFile {
    /// Finds its faults, and repairs them if asked to.
    pub fn check(&self, repair: bool) -> Result<Faults> {
        check(&self.0, &SENTENCES, repair, mend_search)
    }
}

impl AnswerFile {
    /// Only its structure can be wrong.
    pub fn check(&self) -> Result<Faults> {
        check(&self.0, &ANSWERS, false, |_| Ok(Faults::new()))
    }
}

fn check(
    connection: &Connection,
    schema: &'static Schema,
    repair: bool,
    mend: Mend,
) -> Result<Faults> {
    let transaction = connection.unchecked_transaction()?;
    let faults = mend_and_verify(connection, schema, mend)?;
    if repair {
        transaction.commit()?;
    }
    Ok(faults)
}

fn mend_and_verify(connection: &Connection, schema: &'static Schema, mend: Mend) -> Result<Faults> {
    let mut fresh = Connection::open_in_memory()?;
    schema.apply(&mut fresh)?;
    if layout(connection)? != layout(&fresh)? {
        return Err(StoreError::Damaged("its tables have been changed".into()));
    }
    // Damage can make mending fail in any way, even as if the disk were full.
    let mut faults =
        mend(connection).or_else(|error| check_structure(connection).and(Err(error)))?;
    check_structure(connection)?;
    if connection.prepare("PRAGMA foreign_key_check")?.exists([])? {
        return Err(StoreError::Damaged("some rows refer to missing ones".into()));
    }
    faults.retain(|_, count| *count > 0);
    Ok(faults)
}

/// The names of a file's tables, indexes and columns.
fn layout(connection: &Connection) -> Result<Vec<String>> {
    let sql = "SELECT format('%s %s %s', part.type, part.name, own.name) FROM sqlite_schema AS part
               LEFT JOIN pragma_table_info(part.name) AS own WHERE part.name NOT LIKE 'sqlite%' ORDER BY 1";
    all(connection, sql, [], |row| row.get(0))
}

fn mend_work(connection: &Connection) -> Result<Faults> {
    let mut leftovers = 0;
    for OwnedTable { name, owner_column, owners } in OWNED_TABLES {
        let sql =
            format!("DELETE FROM {name} WHERE {owner_column} NOT IN (SELECT id FROM {owners})");
        leftovers += connection.execute(&sql, [])?;
    }
    let sql = "DELETE FROM corrections WHERE NOT json_valid(correction)";
    Ok(Faults::from([
        ("Leftovers of something deleted", leftovers),
        ("Corrections that cannot be read", connection.execute(sql, [])?),
        ("Posts with labels that do not fit their text", mend_labels(connection)?),
    ]))
}

/// Such a post keeps its other labels, and is to be labelled again.
fn mend_labels(connection: &Connection) -> Result<usize> {
    let sql = "SELECT annotator, position, annotation, text FROM annotations
               JOIN annotators ON annotator = annotators.id LEFT JOIN sample_posts USING (sample, position)";
    let rows: Vec<(AnnotatorId, u32, String, Option<String>)> =
        all(connection, sql, [], |row| row.try_into())?;
    let mut mended = 0;
    for (annotator, position, stored, text) in rows {
        let annotation = serde_json::from_str::<Annotation>(&stored).ok();
        let Some((Annotation { mut labels, .. }, text)) = annotation.zip(text) else {
            let sql = "DELETE FROM annotations WHERE annotator = ? AND position = ?";
            mended += connection.execute(sql, params![annotator, position])?;
            continue;
        };
        if labels.iter().all(|label| label.span.fits(&text)) {
            continue;
        }
        labels.retain(|label| label.span.fits(&text));
        let reopened = serde_json::json!(Annotation { labels, ..Annotation::default() });
        let sql = "UPDATE annotations SET annotation = ? WHERE annotator = ? AND position = ?";
        mended += connection.execute(sql, params![reopened.to_string(), annotator, position])?;
    }
    Ok(mended)
}

fn mend_collection(connection: &Connection) -> Result<Faults> {
    let sql = "UPDATE imports SET posts = owned.posts
               FROM (SELECT import, count(*) AS posts FROM posts GROUP BY import) AS owned
               WHERE id = owned.import AND imports.posts != owned.posts";
    let mut faults = Faults::from([
        ("Imports with a wrong count of posts", connection.execute(sql, [])?),
        ("Posts with bytes that are no text", mend_texts(connection)?),
        ("Days whose analysis does not fit their posts", mend_batches(connection)?),
    ]);
    faults.extend(mend_search(connection)?);
    Ok(faults)
}

/// Those bytes become U+FFFD.
fn mend_texts(connection: &Connection) -> Result<usize> {
    const COLUMNS: [&str; 5] = ["key", "id", "author", "text", "lang"];
    let mut statement =
        connection.prepare(&format!("SELECT {}, row FROM posts", COLUMNS.join(", ")))?;
    let mut rows = statement.query([])?;
    let mut mended: Vec<(&str, u32, String)> = Vec::new();
    while let Some(row) = rows.next()? {
        for (at, column) in COLUMNS.iter().enumerate() {
            if let ValueRef::Text(bytes) = row.get_ref(at)?
                && str::from_utf8(bytes).is_err()
            {
                mended.push((column, row.get("row")?, String::from_utf8_lossy(bytes).into()));
            }
        }
    }
    for (column, row, text) in &mended {
        let sql = format!("UPDATE posts SET {column} = ? WHERE row = ?");
        connection.execute(&sql, params![text, row])?;
    }
    Ok(mended.len())
}

/// Such a day is analysed again when it is next needed.
fn mend_batches(connection: &Connection) -> Result<usize> {
    let mut text_of = connection.prepare("SELECT text FROM posts WHERE row = ?")?;
    let batches: Vec<BatchId> = all(connection, "SELECT id FROM batches", [], |row| row.get(0))?;
    let mut mended = 0;
    for batch in batches {
        let sql = "SELECT mention_table FROM batches WHERE id = ?";
        let table = connection.query_one(sql, [batch], |row| {
            Ok(postcard::from_bytes::<MentionTable>(row.get_ref(0)?.as_blob()?))
        })?;
        if !table.is_ok_and(|table| table.is_whole() && fits_posts(&table, &mut text_of)) {
            mended += connection.execute("DELETE FROM batches WHERE id = ?", [batch])?;
        }
    }
    Ok(mended)
}

fn fits_posts(table: &MentionTable, text_of: &mut Statement) -> bool {
    table.by_post().all(|(post, mentions)| {
        let fits = text_of.query_one([post.row.0], |row| {
            let text = row.get_ref(0)?.as_str()?;
            Ok(mentions.iter().all(|mention| mention.span.fits(text)))
        });
        fits.unwrap_or(false)
    })
}

fn mend_search(connection: &Connection) -> Result<Faults> {
    let sql = "INSERT INTO search (search, rank) VALUES ('integrity-check', 1)";
    match connection.execute(sql, []).map_err(StoreError::from) {
        Ok(_) => Ok(Faults::new()),
        Err(error) if error.is_damage() => {
            connection.execute_batch("INSERT INTO search (search) VALUES ('rebuild')")?;
            Ok(Faults::from([("Search indexes that do not match their texts", 1)]))
        }
        Err(error) => Err(error),
    }
}
