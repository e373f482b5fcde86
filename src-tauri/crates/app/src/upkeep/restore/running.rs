//! Previewing and running a restore. For both, the library need not be fit to open.

use std::{fs::File, io, path::Path, time::Duration};

use tempfile::TempDir;
use twiner_store::{Change, Occasion, Topic, UserFile};

use super::{
    applying::apply,
    plan::{Plan, Restore, RestoreEffect},
};
use crate::{
    error::{Error, ErrorCode, Result, UpkeepError},
    folder::Folder,
    output::FileKind,
    upkeep::foreign::{checked_work, refusal},
};

/// A window's last questions, or a short command, let go of the library within this time.
const PATIENCE: Duration = Duration::from_secs(5);

/// A checked copy of a backup. Opening may upgrade a file, so the backup itself is never opened.
struct BackupCopy {
    file: UserFile,
    /// Last, so that the file is closed before it is removed.
    _folder: TempDir,
}

/// What [`restore`] would change. It changes nothing.
pub fn preview(folder: Option<&Path>, request: &Restore) -> Result<RestoreEffect> {
    let folder = Folder::open(folder)?;
    let backup = read_backup(&folder, request)?;
    let user = sound_user_file(&folder)?;
    Ok(Plan::new(&folder, &backup.file, user.as_ref(), request)?.effect)
}

/// Does what [`preview`] shows, after a backup of the present state, and says how it went.
pub fn restore(folder: Option<&Path>, request: &Restore) -> Result<String> {
    let folder = Folder::open(folder)?;
    let backup = read_backup(&folder, request)?;
    let user = sound_user_file(&folder)?;
    let effect = Plan::new(&folder, &backup.file, user.as_ref(), request)?.effect;
    let Some(user) = user else {
        let replaced = folder.alone(PATIENCE, || replace_damaged(&folder, &backup, request))?;
        replaced.ok_or(UpkeepError::InUse)?;
        return Ok(
            "Restored. Any other posts in the library appear as recovered collections.".into()
        );
    };
    if effect.comes_back.is_empty() && effect.lost.is_empty() {
        if !effect.stays.is_empty() {
            return Err(UpkeepError::LaterWork.into());
        }
        return Ok("There is nothing to restore: the library has all of that work.".into());
    }
    let earlier = user.back_up(&folder.user_path(), Occasion::Restore)?;
    write(&folder, &backup, &user, request)?;
    Ok(format!("Restored. What was there before is in the backup {}.", earlier.display()))
}

/// Whether the file with the user's work is lost, or damaged past repair.
pub fn is_damaged(folder: Option<&Path>) -> Result<bool> {
    Ok(sound_user_file(&Folder::open(folder)?)?.is_none())
}

fn replace_damaged(folder: &Folder, backup: &BackupCopy, request: &Restore) -> Result<()> {
    folder.set_aside(&folder.user_path())?;
    let user = UserFile::open(&folder.user_path(), true)?;
    write(folder, backup, &user, request)?;
    // The new file counts its changes afresh, so older backups cannot tell when one is due.
    if request.backup.is_some()
        && let Err(error) = user.back_up(&folder.user_path(), Occasion::Automatic)
    {
        log::warn!("No backup could be made: {error}");
    }
    Ok(())
}

/// Plans again, now that no other program can write.
fn write(folder: &Folder, backup: &BackupCopy, user: &UserFile, request: &Restore) -> Result<()> {
    user.write(Change::of_library(Topic::Everything), |user| {
        let plan = Plan::new(folder, &backup.file, Some(user), request)?;
        apply(&plan, folder, &backup.file, user)
    })
}

/// Without a backup, it gives an empty one.
fn read_backup(folder: &Folder, request: &Restore) -> Result<BackupCopy> {
    let drafts = folder.drafts()?;
    let copy = drafts.path().join("backup");
    let Some(backup) = &request.backup else {
        return Ok(BackupCopy { file: UserFile::open(&copy, true)?, _folder: drafts });
    };
    copy_content(backup, &copy).map_err(Error::cannot("copy", backup))?;
    if FileKind::of(&copy).is_ok_and(|kind| kind == FileKind::SavedCollection) {
        return Err(UpkeepError::SavedCollectionAsBackup.into());
    }
    let file = checked_work(&copy).map_err(|error| refusal(&error, &copy, backup))?;
    Ok(BackupCopy { file, _folder: drafts })
}

/// Without its permissions, since a backup may be read-only.
fn copy_content(from: &Path, to: &Path) -> io::Result<u64> {
    io::copy(&mut File::open(from)?, &mut File::create(to)?)
}

/// `None` if it is damaged.
fn sound_user_file(folder: &Folder) -> Result<Option<UserFile>> {
    let checked = folder.user_file().and_then(|user| Ok(user.check().map(|_| user)?));
    match checked {
        Ok(user) => Ok(Some(user)),
        Err(error) if matches!(error.code(), ErrorCode::Damaged | ErrorCode::NeedsRestoring) => {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}
