//! A collection as one file: a zip of its posts and analyses, the user's work on it, and its pack.

use std::{
    fs::File,
    io::{self, BufReader, Read, Write},
    path::{Path, PathBuf},
};

use twiner_engine::Monitor;
use twiner_store::{CollectionFile, CollectionRecord, UserFile};
use zip::{ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

use super::restore::{checked_work, refusal};
use crate::{
    Error, Library, Progress, Result,
    collections::{checked_name, checked_zone, free_name},
    export::write_whole,
    folder::move_database,
};

const WORK: &str = "work.sqlite";
const POSTS: &str = "posts.sqlite";
const PACK: &str = "knowledge.pack";

impl Library {
    pub fn save_bundle(&self, collection: u32, path: &Path, progress: &Progress) -> Result<()> {
        self.folder.check_outside(path)?;
        progress.begin("Copying the collection", 0);
        let ((record, file), drafts) = (self.open_collection(collection)?, self.folder.drafts()?);
        let [work, posts] = [WORK, POSTS].map(|name| drafts.path().join(name));
        file.copy_into(&posts)?;
        let (user, own) =
            (self.folder.user_file()?, UserFile::open(&drafts.path().join("own"), true)?);
        user.atomically(|| own.atomically(|| own.copy_collection(&user, &record)))?;
        // Unlike closing a file, this fails if the disk has no room for all of it.
        own.copy_into(&work)?;
        let pack = record.pack.map(|file| (PACK, self.folder.packs().join(file)));
        let parts = [(WORK, work), (POSTS, posts)].into_iter().chain(pack);
        let open = |(name, path): (_, PathBuf)| {
            File::open(&path).map(|file| (name, file)).map_err(Error::cannot("read", &path))
        };
        let parts = parts.map(open).collect::<Result<Vec<(_, File)>>>()?;
        progress.begin(
            "Saving the collection",
            parts.iter().flat_map(|(_, file)| file.metadata()).map(|file| file.len()).sum(),
        );
        write_whole(path, |output| {
            let (mut zip, options) = (
                ZipWriter::new(output),
                SimpleFileOptions::default().compression_level(Some(1)).large_file(true),
            );
            let written = parts.into_iter().try_for_each(|(name, file)| {
                zip.start_file(name, options)?;
                copy(file, &mut zip, progress)
            });
            progress.check()?;
            written.and_then(|()| Ok(zip.finish().map(drop)?)).map_err(Error::cannot("write", path))
        })
    }

    /// Adds a saved collection as a new one, whose name is numbered if it is taken.
    pub fn open_bundle(&self, path: &Path, name: Option<&str>, progress: &Progress) -> Result<u32> {
        let drafts = self.folder.drafts()?;
        let unpacked = unpack(path, drafts.path(), progress);
        progress.check()?;
        unpacked.map_err(|error| match error {
            ZipError::Io(cause)
                if !matches!(
                    cause.kind(),
                    io::ErrorKind::InvalidData
                        | io::ErrorKind::InvalidInput
                        | io::ErrorKind::UnexpectedEof
                ) =>
            {
                Error::cannot("unpack", path)(cause)
            }
            _ => Error::failed(format!(
                "{} is damaged, or is not a saved collection; a backup is restored instead. Nothing was changed.",
                path.display()
            )),
        })?;
        progress.begin("Checking the collection", 0);
        let [work, posts, pack] = [WORK, POSTS, PACK].map(|name| drafts.path().join(name));
        let source = checked_work(&work).map_err(|error| refusal(&error, &work, path))?;
        CollectionFile::open(&posts)
            .and_then(|file| file.check(true))
            .map_err(|error| refusal(&error.into(), &posts, path))?;
        let saved = source
            .collections()?
            .pop()
            .ok_or_else(|| Error::failed(format!("{} holds no collection.", path.display())))?;
        progress.check()?;

        let (pack, mut file) =
            (pack.exists().then(|| self.add_pack(&pack)).transpose()?, self.new_collection_file()?);
        move_database(&posts, &file.path)?;
        let user = self.user.lock();
        let id = user.atomically(|| {
            let record = CollectionRecord {
                name: free_name(&user, checked_name(name.unwrap_or(&saved.name))?)?,
                file: file.name(),
                timezone: checked_zone(&saved.timezone)?,
                // Someone else's choice of method must not make the window look names up online.
                method: None,
                pack,
                ..saved.clone()
            };
            Ok::<_, Error>(user.copy_collection(&source, &record)?)
        })?;
        file.is_listed = true;
        Ok(id)
    }
}

fn unpack(path: &Path, folder: &Path, progress: &Progress) -> std::result::Result<(), ZipError> {
    let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
    progress.begin("Opening the collection", zip.decompressed_size().unwrap_or(0) as u64);
    let pack = zip.index_for_name(PACK).map(|_| PACK);
    for name in [WORK, POSTS].into_iter().chain(pack) {
        let mut file = File::create(folder.join(name))?;
        copy(zip.by_name(name)?, &mut file, progress)?;
        file.sync_all()?;
    }
    Ok(())
}

fn copy(mut input: impl Read, output: &mut impl Write, progress: &Progress) -> io::Result<()> {
    while let copied @ 1.. = io::copy(&mut input.by_ref().take(1 << 20), output)? {
        progress.advance(copied).map_err(io::Error::other)?;
    }
    Ok(())
}
