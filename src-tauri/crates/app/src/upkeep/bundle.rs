//! A collection as one file: a zip of its posts and analyses, the user's work on it, and its pack.

use std::{
    fs::File,
    io::{self, BufReader, ErrorKind, Read, Write},
    path::Path,
};

use twiner_engine::Monitor;
use twiner_store::{Change, CollectionFile, CollectionRecord, Topic, UserFile};
use zip::{ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

use super::foreign::{checked_work, refusal};
use crate::{
    collection::Collection,
    error::{Error, Result, UpkeepError},
    folder::move_database,
    knowledge::add_pack,
    library::Library,
    names::{checked_name, checked_zone, free_name},
    output::{FileKind, Output, SAVED_WORK as WORK, write_own_kind},
    progress::Progress,
};

const POSTS: &str = "posts.sqlite";
const PACK: &str = "knowledge.pack";
const BYTES_BETWEEN_REPORTS: u64 = 1 << 20;

/// A file in the zip, by its name there.
type Part = (&'static str, File);

/// Writes a collection to a file.
pub fn save(collection: &Collection, path: &Path, progress: &Progress) -> Result<()> {
    write_own_kind(Some(collection.library()), path, FileKind::SavedCollection, |output| {
        progress.begin("Copying the collection", 0);
        let drafts = collection.library().folder().drafts()?;
        let parts = copy_parts(collection, drafts.path())?;
        let bytes = parts.iter().flat_map(|(_, file)| file.metadata()).map(|file| file.len());
        progress.begin("Saving the collection", bytes.sum());
        let written = write_zip(parts, output, progress);
        progress.check()?;
        written.map_err(Error::cannot("write", path))
    })
}

fn copy_parts(collection: &Collection, drafts: &Path) -> Result<Vec<Part>> {
    let record = collection.record()?;
    collection.file()?.copy_into(&drafts.join(POSTS))?;
    let work = UserFile::open(&drafts.join("own"), true)?;
    let user = collection.library().folder().user_file()?;
    work.write(Change::of_library(Topic::Collections), |work| {
        work.copy_collection(&user, &record)
    })?;
    // Unlike closing a file, this fails if the disk has no room for all of it.
    work.copy_into(&drafts.join(WORK))?;

    let mut paths = vec![(WORK, drafts.join(WORK)), (POSTS, drafts.join(POSTS))];
    if let Some(pack) = record.pack {
        paths.push((PACK, collection.library().folder().packs().join(pack)));
    }
    let mut parts = Vec::new();
    for (name, path) in paths {
        parts.push((name, File::open(&path).map_err(Error::cannot("read", &path))?));
    }
    Ok(parts)
}

fn write_zip(parts: Vec<Part>, output: &mut Output, progress: &Progress) -> io::Result<()> {
    let options = SimpleFileOptions::default().compression_level(Some(1)).large_file(true);
    let mut zip = ZipWriter::new(output);
    for (name, file) in parts {
        zip.start_file(name, options)?;
        copy(file, &mut zip, progress)?;
    }
    zip.finish()?;
    Ok(())
}

/// Adds a saved collection as a new one, whose name is numbered if it is taken.
pub fn open(
    library: &Library,
    path: &Path,
    name: Option<&str>,
    progress: &Progress,
) -> Result<Collection> {
    let drafts = library.folder().drafts()?;
    let unpacked = unpack(path, drafts.path(), progress);
    progress.check()?;
    unpacked.map_err(|error| unpacking_error(error, path))?;

    progress.begin("Checking the collection", 0);
    let work = drafts.path().join(WORK);
    let source = checked_work(&work).map_err(|error| refusal(&error, &work, path))?;
    let posts = drafts.path().join(POSTS);
    CollectionFile::open(&posts)
        .and_then(|file| file.check(true))
        .map_err(|error| refusal(&error.into(), &posts, path))?;
    let mut record =
        source.collections()?.pop().ok_or_else(|| UpkeepError::NotASavedCollection(path.into()))?;
    record.name = checked_name(name.unwrap_or(&record.name))?.into();
    record.timezone = checked_zone(&record.timezone)?;
    // Someone else's choice of method must not make the window look names up online.
    record.method = None;
    progress.check()?;

    let pack = drafts.path().join(PACK);
    record.pack = if pack.exists() { Some(add_pack(library, &pack)?) } else { None };
    let mut file = library.folder().new_collection_file()?;
    move_database(&posts, &file.path)?;
    let id = library.write(Change::of_library(Topic::Collections), |user| {
        let taken = user.collections()?;
        let name = free_name(&record.name, taken.iter().map(|other| other.name.as_str()));
        Ok(user.copy_collection(&source, &CollectionRecord { name, file: file.name(), ..record })?)
    })?;
    file.is_listed = true;
    Ok(Collection::new(library, id))
}

fn unpack(path: &Path, folder: &Path, progress: &Progress) -> Result<(), ZipError> {
    let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
    progress.begin("Opening the collection", zip.decompressed_size().unwrap_or(0) as u64);
    for name in [WORK, POSTS, PACK] {
        if name == PACK && zip.index_for_name(PACK).is_none() {
            continue;
        }
        let mut file = File::create(folder.join(name))?;
        copy(zip.by_name(name)?, &mut file, progress)?;
        file.sync_all()?;
    }
    Ok(())
}

fn unpacking_error(error: ZipError, path: &Path) -> Error {
    let of_damage = [ErrorKind::InvalidData, ErrorKind::InvalidInput, ErrorKind::UnexpectedEof];
    match error {
        ZipError::Io(cause) if !of_damage.contains(&cause.kind()) => {
            Error::cannot("unpack", path)(cause)
        }
        _ => UpkeepError::NotASavedCollection(path.into()).into(),
    }
}

fn copy(mut input: impl Read, output: &mut impl Write, progress: &Progress) -> io::Result<()> {
    while let copied @ 1.. = io::copy(&mut input.by_ref().take(BYTES_BETWEEN_REPORTS), output)? {
        progress.advance(copied).map_err(io::Error::other)?;
    }
    Ok(())
}
