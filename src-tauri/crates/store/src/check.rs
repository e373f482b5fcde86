//! Checks a file. Faults in its rows can be repaired; damage to its structure is an error.

use std::collections::BTreeMap;

use rusqlite::{Connection, params, types::ValueRef};
use twiner_text::{Label, MentionTable};

use crate::{
    Annotation, AnswerFile, CollectionFile, Result, SentenceFile, StoreError, UserFile,
    connection::{ANSWERS, COLLECTION, SENTENCES, Schema, USER, all},
    work::OWNED,
};

/// How many there are of each kind of fault.
pub type Faults = BTreeMap<&'static str, usize>;

pub fn check_structure(connection: &Connection) -> Result<()> {
    let sql = "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok' LIMIT 1";
    let report: Option<String> = all(connection, sql, [], |row| row.get(0))?.pop();
    report.map_or(Ok(()), |report| {
        Err(StoreError::Damaged(report.lines().last().unwrap_or_default().into()))
    })
}

/// `mend` always repairs what it finds, so one piece of code both finds and repairs a fault. Its
/// changes are kept only if they are wanted.
fn check(
    connection: &Connection,
    schema: &'static Schema,
    repair: bool,
    mend: impl FnOnce(&mut Faults) -> Result<()>,
) -> Result<Faults> {
    let layout = |connection: &Connection| {
        let sql = "SELECT format('%s %s %s', part.type, part.name, own.name) FROM sqlite_schema AS part
                   LEFT JOIN pragma_table_info(part.name) AS own WHERE part.name NOT LIKE 'sqlite%' ORDER BY 1";
        all(connection, sql, [], |row| row.get::<_, String>(0))
    };
    let mut fresh = Connection::open_in_memory()?;
    schema.apply(&mut fresh)?;
    if layout(connection)? != layout(&fresh)? {
        return Err(StoreError::Damaged("its tables have been changed".into()));
    }
    let (transaction, mut faults) = (connection.unchecked_transaction()?, Faults::new());
    mend(&mut faults)?;
    check_structure(connection)?;
    if connection.prepare("PRAGMA foreign_key_check")?.exists([])? {
        return Err(StoreError::Damaged("some rows refer to missing ones".into()));
    }
    if repair {
        transaction.commit()?;
    }
    faults.retain(|_, count| *count > 0);
    Ok(faults)
}

impl UserFile {
    pub fn check(&self, repair: bool) -> Result<Faults> {
        check(&self.0, &USER, repair, |faults| {
            let mut mend = |fault, sql: &str| {
                self.0.execute(sql, []).map(|count| *faults.entry(fault).or_default() += count)
            };
            for (table, column, owners) in OWNED {
                mend(
                    "Leftovers of something deleted",
                    &format!("DELETE FROM {table} WHERE {column} NOT IN (SELECT id FROM {owners})"),
                )?;
            }
            mend(
                "Corrections that cannot be read",
                "DELETE FROM corrections WHERE NOT json_valid(correction)",
            )?;
            faults.insert("Posts with labels that do not fit their text", self.mend_labels()?);
            Ok(())
        })
    }

    /// Such a post keeps its other labels, and is to be labelled again.
    fn mend_labels(&self) -> Result<usize> {
        let sql = "SELECT annotator, position, annotation, text FROM annotations
                   JOIN annotators ON annotator = annotators.id LEFT JOIN sample_posts USING (sample, position)";
        let mut mended = 0;
        for (annotator, position, stored, text) in
            all(&self.0, sql, [], |row| <(u32, u32, String, Option<String>)>::try_from(row))?
        {
            let fits = |label: &Label<u32>| text.as_ref().is_some_and(|text| label.span.fits(text));
            let read = serde_json::from_str::<Annotation>(&stored).ok().filter(|_| text.is_some());
            if read.as_ref().is_some_and(|annotation| annotation.labels.iter().all(fits)) {
                continue;
            }
            mended += self.0.execute(
                "DELETE FROM annotations WHERE annotator = ? AND position = ?",
                [annotator, position],
            )?;
            if let Some(Annotation { mut labels, .. }) = read {
                labels.retain(fits);
                self.swap(
                    annotator,
                    &[(position, Annotation { labels, ..Annotation::default() })].into(),
                )?;
            }
        }
        Ok(mended)
    }
}

impl CollectionFile {
    pub fn check(&self, repair: bool) -> Result<Faults> {
        check(&self.0, &COLLECTION, repair, |faults| {
            let sql = "UPDATE imports SET posts = owned.posts
                       FROM (SELECT import, count(*) AS posts FROM posts GROUP BY import) AS owned
                       WHERE id = owned.import AND imports.posts != owned.posts";
            faults.insert("Imports with a wrong count of posts", self.0.execute(sql, [])?);
            faults.insert("Posts with bytes that are no text", self.mend_texts()?);
            faults.insert("Days whose analysis does not fit their posts", self.mend_batches()?);
            mend_search(&self.0, faults)
        })
    }

    /// Those bytes become U+FFFD.
    fn mend_texts(&self) -> Result<usize> {
        const COLUMNS: [&str; 5] = ["key", "id", "author", "text", "lang"];
        let mut statement =
            self.0.prepare(&format!("SELECT {}, row FROM posts", COLUMNS.join(", ")))?;
        let (mut rows, mut mended) = (statement.query([])?, Vec::<(_, u32, String)>::new());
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
            self.0.execute(
                &format!("UPDATE posts SET {column} = ? WHERE row = ?"),
                params![text, row],
            )?;
        }
        Ok(mended.len())
    }

    /// Such a day is analysed again when it is next needed.
    fn mend_batches(&self) -> Result<usize> {
        let (mut text_of, mut mended) =
            (self.0.prepare("SELECT text FROM posts WHERE row = ?")?, 0);
        for batch in all(&self.0, "SELECT id FROM batches", [], |row| row.get::<_, u32>(0))? {
            let sql = "SELECT mention_table FROM batches WHERE id = ?";
            let table = self.0.query_one(sql, [batch], |row| {
                Ok(postcard::from_bytes::<MentionTable>(row.get_ref(0)?.as_blob()?))
            })?;
            let fits = table.is_ok_and(|table| {
                table.is_whole()
                    && table.by_post().all(|(post, mentions)| {
                        let all_fit =
                            |text: &str| mentions.iter().all(|mention| mention.span.fits(text));
                        text_of
                            .query_one([post.row], |row| Ok(all_fit(row.get_ref(0)?.as_str()?)))
                            .unwrap_or(false)
                    })
            });
            mended += self
                .0
                .execute("DELETE FROM batches WHERE id = ? AND NOT ?", params![batch, fits])?;
        }
        Ok(mended)
    }
}

impl SentenceFile {
    pub fn check(&self, repair: bool) -> Result<Faults> {
        check(&self.0, &SENTENCES, repair, |faults| mend_search(&self.0, faults))
    }
}

impl AnswerFile {
    pub fn check(&self, repair: bool) -> Result<Faults> {
        check(&self.0, &ANSWERS, repair, |_| Ok(()))
    }
}

fn mend_search(connection: &Connection, faults: &mut Faults) -> Result<()> {
    match connection
        .execute("INSERT INTO search (search, rank) VALUES ('integrity-check', 1)", [])
        .map_err(StoreError::from)
    {
        Err(error) if error.is_damage() => {
            faults.insert("Search indexes that do not match their texts", 1);
            Ok(connection.execute_batch("INSERT INTO search (search) VALUES ('rebuild')")?)
        }
        checked => checked.map(drop),
    }
}
