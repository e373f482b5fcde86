//! Writing files. A file appears whole or not at all.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use crate::{
    error::{Error, Result, UpkeepError},
    library::Library,
};

/// A file that is being written.
pub type Output<'a> = BufWriter<&'a File>;

/// Writes a file that the user named. It refuses a place in the library.
pub fn write_file<T>(
    library: &Library,
    path: &Path,
    write: impl FnOnce(&mut Output) -> Result<T>,
) -> Result<T> {
    if let Ok(place) = fs::canonicalize(folder_of(path))
        && fs::canonicalize(library.path()).is_ok_and(|own| place.starts_with(own))
    {
        return Err(UpkeepError::InsideLibrary.into());
    }
    write_whole(path, write)
}

/// Writes one of the library's own files, beside its place, and then moves it there.
pub fn write_whole<T>(path: &Path, write: impl FnOnce(&mut Output) -> Result<T>) -> Result<T> {
    let failed = Error::cannot("write", path);
    // Created like any other file, so that it gets the usual permissions.
    let draft = tempfile::Builder::new()
        .make_in(folder_of(path), |path| File::create_new(path))
        .map_err(&failed)?;
    let mut output = BufWriter::new(draft.as_file());
    let outcome = write(&mut output)?;
    output.flush().map_err(&failed)?;
    drop(output);
    draft.as_file().sync_all().map_err(&failed)?;
    draft.persist(path).map_err(|error| failed(error.error))?;
    Ok(outcome)
}

/// The folder that a file is in.
pub fn folder_of(path: &Path) -> PathBuf {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder.into(),
        _ => ".".into(),
    }
}
