//! The packs that a library keeps.

use std::{fs, io::Write, path::Path};

use serde::Serialize;
use twiner_knowledge::Pack;
use twiner_store::{Change, Topic};

use crate::{
    collection::Collection,
    error::{Error, KnowledgeError, Result},
    folder::names_in,
    library::Library,
    output::write_whole,
};

const BUILT_IN_LANGUAGE: &str = "en";

/// A pack in the library.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct StoredPack {
    pub file: String,
    /// Its wiki, such as `dewiki`.
    pub name: String,
    pub language: String,
}

impl StoredPack {
    /// The file's name says all of it, so that listing packs opens none.
    fn named(file: String) -> Option<Self> {
        let [name, language, _, "pack"] = file.split('.').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Self { name: name.into(), language: language.into(), file })
    }
}

/// In order of their files' names.
pub fn packs(library: &Library) -> Result<Vec<StoredPack>> {
    let mut packs: Vec<_> =
        names_in(&library.folder().packs()).into_iter().filter_map(StoredPack::named).collect();
    packs.sort_by(|a, b| a.file.cmp(&b.file));
    Ok(packs)
}

/// The language of a pack in the library, or of the built-in one.
pub fn language_of(pack_file: Option<&str>) -> String {
    let stored = pack_file.and_then(|file| StoredPack::named(file.into()));
    stored.map_or(BUILT_IN_LANGUAGE.into(), |pack| pack.language)
}

/// Reads and checks a pack from anywhere.
pub fn read_pack(path: &Path) -> Result<Pack> {
    let bytes = fs::read(path).map_err(Error::cannot("read", path))?;
    Ok(Pack::from_bytes(bytes)
        .map_err(|cause| KnowledgeError::BadPack { path: path.into(), cause })?)
}

/// Reads one of the library's packs, by its [file's name](StoredPack::file).
pub fn read_stored_pack(library: &Library, file: &str) -> Result<Pack> {
    if !packs(library)?.iter().any(|pack| pack.file == file) {
        return Err(KnowledgeError::MissingPack(file.into()).into());
    }
    read_pack(&library.folder().packs().join(file))
}

/// Checks a pack, and copies it into the library. Gives its name there.
pub fn add_pack(library: &Library, path: &Path) -> Result<String> {
    let pack = read_pack(path)?;
    let wiki = pack.origin().map(|origin| origin.name.as_str()).filter(|name| !name.is_empty());
    let name = file_name_part(wiki.unwrap_or("pack"));
    let file = format!("{name}.{}.{:016x}.pack", file_name_part(pack.language()), pack.checksum());
    let folder = library.folder().packs();
    fs::create_dir_all(&folder).map_err(Error::cannot("create", &folder))?;
    write_whole(&folder.join(&file), |copy| Ok(copy.write_all(pack.bytes())?))?;
    library.note(Change::of_library(Topic::Sources))?;
    Ok(file)
}

fn file_name_part(text: &str) -> String {
    format!("{:.30}", text.replace(|c: char| !c.is_ascii_alphanumeric(), "-"))
}

/// Chooses the pack that `twiner` reads in a collection; `None` for the built-in one.
pub fn set_pack(collection: &Collection, file: Option<&str>) -> Result<()> {
    if let Some(file) = file {
        let checked = read_stored_pack(collection.library(), file)?;
        *collection.caches.pack.lock() = Some((file.into(), checked.into()));
    }
    collection.write(Topic::Collections, |user| Ok(user.set_pack(collection.id(), file)?))
}
