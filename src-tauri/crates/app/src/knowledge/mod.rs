//! Building knowledge packs, and keeping those that collections use.

mod tables;
mod wiki;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use twiner_formats::{list_sources, wiki::is_dump};
use twiner_knowledge::{Key, Pack};

use crate::{
    Error, Library, Progress, Result,
    export::{folder_of, write_whole},
    folder::names_in,
};

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct PackSources {
    /// A Wikipedia dump's files or folder, or a folder of tables.
    pub paths: Vec<PathBuf>,
    /// Web 1T files, in place of the dump's own n-grams.
    pub ngrams: Vec<PathBuf>,
}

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

/// Temporary files go beside `output`.
pub fn build_pack(sources: &PackSources, output: &Path, progress: &Progress) -> Result<()> {
    progress.begin("Looking at the files", 0);
    let (mut dumps, scratch) = (list_sources(&sources.paths)?, folder_of(output));
    let others: Vec<_> = dumps.extract_if(.., |source| !is_dump(source)).collect();
    write_whole(output, |file| {
        let (builder, origin) = match others.iter().find(|other| !other.was_found) {
            Some(other) => {
                return Err(Error::failed(format!(
                    "{} is not a MediaWiki XML dump. Choose a pages-articles file, or a folder of its parts.",
                    other.name
                )));
            }
            None if dumps.is_empty() && sources.ngrams.is_empty() => {
                (tables::read(&others, &scratch, progress)?, None)
            }
            None => wiki::count(&dumps, &list_sources(&sources.ngrams)?, &scratch, progress)?,
        };
        progress.begin("Writing the pack", 0);
        builder.finish(origin.as_ref(), file).map_err(Error::cannot("write", output))
    })
}

pub fn read_pack(path: &Path) -> Result<Pack> {
    let bytes = fs::read(path).map_err(Error::cannot("read", path))?;
    Pack::from_bytes(bytes)
        .map_err(|problem| Error::failed(format!("{} cannot be used: {problem}.", path.display())))
}

#[derive(Clone, Debug, Serialize)]
pub struct PhraseFacts<'a> {
    pub phrase: &'a str,
    pub log10_probability: Option<f64>,
    pub capitalised: Option<f64>,
    /// `None` from a pack without the true Q(s).
    pub q: Option<f64>,
    pub is_title: bool,
    pub is_redirect: bool,
    pub is_disambiguation: bool,
}

pub fn phrase_facts<'a>(pack: &Pack, phrase: &'a str) -> PhraseFacts<'a> {
    let key = Key::phrase(phrase).unwrap_or(Key(0));
    PhraseFacts {
        phrase,
        log10_probability: pack.word(key).map(|word| word.log10_probability).or(pack.ngram(key)),
        capitalised: pack.word(key).map(|word| word.capitalised),
        q: pack.has_anchor_probabilities().then(|| pack.anchor_probability(key)),
        is_title: pack.is_title(key),
        is_redirect: pack.is_redirect(key),
        is_disambiguation: pack.is_title(key) && pack.article(key).is_none(),
    }
}

impl Library {
    fn packs_folder(&self) -> Result<PathBuf> {
        let folder = self.folder.packs();
        fs::create_dir_all(&folder).map_err(Error::cannot("create", &folder))?;
        Ok(folder)
    }

    pub fn packs(&self) -> Result<Vec<StoredPack>> {
        let mut packs: Vec<_> =
            names_in(&self.folder.packs()).filter_map(StoredPack::named).collect();
        packs.sort_by(|a, b| a.file.cmp(&b.file));
        Ok(packs)
    }

    /// Checks a pack, and copies it into the library. Gives its name there.
    pub fn add_pack(&self, path: &Path) -> Result<String> {
        let pack = read_pack(path)?;
        let plain =
            |text: &str| format!("{:.30}", text.replace(|c: char| !c.is_ascii_alphanumeric(), "-"));
        let name = plain(
            pack.origin()
                .map(|origin| origin.name.as_str())
                .filter(|name| !name.is_empty())
                .unwrap_or("pack"),
        );
        let file = format!("{name}.{}.{:016x}.pack", plain(pack.language()), pack.checksum());
        write_whole(&self.packs_folder()?.join(&file), |copy| Ok(copy.write_all(pack.bytes())?))?;
        Ok(file)
    }

    /// Builds a pack in the library, and gives its name there.
    pub fn build_pack(&self, sources: &PackSources, progress: &Progress) -> Result<String> {
        let folder = self.folder.drafts()?;
        build_pack(sources, &folder.path().join("new"), progress)?;
        self.add_pack(&folder.path().join("new"))
    }

    /// Chooses the pack that `twiner` reads in a collection; `None` for the built-in one.
    pub fn set_pack(&self, collection: u32, file: Option<&str>) -> Result<()> {
        file.map(|file| self.stored_pack(file)).transpose()?;
        Ok(self.user.lock().set_pack(collection, file)?)
    }

    pub(crate) fn stored_pack(&self, file: &str) -> Result<Arc<Pack>> {
        let mut cached = self.loaded_pack.lock();
        if let Some((_, pack)) = cached.as_ref().filter(|(name, _)| name == file) {
            return Ok(pack.clone());
        }
        if !self.packs()?.iter().any(|pack| pack.file == file) {
            return Err(Error::failed(format!(
                "The library lacks the knowledge pack {file}. Choose another one for this collection."
            )));
        }
        let pack = Arc::new(read_pack(&self.packs_folder()?.join(file))?);
        Ok(cached.insert((file.into(), pack)).1.clone())
    }
}

pub(crate) fn language_of(pack_file: Option<&str>) -> String {
    pack_file
        .and_then(|file| StoredPack::named(file.into()))
        .map_or("en".into(), |pack| pack.language)
}
