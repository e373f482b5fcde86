//! The library's folder: where it is, what is in it, and who else is using it.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use tempfile::TempDir;
use twiner_knowledge::Key;
use twiner_store::{UserFile, backups_of};

use crate::{Error, Result};

const USER_FILE: &str = "library.sqlite";
/// What a folder may hold, besides hidden files, and still become a library.
const NO_OBSTACLES: [&str; 8] = [
    USER_FILE,
    "collections",
    "backups",
    "packs",
    "sentences.sqlite",
    "answers.sqlite",
    "lost+found",
    "desktop.ini",
];

pub struct Folder {
    pub path: PathBuf,
    /// Every program that has the library open shares a lock on it.
    in_use: File,
}

impl Folder {
    /// The folder given, or the one in the platform's data folder. It is created if need be.
    pub fn open(given: Option<&Path>) -> Result<Self> {
        let usual = || {
            Some(
                directories::ProjectDirs::from("org", "TwiNER", "TwiNER")?
                    .data_local_dir()
                    .to_owned(),
            )
        };
        let path = given.map(Path::to_owned).or_else(usual).ok_or_else(|| {
            Error::failed(
                "There is no home folder. Name a folder for the library in TWINER_LIBRARY.",
            )
        })?;
        let is_strange = |name: &String| {
            !name.starts_with('.') && !NO_OBSTACLES.iter().any(|own| name.starts_with(own))
        };
        let has_user_file =
            path.join(USER_FILE).exists() || !backups_of(&path.join(USER_FILE)).is_empty();
        if !has_user_file && let Some(name) = names_in(&path).find(is_strange) {
            return Err(Error::failed(format!(
                "{} is not a TwiNER library: it holds other files, such as “{name}”. TWINER_LIBRARY or --library must name a library, or a new or empty folder.",
                path.display()
            )));
        }
        let claim = || {
            fs::create_dir_all(path.join("collections"))?;
            let in_use = File::create(path.join(".in-use.lock"))?;
            in_use.lock_shared().map(|()| in_use)
        };
        let in_use = claim().map_err(|cause| {
            Error::failed(format!(
                "Cannot keep a library in {}: {cause}. It needs a folder that is not read-only.",
                path.display()
            ))
        })?;
        Ok(Self { path, in_use })
    }

    pub fn user_path(&self) -> PathBuf {
        self.path.join(USER_FILE)
    }

    /// A connection of its own. A lost file is not replaced by an empty one while backups exist.
    pub fn user_file(&self) -> Result<UserFile> {
        UserFile::open(&self.user_path(), backups_of(&self.user_path()).is_empty())
            .map_err(Error::in_user_file)
    }

    pub fn collections(&self) -> PathBuf {
        self.path.join("collections")
    }

    pub fn packs(&self) -> PathBuf {
        self.path.join("packs")
    }

    /// For files that are not finished yet, on the library's own disk.
    pub fn drafts(&self) -> Result<TempDir> {
        tempfile::tempdir_in(&self.path).map_err(Error::cannot("write to", &self.path))
    }

    /// Runs `work` if no other program has the library open, and keeps them out meanwhile.
    pub fn alone<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let failed = Error::cannot("lock", &self.path);
        self.in_use.unlock().map_err(&failed)?;
        let outcome = self.in_use.try_lock().ok().map(|()| {
            let outcome = work();
            self.in_use.unlock().map_err(&failed).and(outcome)
        });
        self.in_use.lock_shared().map_err(&failed)?;
        outcome.transpose()
    }

    /// Waits while another program creates a collection of this name, and keeps others waiting.
    pub fn turn_to_create(&self, name: &str) -> Result<File> {
        let key = Key::word(&name.trim().to_ascii_lowercase());
        let turn = File::create(self.path.join(format!(".tmp{:x}.lock", key.0)));
        turn.and_then(|turn| turn.lock().map(|()| turn))
            .map_err(Error::cannot("write to", &self.path))
    }

    /// Moves a damaged file to the folder `damaged`, where an expert might still read it.
    pub fn set_aside(&self, file: &Path) -> Result<()> {
        if !file.exists() {
            return remove_database(file);
        }
        let folder = self
            .path
            .join("damaged")
            .join(jiff::Timestamp::now().strftime("%F-%H%M%S%.3f").to_string());
        fs::create_dir_all(&folder).map_err(Error::cannot("create", &folder))?;
        move_database(file, &folder.join(file.file_name().unwrap_or_default()))
    }

    /// Refuses to save a user's file where it could replace one of the library's.
    pub fn check_outside(&self, file: &Path) -> Result<()> {
        let places = [&crate::export::folder_of(file), &self.path].map(fs::canonicalize);
        match places {
            [Ok(place), Ok(own)] if place.starts_with(&own) => {
                Err(Error::invalid("Choose a place outside the library’s own folder."))
            }
            _ => Ok(()),
        }
    }
}

/// A collection's file, which is removed with its log unless it gets on the list.
pub struct NewFile {
    pub path: PathBuf,
    pub is_listed: bool,
}

impl NewFile {
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }
}

impl Drop for NewFile {
    fn drop(&mut self) {
        if !self.is_listed
            && let Err(error) = remove_database(&self.path)
        {
            log::warn!("{error}");
        }
    }
}

pub fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
}

pub fn remove_database(file: &Path) -> Result<()> {
    parts(file).try_for_each(|part| {
        if_present(fs::remove_file(&part)).map_err(Error::cannot("remove", &part))
    })
}

pub fn move_database(file: &Path, to: &Path) -> Result<()> {
    parts(file).zip(parts(to)).try_for_each(|(part, to)| {
        if_present(fs::rename(&part, to)).map_err(Error::cannot("move", &part))
    })
}

/// SQLite's own files go with a database.
fn parts(file: &Path) -> impl Iterator<Item = PathBuf> {
    ["-wal", "-shm", ""].into_iter().map(|ending| {
        let mut part = file.to_owned();
        part.as_mut_os_string().push(ending);
        part
    })
}

fn if_present(outcome: io::Result<()>) -> io::Result<()> {
    outcome
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
