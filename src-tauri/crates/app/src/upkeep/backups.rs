//! When the user's work is backed up.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use twiner_store::{Backup, BackupContents, Occasion, Revision, backups_of};

use crate::{
    error::{Error, Result, UpkeepError},
    folder::backups_in,
    library::Library,
    output::{FileKind, write_own_kind},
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
    let backups = backups_in(folder)?.into_iter();
    Ok(backups.map(|backup| ListedBackup { contents: backup.contents().ok(), backup }).collect())
}

/// Makes a backup that is kept for good, and gives its path, or that of the `copy` asked for.
pub fn back_up(library: &Library, copy: Option<&Path>) -> Result<PathBuf> {
    let Some(copy) = copy else { return make(library, Occasion::Manual) };
    write_own_kind(Some(library), copy, FileKind::Backup, |output| {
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
    make(library, Occasion::Deletion).map_err(|error| UpkeepError::NoBackup(error.to_string()))?;
    Ok(())
}

/// Through a connection of its own, so that saving a label never waits for it.
pub(super) fn make(library: &Library, occasion: Occasion) -> Result<PathBuf> {
    let folder = library.folder();
    Ok(folder.user_file()?.back_up(&folder.user_path(), occasion)?)
}

fn back_up_changes(library: &Library, interval: SignedDuration) {
    if is_due(library, interval)
        && let Err(error) = make(library, Occasion::Automatic)
    {
        log::warn!("No backup could be made: {error}");
    }
}

/// Whether the latest backup is `interval` old, and lacks some change to the work.
fn is_due(library: &Library, interval: SignedDuration) -> bool {
    let Ok(revision) = library.read(|user| Ok(user.work_revision()?)) else { return false };
    let now = Timestamp::now();
    // One from the future was made while the clock was wrong.
    let mut backups = backups_of(&library.folder().user_path()).into_iter();
    match backups.find(|backup| backup.time <= now) {
        Some(latest) => {
            now.duration_since(latest.time) >= interval && latest.work_revision() != Some(revision)
        }
        None => {
            revision > Revision::default() || library.records().is_ok_and(|all| !all.is_empty())
        }
    }
}
