//! When the user's work is backed up.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use twiner_store::{Backup, BackupContents, Occasion, StoreError, backups_of};

use crate::{Error, Library, Result, export::write_whole, folder::Folder};

const INTERVAL: SignedDuration = SignedDuration::from_mins(30);

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ListedBackup {
    #[serde(flatten)]
    pub backup: Backup,
    /// `None` if it is damaged.
    pub contents: Option<BackupContents>,
}

/// Newest first. The library need not be fit to open.
pub fn backups(folder: Option<&Path>) -> Result<Vec<ListedBackup>> {
    let listed = |backup: Backup| ListedBackup { contents: backup.contents().ok(), backup };
    Ok(backups_of(&Folder::open(folder)?.user_path()).into_iter().map(listed).collect())
}

impl Library {
    /// Makes a backup that is kept for good, and gives its path, or that of the `copy` asked for.
    pub fn back_up(&self, copy: Option<&Path>) -> Result<PathBuf> {
        copy.map(|copy| self.folder.check_outside(copy)).transpose()?;
        let backup = self.back_up_for(Occasion::Manual)?;
        let Some(copy) = copy else { return Ok(backup) };
        let mut input = File::open(&backup).map_err(Error::cannot("read", &backup))?;
        write_whole(copy, |output| {
            io::copy(&mut input, output).map_err(Error::cannot("write", copy))
        })?;
        Ok(copy.into())
    }

    /// Through a connection of its own, so that saving a label never waits for it.
    pub(super) fn back_up_for(&self, occasion: Occasion) -> Result<PathBuf> {
        Ok(self.folder.user_file()?.back_up(&self.folder.user_path(), occasion)?)
    }

    /// SQLite goes on writing to a file that has been deleted, and all of that would be lost. So
    /// what the file held is backed up, once, and the work stops.
    pub(crate) fn check_present(&self) -> Result<()> {
        let path = self.folder.user_path();
        if path.exists() {
            return Ok(());
        }
        self.rescue.call_once(|| drop(self.user.lock().back_up(&path, Occasion::Automatic)));
        Err(Error::in_user_file(StoreError::Missing(path)))
    }

    pub fn back_up_when_due(&self) {
        self.back_up_changes(INTERVAL);
    }

    pub fn back_up_before_closing(&self) {
        self.back_up_changes(SignedDuration::ZERO);
    }

    /// Deleting is how a full disk is freed, so it goes ahead without a backup if it must.
    pub(crate) fn back_up_before_deleting(&self) {
        self.try_to_back_up(Occasion::Deletion);
    }

    fn back_up_changes(&self, interval: SignedDuration) {
        let file = self.folder.user_path();
        // Only a write puts something in the log, or moves it from there into the file.
        let written = |path: &PathBuf| {
            let found = fs::metadata(path).ok().filter(|found| found.len() > 0)?;
            Timestamp::try_from(found.modified().ok()?).ok()
        };
        let changed =
            [file.with_extension("sqlite-wal"), file.clone()].iter().filter_map(written).max();
        // One from the future was made while the clock was wrong.
        let latest = backups_of(&file)
            .into_iter()
            .map(|backup| backup.time)
            .find(|time| *time <= Timestamp::now());
        let is_due = latest.is_none_or(|latest| {
            changed > Some(latest) && Timestamp::now().duration_since(latest) >= interval
        });
        if is_due && self.user.lock().collections().is_ok_and(|collections| !collections.is_empty())
        {
            self.try_to_back_up(Occasion::Automatic);
        }
    }

    fn try_to_back_up(&self, occasion: Occasion) {
        if let Err(error) = self.back_up_for(occasion) {
            log::warn!("No backup could be made: {error}");
        }
    }
}
