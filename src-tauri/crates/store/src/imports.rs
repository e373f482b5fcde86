//! Adding posts and taking them out again, each in one transaction.

use std::collections::BTreeMap;

use rusqlite::{Transaction, params};
use serde::{Deserialize, Serialize};
use twiner_text::{Post, is_emoji, starts_alike};

use crate::{
    error::Result,
    ids::ImportId,
    posts::CollectionFile,
    sql::{all, cancellable_transaction},
};

const ROWS_INDEXED_AT_ONCE: u32 = 100_000;

/// A row of a file that gave no post, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SkippedRow {
    pub file: String,
    pub line: u32,
    pub reason: String,
}

/// What an import added.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Added {
    pub added: u32,
    pub retweets: u32,
    pub cut_texts: u32,
    pub repaired_ids: u32,
    pub undated: u32,
    /// The posts that are clearly not in English, by language.
    pub other_languages: BTreeMap<String, u32>,
}

/// An import in progress. Dropping it leaves the collection as it was.
pub struct ImportWriter<'a> {
    transaction: Transaction<'a>,
    pub id: ImportId,
    /// The last row before this import, and the last one in the search index.
    first_row: u32,
    indexed_row: u32,
    last_row: u32,
}

impl ImportWriter<'_> {
    /// `false` for a post that is already stored. Within one import, its fuller text wins.
    pub fn add(&mut self, post: &Post) -> Result<bool> {
        let time = post.time.map(|time| time.as_second());
        let emoji =
            Some(String::from_iter(post.text.matches(is_emoji))).filter(|all| !all.is_empty());
        let sql = "INSERT INTO posts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO NOTHING";
        let values = params![
            self.id,
            post.key,
            post.id,
            time,
            post.author,
            post.text,
            post.is_retweet,
            post.lang,
            post.is_foreign,
            post.is_cut,
            post.has_repaired_id,
            emoji
        ];
        if self.transaction.prepare_cached(sql)?.execute(values)? > 0 {
            self.last_row = self.transaction.last_insert_rowid() as u32;
            return Ok(true);
        }
        if self.is_key_of_another_post(post, time)? {
            let key = format!("{} {} {:.20}", post.key, time.unwrap_or(0), post.text);
            return self.add(&Post { key, ..post.clone() });
        }
        let repeat = "INSERT OR IGNORE INTO repeats SELECT row, ?1 FROM posts WHERE key = ?2 AND import != ?1";
        if self.transaction.prepare_cached(repeat)?.execute(params![self.id, post.key])? == 0 {
            let fuller = "UPDATE posts SET text = ?3, is_cut = ?4, emoji = ?5
                          WHERE key = ?2 AND import = ?1 AND (is_cut, -length(text)) > (?4, -length(?3))";
            let values = params![self.id, post.key, post.text, post.is_cut, emoji];
            self.transaction.prepare_cached(fuller)?.execute(values)?;
        }
        Ok(false)
    }

    /// Another text, at another time or by another author, shows that an id is not a post's own.
    fn is_key_of_another_post(&self, post: &Post, time: Option<i64>) -> Result<bool> {
        let sql =
            "SELECT text FROM posts WHERE key = ? AND (time != ? OR author != ? COLLATE NOCASE)";
        let texts: Vec<String> =
            all(&self.transaction, sql, params![post.key, time, post.author], |row| row.get(0))?;
        Ok(texts.iter().any(|text| !starts_alike(text, &post.text)))
    }

    /// Records a row that gave no post.
    pub fn skip(&self, row: &SkippedRow) -> Result<()> {
        let mut insert =
            self.transaction.prepare_cached("INSERT INTO skipped_rows VALUES (?, ?, ?, ?)")?;
        insert.execute(params![self.id, row.file, row.line, row.reason])?;
        Ok(())
    }

    /// Adds some more of the new posts to the search index, and says how many: 0 when all are in.
    /// Call it after the last [`Self::add`].
    pub fn index_more(&mut self) -> Result<usize> {
        let mut indexed = 0;
        while indexed == 0 && self.indexed_row < self.last_row {
            let rows = [self.indexed_row, self.indexed_row + ROWS_INDEXED_AT_ONCE];
            let sql = "INSERT INTO search (rowid, text, author) SELECT row, text, author FROM posts WHERE row > ? AND row <= ?";
            indexed = self.transaction.execute(sql, rows)?;
            self.indexed_row += ROWS_INDEXED_AT_ONCE;
        }
        Ok(indexed)
    }

    /// What was added, with the first and the last of its times.
    pub fn added(&self) -> Result<(Added, Option<(i64, i64)>)> {
        let sql = "SELECT count(*), count(*) FILTER (WHERE is_retweet), count(*) FILTER (WHERE is_cut),
                          count(*) FILTER (WHERE has_repaired_id), count(*) - count(time), min(time), max(time)
                   FROM posts WHERE row > ?";
        let (added, retweets, cut_texts, repaired_ids, undated, first, last) =
            self.transaction.query_one(sql, [self.first_row], |row| row.try_into())?;
        let sql = "SELECT coalesce(lang, 'und'), count(*) FROM posts WHERE row > ? AND is_foreign GROUP BY 1";
        let other_languages =
            all(&self.transaction, sql, [self.first_row], |row| <(String, u32)>::try_from(row))?
                .into_iter()
                .collect();
        Ok((
            Added { added, retweets, cut_texts, repaired_ids, undated, other_languages },
            Option::zip(first, last),
        ))
    }

    /// Stores the import for good, with its receipt as JSON.
    pub fn commit(self, added: u32, receipt: &str) -> Result<()> {
        self.transaction.execute(
            "UPDATE imports SET posts = ?, receipt = ? WHERE id = ?",
            params![added, receipt, self.id],
        )?;
        Ok(self.transaction.commit()?)
    }
}

