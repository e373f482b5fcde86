//! Bringing back the work in a backup.

use std::{fs::File, io, path::Path};

use twiner_store::{CollectionFile, CollectionRecord, Occasion, UserFile};

use crate::{
    Error, ErrorCode, Result, collections::free_name, counted, folder::Folder,
    lookup::ABBREVIATIONS,
};

/// Gives each collection in `backup` the work that it had then, and leaves the others alone. The
/// library need not be fit to open. Says what was done.
pub fn restore(folder: Option<&Path>, backup: &Path) -> Result<String> {
    let folder = Folder::open(folder)?;
    // Opening it may upgrade it, so a copy is read.
    let drafts = folder.drafts()?;
    let copy = drafts.path().join("backup");
    let write_copy = || io::copy(&mut File::open(backup)?, &mut File::create(&copy)?);
    write_copy().map_err(Error::cannot("copy", backup))?;
    let source = checked_work(&copy).map_err(|error| refusal(&error, &copy, backup))?;
    let (user, old_state) = fit_user_file(&folder)?;

    let (records, mut emptied) = (source.collections()?, 0);
    for record in &records {
        let path = folder.collections().join(&record.file);
        if !path.exists() {
            CollectionFile::create(&path)?;
            emptied += 1;
        }
    }
    user.atomically(|| {
        for current in user.collections()? {
            if records.iter().any(|record| record.file == current.file) {
                user.delete_collection(current.id)?;
            }
        }
        for record in &records {
            let name = free_name(&user, &record.name)?;
            user.copy_collection(&source, &CollectionRecord { name, ..record.clone() })?;
        }
        // The other setting, which online sources are on, is never turned on by a file.
        source
            .setting(ABBREVIATIONS)?
            .map(|table| user.set_setting(ABBREVIATIONS, &table))
            .transpose()?;
        Ok::<_, Error>(())
    })?;
    let emptied = (emptied > 0).then(|| {
        format!(
            " A backup holds no posts, so import those of {} again.",
            counted(emptied, "collection")
        )
    });
    Ok(format!(
        "Restored the work in {}. {old_state}{}",
        counted(records.len() as u32, "collection"),
        emptied.unwrap_or_default()
    ))
}

pub(super) fn checked_work(path: &Path) -> Result<UserFile> {
    let file = UserFile::open(path, false)?;
    file.check(true)?;
    Ok(file)
}

/// Words an error in a temporary `copy` as one in the file that the user named.
pub(super) fn refusal(error: &Error, copy: &Path, original: &Path) -> Error {
    let [copy, original] = [copy, original].map(|path| path.display().to_string());
    let message =
        error.message.replace(&copy, &original).replace("A file of the library", &original);
    Error::failed(format!("{message} Nothing was changed."))
}

/// The library's own file after a backup, or a new one in place of a damaged one. Says which.
fn fit_user_file(folder: &Folder) -> Result<(UserFile, &'static str)> {
    let backed_up = || -> Result<_> {
        let user = folder.user_file()?;
        user.check(false)?;
        user.back_up(&folder.user_path(), Occasion::Restore)?;
        Ok((user, "What was there before is the newest backup."))
    };
    match backed_up() {
        Err(error) if error.code == ErrorCode::Damaged => {
            let replace = || {
                folder.set_aside(&folder.user_path())?;
                Ok((
                    UserFile::open(&folder.user_path(), true)?,
                    "What was left of the old file is in the library’s folder “damaged”.",
                ))
            };
            folder.alone(replace)?.ok_or_else(|| Error::failed("Another TwiNER window or command has the library open. Close it, and try again."))
        }
        outcome => outcome,
    }
}
