//! Writing a file beside its place, and then putting it there.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
    path::Path,
};

use super::places::{folder_of, has_hard_links, real_path};
use crate::error::{Error, Result};

/// A file that is being written.
pub type Output<'a> = BufWriter<&'a File>;

/// Writes a file whole or not at all. One that it replaces keeps its mode and its links. It
/// replaces any file, so it is only for paths that the library chose.
pub fn write_whole<T>(path: &Path, write: impl FnOnce(&mut Output) -> Result<T>) -> Result<T> {
    let failed = Error::cannot("write", path);
    let old = fs::metadata(path).ok();
    let mut old_file = None;
    if old.is_some() {
        // Also so that a read-only file is refused, which moving another onto it would not do.
        old_file = Some(File::options().write(true).open(path).map_err(&failed)?);
    }
    if let Some(stream) = old_file.as_ref().filter(|_| !path.is_file()) {
        // A pipe or a device, such as /dev/stdout.
        return fill(stream, path, write);
    }

    let place = real_path(path).map_err(&failed)?;
    // Created like any other file, so that a new one gets the usual permissions.
    let draft = tempfile::Builder::new()
        .make_in(folder_of(&place), |path| File::create_new(path))
        .map_err(&failed)?;
    if let Some(old) = &old {
        copy_access(old, draft.as_file()).map_err(&failed)?;
    }
    let outcome = fill(draft.as_file(), path, write)?;
    if let Some(linked) = old_file.filter(|_| old.as_ref().is_some_and(has_hard_links)) {
        overwrite(&linked, &draft.reopen().map_err(&failed)?).map_err(&failed)?;
    } else {
        draft.as_file().sync_all().map_err(&failed)?;
        draft.persist(place).map_err(|error| failed(error.error))?;
    }
    Ok(outcome)
}

fn fill<T>(file: &File, path: &Path, write: impl FnOnce(&mut Output) -> Result<T>) -> Result<T> {
    let mut output = BufWriter::new(file);
    let outcome = write(&mut output)?;
    output.flush().map_err(Error::cannot("write", path))?;
    Ok(outcome)
}

fn copy_access(old: &fs::Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        // Only an administrator may give a file away, and only a member may set its group.
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    new.set_permissions(old.permissions())
}

/// Copies `new` into `old`. What does not fit over the old content goes first, so that a full disk
/// leaves that as it was.
fn overwrite(mut old: &File, mut new: &File) -> io::Result<()> {
    let old_length = old.seek(SeekFrom::End(0))?;
    new.seek(SeekFrom::Start(old_length))?;
    if let Err(error) = io::copy(&mut new, &mut old) {
        old.set_len(old_length)?;
        return Err(error);
    }
    old.rewind()?;
    new.rewind()?;
    io::copy(&mut new.take(old_length), &mut old)?;
    old.set_len(new.metadata()?.len())?;
    old.sync_all()
}