impl CollectionFile {
    /// Waits until no other program writes to the file.
    pub fn begin_import(&mut self) -> Result<ImportWriter<'_>> {
        let transaction = self.0.transaction()?;
        let id = transaction.query_one(
            "INSERT INTO imports VALUES (NULL, 0, '') RETURNING id",
            [],
            |row| row.get(0),
        )?;
        let last_row =
            transaction
                .query_one("SELECT coalesce(max(row), 0) FROM posts", [], |row| row.get(0))?;
        Ok(ImportWriter { transaction, id, first_row: last_row, indexed_row: last_row, last_row })
    }

    /// Newest first.
    pub fn receipts(&self) -> Result<Vec<String>> {
        all(&self.0, "SELECT receipt FROM imports ORDER BY id DESC", [], |row| row.get(0))
    }

    /// The first `limit` rows that an import skipped.
    pub fn skipped_rows(&self, import: ImportId, limit: u32) -> Result<Vec<SkippedRow>> {
        let sql =
            "SELECT file, line, reason FROM skipped_rows WHERE import = ? ORDER BY rowid LIMIT ?";
        all(&self.0, sql, params![import, limit], |row| {
            let (file, line, reason) = row.try_into()?;
            Ok(SkippedRow { file, line, reason })
        })
    }

    /// How many posts undoing an import would remove, and how many later imports would keep.
    /// `None` if there is no such import.
    pub fn undo_counts(&self, import: ImportId) -> Result<Option<(u32, u32)>> {
        let sql = "SELECT posts - kept, kept FROM imports, (
                       SELECT count(DISTINCT post) AS kept FROM repeats JOIN posts ON row = post WHERE posts.import = ?1
                   ) WHERE id = ?1";
        Ok(all(&self.0, sql, [import], |row| row.try_into())?.pop())
    }

    /// Removes the posts that only this import holds. It fails, and removes none, once
    /// `is_cancelled` says so.
    pub fn undo_import(
        &mut self,
        import: ImportId,
        is_cancelled: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Result<()> {
        let steps = [
            "UPDATE posts SET import = (SELECT min(import) FROM repeats WHERE post = row)
             WHERE import = ?1 AND row IN (SELECT post FROM repeats)",
            "DELETE FROM repeats WHERE import > ?1 AND import = (SELECT import FROM posts WHERE row = post)",
            "DELETE FROM batches WHERE iif(start_time IS NULL,
                 EXISTS (SELECT * FROM posts WHERE import = ?1 AND time IS NULL),
                 EXISTS (SELECT * FROM posts WHERE import = ?1 AND time >= start_time AND time < end_time))",
            "INSERT INTO search (search, rowid, text, author) SELECT 'delete', row, text, author FROM posts WHERE import = ?1",
            "DELETE FROM posts WHERE import = ?1",
            "UPDATE imports SET posts = owned.posts
             FROM (SELECT import, count(*) AS posts FROM posts WHERE import > ?1 GROUP BY import) AS owned
             WHERE id = owned.import",
            "DELETE FROM imports WHERE id = ?1",
        ];
        cancellable_transaction(&mut self.0, is_cancelled, |transaction| {
            for sql in steps {
                transaction.execute(sql, [import])?;
            }
            Ok(())
        })
    }
}
