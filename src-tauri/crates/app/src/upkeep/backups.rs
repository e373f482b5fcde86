//! When the user's work is backed up.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use twiner_store::{Backup, BackupContents, Occasion, backups_of};

use crate::{
    error::{Error, Result},
    folder::Folder,
    library::Library,
    output::write_file,
};

const INTERVAL: SignedDuration = SignedDuration::from_mins(30);

/// A backup with what it holds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ListedBackup {
    #[serde(flatten)]
    pub backup: Backup,
    /// `None` if it is damaged.
    pub contents: Option<BackupContents>,
}

/// Newest first. The library need not be fit to open.
pub fn list(folder: Option<&Path>) -> Result<Vec<ListedBackup>> {
    let backups = backups_of(&Folder::open(folder)?.user_path()).into_iter();
    Ok(backups.map(|backup| ListedBackup { contents: backup.contents().ok(), backup }).collect())
}

/// Makes a backup that is kept for good, and gives its path, or that of the `copy` asked for.
pub fn back_up(library: &Library, copy: Option<&Path>) -> Result<PathBuf> {
    let Some(copy) = copy else { return make(library, Occasion::Manual) };
    write_file(library, copy, |output| {
        let backup = make(library, Occasion::Manual)?;
        let mut input = File::open(&backup).map_err(Error::cannot("read", &backup))?;
        io::copy(&mut input, output).map_err(Error::cannot("write", copy))
    })?;
    Ok(copy.into())
}

/// Makes a backup if the work has changed, and the last one is half an hour old.
pub fn when_due(library: &Library) {
    back_up_changes(library, INTERVAL);
}

/// Makes a backup if the work has changed.
pub fn before_closing(library: &Library) {
    back_up_changes(library, SignedDuration::ZERO);
}

/// Makes a backup that is kept for good. If it fails, nothing may be deleted.
pub(crate) fn before_deleting(library: &Library) -> Result<()> {
    make(library, Occasion::Deletion).map(drop)
}

/// Through a connection of its own, so that saving a label never waits for it.
pub(super) fn make(library: &Library, occasion: Occasion) -> Result<PathBuf> {
    let folder = library.folder();
    Ok(folder.user_file()?.back_up(&folder.user_path(), occasion)?)
}

fn back_up_changes(library: &Library, interval: SignedDuration) {
    let file = library.folder().user_path();
    let changed = last_written(&file).max(last_written(&file.with_extension("sqlite-wal")));
    // One from the future was made while the clock was wrong.
    let latest = backups_of(&file)
        .into_iter()
        .map(|backup| backup.time)
        .find(|time| *time <= Timestamp::now());
    let is_due = latest.is_none_or(|latest| {
        changed > Some(latest) && Timestamp::now().duration_since(latest) >= interval
    });
    if is_due
        && library.records().is_ok_and(|collections| !collections.is_empty())
        && let Err(error) = make(library, Occasion::Automatic)
    {
        log::warn!("No backup could be made: {error}");
    }
}

fn last_written(path: &Path) -> Option<Timestamp> {
    let found = fs::metadata(path).ok().filter(|found| found.len() > 0)?;
    Timestamp::try_from(found.modified().ok()?).ok()
}
