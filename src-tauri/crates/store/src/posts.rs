//! A collection's file, and reading its posts.

use std::{
    ops::{ControlFlow, Range},
    path::Path,
};

use jiff::Timestamp;
use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};
use twiner_text::{Post, PostRow};

use crate::{
    connection::{COLLECTION, open},
    error::Result,
    ids::ImportId,
    sql::{all, copy_into},
};

const SELECT_POSTS: &str = "SELECT row, key, id, time, author, text, is_retweet, lang, is_foreign, is_cut, has_repaired_id FROM posts";
/// Both take two bounds, which are null for the undated posts.
const DATED: &str = "time >= ?1 AND time < ?2";
const UNDATED: &str = "time IS ?1 AND ?2 IS NULL";

/// A connection to the file with a collection's posts and analyses.
pub struct CollectionFile(pub(crate) Connection);

/// How many posts there are, and their first and last time in Unix seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub posts: u32,
    pub first_time: Option<i64>,
    pub last_time: Option<i64>,
}

/// A reason for a receipt to list some of its import's posts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum PostMark {
    Added,
    Retweet,
    Cut,
    RepairedId,
    OtherLanguage,
}

impl CollectionFile {
    /// Opens a file that exists.
    pub fn open(path: &Path) -> Result<Self> {
        open(path, &COLLECTION, false).map(Self)
    }

    /// Opens a file, which is made if it is missing or empty.
    pub fn create(path: &Path) -> Result<Self> {
        open(path, &COLLECTION, true).map(Self)
    }

    /// Writes a consistent copy to a new or empty file.
    pub fn copy_into(&self, path: &Path) -> Result<()> {
        copy_into(&self.0, path)
    }

    /// From now on this connection sees the file as it is, whatever others write to it.
    pub fn freeze(&self) -> Result<()> {
        Ok(self.0.execute_batch("BEGIN DEFERRED")?)
    }

    /// How many posts it has, and from when to when.
    pub fn extent(&self) -> Result<Extent> {
        let sql = "SELECT (SELECT coalesce(sum(posts), 0) FROM imports), (SELECT min(time) FROM posts), (SELECT max(time) FROM posts)";
        let (posts, first_time, last_time) = self.0.query_one(sql, [], |row| row.try_into())?;
        Ok(Extent { posts, first_time, last_time })
    }

    /// Every post with its row, in order of import.
    pub fn each_row(&self, mut visit: impl FnMut(PostRow, Post) -> ControlFlow<()>) -> Result<()> {
        let mut statement = self.0.prepare(&format!("{SELECT_POSTS} ORDER BY row"))?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()?
            && post(row).map(|(row, post)| visit(row, post))?.is_continue()
        {}
        Ok(())
    }

    /// `None` if its import was undone.
    pub fn post(&self, row: PostRow) -> Result<Option<Post>> {
        Ok(all(&self.0, &format!("{SELECT_POSTS} WHERE row = ?"), [row.0], post)?
            .pop()
            .map(|(_, post)| post))
    }

    /// The post with this key: its row, and the import that added it.
    pub fn find_key(&self, key: &str) -> Result<Option<(PostRow, ImportId)>> {
        Ok(all(&self.0, "SELECT row, import FROM posts WHERE key = ?", [key], |row| {
            Ok((PostRow(row.get(0)?), row.get(1)?))
        })?
        .pop())
    }

    /// The posts whose id is too short to be their key.
    pub fn posts_with_short_ids(&self) -> Result<Vec<(PostRow, Post)>> {
        all(&self.0, &format!("{SELECT_POSTS} WHERE id != key"), [], post)
    }

    /// The time of the first post at or after `time`.
    pub fn first_time_from(&self, time: i64) -> Result<Option<i64>> {
        Ok(self
            .0
            .prepare_cached("SELECT min(time) FROM posts WHERE time >= ?")?
            .query_one([time], |row| row.get(0))?)
    }

    /// The number of posts in a range of times, or without a time, and the highest of their rows.
    pub fn count(&self, times: Option<Range<i64>>) -> Result<(u32, u32)> {
        let (condition, bounds) = within(times);
        let sql = format!("SELECT count(*), coalesce(max(row), 0) FROM posts WHERE {condition}");
        Ok(self.0.prepare_cached(&sql)?.query_one(bounds, |row| row.try_into())?)
    }

    /// Those posts with their rows, in an order that does not depend on the order of imports.
    pub fn batch_posts(&self, times: Option<Range<i64>>) -> Result<Vec<(PostRow, Post)>> {
        let (condition, bounds) = within(times);
        let mut posts = all(&self.0, &format!("{SELECT_POSTS} WHERE {condition}"), bounds, post)?;
        posts.sort_by(|(_, a), (_, b)| (a.time, &a.key).cmp(&(b.time, &b.key)));
        Ok(posts)
    }

    /// The posts of an import that have a mark.
    pub fn marked_rows(&self, import: ImportId, mark: PostMark) -> Result<Vec<PostRow>> {
        let condition = match mark {
            PostMark::Added => "true",
            PostMark::Retweet => "is_retweet",
            PostMark::Cut => "is_cut",
            PostMark::RepairedId => "has_repaired_id",
            PostMark::OtherLanguage => "is_foreign",
        };
        all(
            &self.0,
            &format!("SELECT row FROM posts WHERE import = ? AND {condition}"),
            [import],
            |row| row.get(0).map(PostRow),
        )
    }
}

fn within(times: Option<Range<i64>>) -> (&'static str, [Option<i64>; 2]) {
    times.map_or((UNDATED, [None; 2]), |times| (DATED, [Some(times.start), Some(times.end)]))
}

fn post(found: &Row) -> rusqlite::Result<(PostRow, Post)> {
    let (row, key, id, time, author, text, is_retweet, lang, is_foreign, is_cut, has_repaired_id) =
        found.try_into()?;
    let time = Option::and_then(time, |second| Timestamp::from_second(second).ok());
    Ok((
        PostRow(row),
        Post { key, id, time, author, text, is_retweet, lang, is_foreign, is_cut, has_repaired_id },
    ))
}
