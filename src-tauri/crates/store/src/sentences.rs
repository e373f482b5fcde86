//! The offline index of sentences.

use std::{ops::ControlFlow, path::Path};

use rusqlite::{Connection, Params, Transaction, params};
use serde::Serialize;
use twiner_text::Document;

use crate::{
    connection::{SENTENCES, open},
    error::Result,
    ids::SourceId,
    sql::all,
};

/// A file that was added.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SentenceSource {
    pub id: SourceId,
    pub name: String,
    pub sha256: String,
    pub sentences: u32,
}

/// A connection to the index.
pub struct SentenceFile(pub(crate) Connection);

impl SentenceFile {
    /// The file is made if it is missing.
    pub fn open(path: &Path) -> Result<Self> {
        open(path, &SENTENCES, true).map(Self)
    }

    /// Oldest first.
    pub fn sources(&self) -> Result<Vec<SentenceSource>> {
        all(&self.0, "SELECT id, name, sha256, sentences FROM sources ORDER BY id", [], |row| {
            let (id, name, sha256, sentences) = row.try_into()?;
            Ok(SentenceSource { id, name, sha256, sentences })
        })
    }

    /// `None` if the index has this file already.
    pub fn begin_source(&mut self, name: &str, sha256: &str) -> Result<Option<SentenceWriter<'_>>> {
        let transaction = self.0.transaction()?;
        let sql = "INSERT OR IGNORE INTO sources (name, sha256) VALUES (?, ?) RETURNING id";
        let id = all(&transaction, sql, [name, sha256], |row| row.get(0))?.pop();
        Ok(id.map(|source| SentenceWriter { transaction, source, sentences: 0 }))
    }

    /// `false` if there is no such source.
    pub fn remove_source(&mut self, source: SourceId) -> Result<bool> {
        let transaction = self.0.transaction()?;
        let own = "document IN (SELECT id FROM documents WHERE source = ?)";
        transaction.execute(&format!("INSERT INTO search (search, rowid, text) SELECT 'delete', id, text FROM sentences WHERE {own}"), [source])?;
        transaction.execute(&format!("DELETE FROM sentences WHERE {own}"), [source])?;
        transaction.execute("DELETE FROM documents WHERE source = ?", [source])?;
        let removed = transaction.execute("DELETE FROM sources WHERE id = ?", [source])?;
        transaction.commit()?;
        self.0.execute_batch("VACUUM")?;
        Ok(removed > 0)
    }

    /// Gives `visit` the documents with a phrase's words in a row, oldest first, each with only
    /// those sentences. It reads at most `limit` sentences.
    pub fn each_document(
        &self,
        phrase: &str,
        limit: u32,
        mut visit: impl FnMut(Document) -> ControlFlow<()>,
    ) -> Result<()> {
        let sql = "SELECT document, title, link, sentences.text FROM search(?)
                   CROSS JOIN sentences ON sentences.id = search.rowid CROSS JOIN documents ON documents.id = document LIMIT ?";
        let mut statement = self.0.prepare_cached(sql)?;
        let query = format!("\"{}\"", phrase.replace(|c: char| c == '"' || c.is_control(), " "));
        let mut rows = statement.query(params![query, limit])?;
        let mut current: Option<(i64, Document)> = None;
        while let Some(row) = rows.next()? {
            let (id, title, link, sentence) = row.try_into()?;
            if let Some((_, finished)) = current.take_if(|(other, _)| *other != id)
                && visit(finished).is_break()
            {
                return Ok(());
            }
            let (_, document) =
                current.get_or_insert((id, Document { title, link, sentences: Vec::new() }));
            document.sentences.push(sentence);
        }
        if let Some((_, last)) = current {
            let _ = visit(last);
        }
        Ok(())
    }
}

/// A file being added. Dropping it leaves the index as it was.
pub struct SentenceWriter<'a> {
    transaction: Transaction<'a>,
    source: SourceId,
    sentences: u32,
}

impl SentenceWriter<'_> {
    /// A document without sentences is passed over.
    pub fn add(&mut self, document: &Document) -> Result<()> {
        if document.sentences.is_empty() {
            return Ok(());
        }
        let id = self.insert(
            "INSERT INTO documents VALUES (NULL, ?, ?, ?)",
            params![self.source, document.title, document.link],
        )?;
        for text in &document.sentences {
            let row =
                self.insert("INSERT INTO sentences VALUES (NULL, ?, ?)", params![id, text])?;
            self.insert("INSERT INTO search (rowid, text) VALUES (?, ?)", params![row, text])?;
        }
        self.sentences += document.sentences.len() as u32;
        Ok(())
    }

    /// Gives the new row's id.
    fn insert(&self, sql: &str, parameters: impl Params) -> Result<i64> {
        Ok(self.transaction.prepare_cached(sql)?.insert(parameters)?)
    }

    /// Says how many sentences were added. A file without any is not kept.
    pub fn commit(self) -> Result<u32> {
        if self.sentences > 0 {
            self.transaction.execute(
                "UPDATE sources SET sentences = ? WHERE id = ?",
                params![self.sentences, self.source],
            )?;
            self.transaction.commit()?;
        }
        Ok(self.sentences)
    }
}
