//! The file that holds the user's work. It cannot be rebuilt.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, Params};

use crate::{
    backups::{Occasion, back_up},
    connection::{USER, open},
    error::Result,
    sql::copy_into,
};

/// A connection to it. [`Self::write`] is the only way to change it.
pub struct UserFile(pub(crate) Connection);

impl UserFile {
    /// With `may_create`, a missing or empty file becomes a new one.
    pub fn open(path: &Path, may_create: bool) -> Result<Self> {
        open(path, &USER, may_create).map(Self)
    }

    /// Writes a consistent copy to a new or empty file.
    pub fn copy_into(&self, path: &Path) -> Result<()> {
        copy_into(&self.0, path)
    }

    /// Makes a backup beside `path`, which is this file's own, and says where.
    pub fn back_up(&self, path: &Path, occasion: Occasion) -> Result<PathBuf> {
        back_up(&self.0, path, occasion)
    }

    /// Runs a statement, and says whether it changed any row.
    pub(crate) fn run(&self, sql: &str, parameters: impl Params) -> Result<bool> {
        Ok(self.0.prepare_cached(sql)?.execute(parameters)? > 0)
    }
}
