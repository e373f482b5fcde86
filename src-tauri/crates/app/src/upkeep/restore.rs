//! Bringing back the work in a backup.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use serde::Deserialize;
use twiner_store::{
    Change, CollectionFile, CollectionRecord, Occasion, Topic, UserFile, UserWriter,
};

use super::foreign::{checked_work, refusal};
use crate::{
    error::{Error, ErrorCode, Result, UpkeepError},
    folder::Folder,
    lookup::ABBREVIATIONS,
    names::free_name,
};

/// What to restore.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Restore {
    /// `None` only replaces a damaged file of work with an empty one.
    pub backup: Option<PathBuf>,
    /// The one collection to restore, by its name in the backup.
    pub collection: Option<String>,
}

/// Gives each collection in the backup the work that it had then, and leaves the others alone. A
/// backup from before a deletion only brings back what is gone. The library need not be fit to
/// open. Says what was done.
pub fn restore(folder: Option<&Path>, request: &Restore) -> Result<String> {
    let folder = Folder::open(folder)?;
    let Some(backup) = &request.backup else { return Ok(fit_user_file(&folder)?.1.into()) };
    if backup.extension() == Some("twiner".as_ref()) {
        return Err(UpkeepError::SavedCollectionAsBackup.into());
    }
    // Opening it may upgrade it, so a copy is read.
    let drafts = folder.drafts()?;
    let copy = drafts.path().join("backup");
    let write_copy = || io::copy(&mut File::open(backup)?, &mut File::create(&copy)?);
    write_copy().map_err(Error::cannot("copy", backup))?;
    let source = checked_work(&copy).map_err(|error| refusal(&error, &copy, backup))?;
    let mut records = source.collections()?;
    if let Some(name) = &request.collection {
        records.retain(|record| record.name.eq_ignore_ascii_case(name));
        records.first().ok_or_else(|| UpkeepError::NotInBackup(name.clone()))?;
    }

    let (user, old_state) = fit_user_file(&folder)?;
    let only_missing = backup
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .contains(Occasion::Deletion.name());
    let done = user.write(Change::of_library(Topic::Everything), |user| {
        let restorer = Restorer { folder: &folder, user, source: &source };
        // The other setting, which online sources are on, is never turned on by a file.
        if let Some(table) = source.setting(ABBREVIATIONS)?.filter(|_| request.collection.is_none())
            && (!only_missing || user.setting(ABBREVIATIONS)?.is_none())
        {
            user.set_setting(ABBREVIATIONS, &table)?;
        }
        restorer.restore(records, only_missing)
    })?;
    let done = if done.is_empty() {
        "The backup holds nothing that is gone.".into()
    } else {
        done.join(" ")
    };
    Ok(format!("{done} {old_state}"))
}

struct Restorer<'a> {
    folder: &'a Folder,
    user: &'a UserWriter<'a>,
    source: &'a UserFile,
}

impl Restorer<'_> {
    /// Gives a sentence for each thing restored.
    fn restore(&self, records: Vec<CollectionRecord>, only_missing: bool) -> Result<Vec<String>> {
        let (current, mut done, mut replaced) = (self.user.collections()?, Vec::new(), Vec::new());
        for mut record in records {
            match current.iter().find(|now| now.file == record.file) {
                Some(now) if only_missing => {
                    done.extend(self.add_missing_samples(&record, now)?);
                    continue;
                }
                Some(now) => self.user.delete_collection(now.id)?,
                None => {
                    if let Some(namesake) = self.reimported(&record, &current)? {
                        self.user.delete_collection(namesake.id)?;
                        (record.file, record.timezone) =
                            (namesake.file.clone(), namesake.timezone.clone());
                    }
                }
            }
            replaced.push(record);
        }
        // Only now are all of tnamesake names free.
        for record in replaced {
            let taken = self.user.collections()?;
            let name = free_name(&record.name, taken.iter().map(|other| other.name.as_str()));
            let posts = self.folder.collections().join(&record.file);
            done.push(format!("Restored the work in “{name}”."));
            if !posts.exists() {
                CollectionFile::create(&posts)?;
                done.push("A backup holds no posts, so import them into it again.".into());
            }
            self.user.copy_collection(self.source, &CollectionRecord { name, ..record })?;
        }
        Ok(done)
    }

    /// The collection that a deleted one was imported again as, if it has no work of its own yet.
    fn reimported<'a>(
        &self,
        deleted: &CollectionRecord,
        current: &'a [CollectionRecord],
    ) -> Result<Option<&'a CollectionRecord>> {
        let is_new = |now: &&CollectionRecord| {
            self.source.collections().is_ok_and(|old| old.iter().all(|old| old.file != now.file))
        };
        let Some(namesake) =
            current.iter().find(|now| now.name.eq_ignore_ascii_case(&deleted.name)).filter(is_new)
        else {
            return Ok(None);
        };
        let has_work = self.user.samples()?.iter().any(|sample| sample.collection == namesake.id)
            || !self.user.corrections(namesake.id)?.is_empty()
            || !self.user.watchlist(namesake.id)?.is_empty();
        Ok((!has_work && !self.folder.collections().join(&deleted.file).exists())
            .then_some(namesake))
    }

    fn add_missing_samples(
        &self,
        old: &CollectionRecord,
        now: &CollectionRecord,
    ) -> Result<Vec<String>> {
        let (mut missing, present) = (self.source.samples()?, self.user.samples()?);
        missing.retain(|sample| {
            sample.collection == old.id
                && !present.iter().any(|other| {
                    other.collection == now.id && other.name.eq_ignore_ascii_case(&sample.name)
                })
        });
        let add = |sample: &twiner_store::Sample| {
            self.user.copy_sample(self.source, sample.id, now.id)?;
            Ok(format!("Brought back the sample “{}” in “{}”.", sample.name, now.name))
        };
        missing.iter().map(add).collect()
    }
}

/// The library's own file after a backup, or a new one in place of a damaged one. Says which.
fn fit_user_file(folder: &Folder) -> Result<(UserFile, &'static str)> {
    let backed_up = || -> Result<_> {
        let user = folder.user_file()?;
        user.check()?;
        user.back_up(&folder.user_path(), Occasion::Restore)?;
        Ok((user, "What was there before is the newest backup."))
    };
    match backed_up() {
        Err(error) if matches!(error.code(), ErrorCode::Damaged | ErrorCode::NeedsRestoring) => {
            let replace = || {
                folder.set_aside(&folder.user_path())?;
                Ok((
                    UserFile::open(&folder.user_path(), true)?,
                    "Any other posts in the library appear as recovered collections.",
                ))
            };
            folder.alone(replace)?.ok_or(UpkeepError::InUse.into())
        }
        outcome => outcome,
    }
}
