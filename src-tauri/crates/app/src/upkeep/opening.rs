//! Opening a library, and tidying what a killed program left in it.

use std::{fs, path::Path, time::Duration};

use twiner_store::{Change, CollectionFile, Topic};

use super::backups;
use crate::{
    error::{Error, Result},
    folder::{names_in, remove_database},
    import::Receipt,
    library::Library,
    names::free_name,
};

/// Begins the name of a collection whose posts were found without it.
pub const RECOVERED: &str = "Recovered: ";

/// Opens the library in `folder`, or the one in the platform's data folder, creating it if need be.
pub fn open_library(folder: Option<&Path>) -> Result<Library> {
    let library = Library::open(folder)?;
    // Another program's unfinished files look like a killed one's, so this waits until there is none.
    let tidied = library
        .folder()
        .alone(Duration::ZERO, || remove_drafts(&library).and(settle_unlisted(&library)));
    if let Err(error) = tidied {
        log::warn!("The library could not be tidied: {error}");
    }
    backups::when_due(&library);
    Ok(library)
}

fn remove_drafts(library: &Library) -> Result<()> {
    for name in names_in(library.path()) {
        if name.starts_with(".tmp") {
            let path = library.path().join(name);
            let removed =
                if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
            removed.map_err(Error::cannot("remove", &path))?;
        }
    }
    Ok(())
}

/// A collection's file that is not on the list goes if it is empty, and is listed if it has posts.
fn settle_unlisted(library: &Library) -> Result<()> {
    let listed = library.records()?;
    let folder = library.folder().collections();
    for file in names_in(&folder) {
        if !file.ends_with(".sqlite") || listed.iter().any(|record| record.file == file) {
            continue;
        }
        let path = folder.join(&file);
        let receipts = CollectionFile::create(&path).and_then(|file| file.receipts());
        match receipts.as_deref() {
            Ok([]) => remove_database(&path)?,
            Ok([latest, ..]) => list_as_recovered(library, &file, &serde_json::from_str(latest)?)?,
            Err(error) => log::warn!("{error}"),
        }
    }
    Ok(())
}

fn list_as_recovered(library: &Library, file: &str, receipt: &Receipt) -> Result<()> {
    let origin = receipt.files.first().map_or("", |file| &file.description.name);
    let taken = library.records()?;
    let taken = taken.iter().map(|record| record.name.as_str());
    let name = free_name(&format!("{RECOVERED}{origin:.60}"), taken);
    library.write(Change::of_library(Topic::Collections), |user| {
        Ok(user.add_collection(&name, file, &receipt.timezone)?)
    })?;
    log::warn!("Found posts that were in no collection. They are now “{name}”.");
    Ok(())
}
