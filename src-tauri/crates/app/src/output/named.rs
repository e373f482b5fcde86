//! Writing to a path that the user named.

use std::{fs, path::Path};

use super::{
    imported::{forget_imported, is_imported},
    kind::FileKind,
    places::{is_same_file, real_path},
    whole::{Output, write_whole},
};
use crate::{
    error::{Error, Result, UpkeepError},
    folder::is_library,
    library::Library,
};

/// Writes an export. It refuses a place in a library, and to replace an imported file, a backup,
/// a saved collection or a pack.
pub fn write_file<T>(
    library: &Library,
    path: &Path,
    write: impl FnOnce(&mut Output) -> Result<T>,
) -> Result<T> {
    check_place(Some(library), path, FileKind::Other)?;
    if has_content(path) {
        if is_imported(library, path)? {
            return Err(UpkeepError::ImportedFile(path.into()).into());
        }
    } else if let Ok(place) = real_path(path) {
        forget_imported(library, &place)?;
    }
    write_whole(path, write)
}

/// Writes one of TwiNER's own kinds of file. It refuses a place in a library, and to replace any
/// other kind.
pub fn write_own_kind<T>(
    library: Option<&Library>,
    path: &Path,
    kind: FileKind,
    write: impl FnOnce(&mut Output) -> Result<T>,
) -> Result<T> {
    check_place(library, path, kind)?;
    write_whole(path, write)
}

fn check_place(library: Option<&Library>, path: &Path, kind: FileKind) -> Result<()> {
    let place = real_path(path).map_err(Error::cannot("write", path))?;
    let own_files = library.map(|library| library.folder().files()).unwrap_or_default();
    if place.ancestors().any(is_library) || own_files.iter().any(|own| is_same_file(own, path)) {
        return Err(UpkeepError::InsideLibrary.into());
    }
    if has_content(path) {
        let found = FileKind::of(path).map_err(Error::cannot("read", path))?;
        if found != kind {
            return Err(
                UpkeepError::OtherKind { path: path.into(), found: found.in_words() }.into()
            );
        }
    }
    Ok(())
}

/// Nothing is lost with an empty file, such as a script makes to reserve a name.
fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0)
}
