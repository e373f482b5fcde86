//! Adding posts and taking them out again, each in one transaction.

use std::collections::BTreeMap;

use rusqlite::{Transaction, params};
use serde::{Deserialize, Serialize};
use twiner_text::{Post, is_emoji, starts_alike};

use crate::{CollectionFile, Result, connection::all};

const ROWS_INDEXED_AT_ONCE: u32 = 100_000;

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
    pub id: u32,
    /// The last row before this import, and the last one in the search index.
    first_row: u32,
    indexed_row: u32,
    last_row: u32,
}

impl ImportWriter<'_> {
    /// `false` for a post that is already stored. Within one import, its fuller text wins.
    pub fn add(&mut self, post: &Post) -> Result<bool> {
        let mut insert = self.transaction.prepare_cached(
            "INSERT INTO posts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO NOTHING",
        )?;
        let time = post.time.map(|time| time.as_second());
        let Post {
            key,
            id,
            author,
            text,
            is_retweet,
            lang,
            is_foreign,
            is_cut,
            has_repaired_id,
            ..
        } = post;
        let emoji = Some(String::from_iter(text.matches(is_emoji))).filter(|all| !all.is_empty());
        if insert.execute(params![
            self.id,
            key,
            id,
            time,
            author,
            text,
            is_retweet,
            lang,
            is_foreign,
            is_cut,
            has_repaired_id,
            emoji
        ])? > 0
        {
            self.last_row = self.transaction.last_insert_rowid() as u32;
            return Ok(true);
        }
        drop(insert);
        let sql =
            "SELECT text FROM posts WHERE key = ? AND (time != ? OR author != ? COLLATE NOCASE)";
        let namesake: Option<String> =
            all(&self.transaction, sql, params![key, time, author], |row| row.get(0))?.pop();
        // Another text, at another time or by another author, shows that the id is not a post's.
        if namesake.is_some_and(|other| !starts_alike(&other, text)) {
            return self.add(&Post {
                key: format!("{key} {} {text:.20}", time.unwrap_or(0)),
                ..post.clone()
            });
        }
        let repeat = "INSERT OR IGNORE INTO repeats SELECT row, ?1 FROM posts WHERE key = ?2 AND import != ?1";
        if self.transaction.prepare_cached(repeat)?.execute(params![self.id, key])? == 0 {
            let fuller = "UPDATE posts SET text = ?3, is_cut = ?4, emoji = ?5
                          WHERE key = ?2 AND import = ?1 AND (is_cut, -length(text)) > (?4, -length(?3))";
            self.transaction
                .prepare_cached(fuller)?
                .execute(params![self.id, key, text, is_cut, emoji])?;
        }
        Ok(false)
    }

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
            (indexed, self.indexed_row) = (self.transaction.execute(sql, rows)?, rows[1]);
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

    pub fn commit(self, added: u32, receipt: &str) -> Result<()> {
        self.transaction.execute(
            "UPDATE imports SET posts = ?, receipt = ? WHERE id = ?",
            params![added, receipt, self.id],
        )?;
        Ok(self.transaction.commit()?)
    }
}

impl CollectionFile {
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

    pub fn skipped_rows(&self, import: u32, limit: u32) -> Result<Vec<SkippedRow>> {
        let sql =
            "SELECT file, line, reason FROM skipped_rows WHERE import = ? ORDER BY rowid LIMIT ?";
        all(&self.0, sql, [import, limit], |row| {
            let (file, line, reason) = row.try_into()?;
            Ok(SkippedRow { file, line, reason })
        })
    }

    /// How many posts undoing an import would remove, and how many later imports would keep.
    /// `None` if there is no such import.
    pub fn undo_counts(&self, import: u32) -> Result<Option<(u32, u32)>> {
        let sql = "SELECT posts - kept, kept FROM imports, (
                       SELECT count(DISTINCT post) AS kept FROM repeats JOIN posts ON row = post WHERE posts.import = ?1
                   ) WHERE id = ?1";
        Ok(all(&self.0, sql, [import], |row| row.try_into())?.pop())
    }

    pub fn undo_import(&mut self, import: u32) -> Result<()> {
        let transaction = self.0.transaction()?;
        for sql in [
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
        ] {
            transaction.execute(sql, [import])?;
        }
        Ok(transaction.commit()?)
    }
}
