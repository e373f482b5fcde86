//! Reading a file of posts that may be damaged.

use std::path::Path;

use rusqlite::{Connection, OpenFlags};
use twiner_text::{Post, PostRow};

use crate::{error::Result, posts::CollectionFile};

/// A file of posts that is opened without checks or upgrades, and changes no row.
pub struct UncheckedFile(CollectionFile);

impl UncheckedFile {
    /// Fails only if there is no such file.
    pub fn open(path: &Path) -> Result<Self> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        // Unlike a read-only connection, this one removes the log that it makes.
        connection.pragma_update(None, "query_only", true)?;
        // Without this, SQLite reads nothing of a file that is shorter than its header says.
        connection.pragma_update(None, "writable_schema", true)?;
        Ok(Self(CollectionFile(connection)))
    }

    /// Each is asked for by itself, so that a damaged page costs only its own posts.
    pub fn posts(&self) -> impl Iterator<Item = Post> {
        let rows = (1..=self.last_row()).map(PostRow);
        rows.filter_map(|row| self.0.post(row).ok()?).filter(is_whole)
    }

    /// As JSON. There are none if they cannot be read.
    pub fn receipts(&self) -> Vec<String> {
        self.0.receipts().unwrap_or_default()
    }

    /// Any of the three places that know it may be lost, and the last page may be half zeros.
    fn last_row(&self) -> u32 {
        let questions = [
            "SELECT seq FROM sqlite_sequence WHERE name = 'posts'",
            "SELECT max(row) FROM posts NOT INDEXED",
            "SELECT sum(posts) FROM imports",
        ];
        let mut answers = questions.iter().map(|sql| self.0.0.query_one(sql, [], |row| row.get(0)));
        answers.find_map(|answer| answer.ok()).unwrap_or(0)
    }
}

/// SQLite reads zeros past the end of a file, so a post that the cut runs through ends in them.
fn is_whole(post: &Post) -> bool {
    !post.text.ends_with('\0') && !post.lang.as_ref().is_some_and(|lang| lang.ends_with('\0'))
}
