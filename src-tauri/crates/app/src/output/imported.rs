//! Knowing an imported file again: by its place, even if it has changed, and by its content,
//! even if it has moved.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use serde::Deserialize;
use twiner_formats::list_sources;
use twiner_store::{Change, SentenceFile, Topic, UncheckedFile};

use super::places::is_same_file;
use crate::{error::Result, library::Library};

const HASH_LENGTH: usize = 64;

/// The part of a stored receipt that is needed here.
#[derive(Deserialize)]
struct Receipt {
    files: Vec<ReadFile>,
}

#[derive(Deserialize)]
struct ReadFile {
    /// For brat's files, those of all their texts in a row.
    sha256: String,
}

/// Records the places of the files that `change` has imported.
pub fn remember_imported(library: &Library, change: Change, paths: &[PathBuf]) -> Result<()> {
    if library.is_scratch() {
        return Ok(());
    }
    let distinct: HashSet<_> = paths.iter().collect();
    library.write(change, |user| {
        for path in distinct.into_iter().flat_map(fs::canonicalize) {
            user.add_imported_file(&path)?;
        }
        Ok(())
    })
}

/// For a place where there is no file. If an imported one lay there, what comes next is not that.
pub fn forget_imported(library: &Library, place: &Path) -> Result<()> {
    if !library.read(|user| Ok(user.imported_files()?))?.iter().any(|path| path == place) {
        return Ok(());
    }
    library
        .write(Change::of_library(Topic::Collections), |user| Ok(user.forget_imported_file(place)?))
}

/// Whether this file, or any file in this zip, was imported.
pub fn is_imported(library: &Library, file: &Path) -> Result<bool> {
    let places = library.read(|user| Ok(user.imported_files()?))?;
    if places.iter().any(|place| is_same_file(place, file)) {
        return Ok(true);
    }
    let hashes = imported_hashes(library)?;
    // What cannot be listed cannot have been imported.
    let mut sources = list_sources(&[file.into()]).unwrap_or_default();
    if file.extension() == Some("ann".as_ref()) {
        // Of brat's files, a receipt knows only the texts.
        sources.extend(list_sources(&[file.with_extension("txt")]).unwrap_or_default());
    }
    Ok(sources.iter().any(|source| source.sha256().is_ok_and(|hash| hashes.contains(&hash))))
}

fn imported_hashes(library: &Library) -> Result<HashSet<String>> {
    let mut hashes = HashSet::new();
    for record in library.records()? {
        // The files of a damaged collection are needed most of all.
        let path = library.folder().collections().join(record.file);
        let receipts = UncheckedFile::open(&path).map(|file| file.receipts()).unwrap_or_default();
        for receipt in receipts.iter().flat_map(|json| serde_json::from_str::<Receipt>(json)) {
            for file in receipt.files {
                let each = file.sha256.as_bytes().chunks(HASH_LENGTH);
                hashes.extend(each.map(|hash| String::from_utf8_lossy(hash).into_owned()));
            }
        }
    }
    let index = library.folder().sentences_path();
    if index.exists() {
        let sources = SentenceFile::open(&index).and_then(|index| index.sources());
        hashes.extend(sources.unwrap_or_default().into_iter().map(|source| source.sha256));
    }
    Ok(hashes)
}
