//! The library's folder: where it is, what is in it, and who else is using it.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use directories::ProjectDirs;
use jiff::Timestamp;
use tempfile::TempDir;
use twiner_knowledge::Key;
use twiner_store::{Backup, UserFile, backups_of};

use crate::error::{Error, Result, UpkeepError};

const USER_FILE: &str = "library.sqlite";
const SENTENCES_FILE: &str = "sentences.sqlite";
const ANSWERS_FILE: &str = "answers.sqlite";
/// What a folder may hold, besides hidden files, and still become a library.
const NO_OBSTACLES: [&str; 8] = [
    USER_FILE,
    SENTENCES_FILE,
    ANSWERS_FILE,
    "collections",
    "backups",
    "packs",
    "lost+found",
    "desktop.ini",
];
/// A database is its own file and two that SQLite keeps beside it.
const DATABASE_ENDINGS: [&str; 3] = ["-wal", "-shm", ""];
const TIME_BETWEEN_TRIES: Duration = Duration::from_millis(20);

/// A library's folder, which this program is using.
pub struct Folder {
    pub path: PathBuf,
    /// Every program that has the library open shares a lock on it.
    in_use: File,
}

impl Folder {
    /// The folder given, or the one in the platform's data folder. It is created if need be.
    pub fn open(given: Option<&Path>) -> Result<Self> {
        let path = library_path(given)?;
        if !has_work(&path)
            && let Some(example) = names_in(&path).into_iter().find(|name| is_obstacle(name))
        {
            return Err(UpkeepError::NotALibrary { folder: path, example }.into());
        }
        match claim(&path) {
            Ok(in_use) => Ok(Self { path, in_use }),
            Err(cause) => Err(UpkeepError::UnfitFolder { folder: path, cause }.into()),
        }
    }

    /// The file with the user's work.
    pub fn user_path(&self) -> PathBuf {
        self.path.join(USER_FILE)
    }

    /// A connection of its own. A lost file is not replaced by an empty one while backups exist.
    pub fn user_file(&self) -> Result<UserFile> {
        let may_create = backups_of(&self.user_path()).is_empty();
        UserFile::open(&self.user_path(), may_create).map_err(Error::UserFile)
    }

    /// The folder with the files of posts.
    pub fn collections(&self) -> PathBuf {
        self.path.join("collections")
    }

    /// The folder with the knowledge packs.
    pub fn packs(&self) -> PathBuf {
        self.path.join("packs")
    }

    /// The index of sentences.
    pub fn sentences_path(&self) -> PathBuf {
        self.path.join(SENTENCES_FILE)
    }

    /// The stored answers of online sources.
    pub fn answers_path(&self) -> PathBuf {
        self.path.join(ANSWERS_FILE)
    }

    /// Every file that the library reads, also where a link leads out of its folder.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for folder in
            [self.path.clone(), self.collections(), self.packs(), self.path.join("backups")]
        {
            files.extend(names_in(&folder).into_iter().map(|name| folder.join(name)));
        }
        files
    }

    /// For files that are not finished yet, on the library's own disk.
    pub fn drafts(&self) -> Result<TempDir> {
        tempfile::tempdir_in(&self.path).map_err(Error::cannot("write to", &self.path))
    }

    /// An empty file for posts. Its random name tells the collection from every other, in any library.
    pub fn new_collection_file(&self) -> Result<NewFile> {
        let file = tempfile::Builder::new()
            .prefix("")
            .rand_bytes(12)
            .suffix(".sqlite")
            .disable_cleanup(true)
            .tempfile_in(self.collections())
            .map_err(Error::cannot("write to", &self.collections()))?;
        Ok(NewFile { path: file.path().into(), is_listed: false })
    }

    /// Runs `work` once nobody else has the library open, and keeps them out meanwhile. `None` if
    /// that has not come about within `patience`.
    pub fn alone<T>(
        &self,
        patience: Duration,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<Option<T>> {
        let failed = Error::cannot("lock", &self.path);
        self.in_use.unlock().map_err(&failed)?;
        let mut outcome = Ok(None);
        if self.try_to_lock(patience) {
            outcome = work().map(Some);
            self.in_use.unlock().map_err(&failed)?;
        }
        self.in_use.lock_shared().map_err(&failed)?;
        outcome
    }

    fn try_to_lock(&self, patience: Duration) -> bool {
        let deadline = Instant::now() + patience;
        while self.in_use.try_lock().is_err() {
            if Instant::now() >= deadline {
                return false;
            }
            thread::sleep(TIME_BETWEEN_TRIES);
        }
        true
    }

    /// Waits while another program creates a collection of this name, and keeps others waiting.
    pub fn turn_to_create(&self, name: &str) -> Result<File> {
        let failed = Error::cannot("write to", &self.path);
        let key = Key::word(&name.trim().to_ascii_lowercase());
        let turn =
            File::create(self.path.join(format!(".tmp{:x}.lock", key.0))).map_err(&failed)?;
        turn.lock().map_err(&failed)?;
        Ok(turn)
    }

    /// Moves a damaged file to the folder `damaged`, where an expert might still read it.
    pub fn set_aside(&self, file: &Path) -> Result<()> {
        if !file.exists() {
            return remove_database(file);
        }
        let time = Timestamp::now().strftime("%F-%H%M%S%.3f").to_string();
        let folder = self.path.join("damaged").join(time);
        fs::create_dir_all(&folder).map_err(Error::cannot("create", &folder))?;
        move_database(file, &folder.join(file.file_name().unwrap_or_default()))
    }
}

/// The folder given, or the one in the platform's data folder.
fn library_path(given: Option<&Path>) -> Result<PathBuf> {
    if let Some(path) = given {
        return Ok(path.into());
    }
    let usual = ProjectDirs::from("org", "TwiNER", "TwiNER").ok_or(UpkeepError::NoHomeFolder)?;
    Ok(usual.data_local_dir().into())
}

/// Newest first. It takes no share of the lock, so it cannot keep a restore from starting.
pub fn backups_in(given: Option<&Path>) -> Result<Vec<Backup>> {
    Ok(backups_of(&library_path(given)?.join(USER_FILE)))
}

/// Whether a folder is that of any library. Other programs have files called `library.sqlite` too.
pub fn is_library(folder: &Path) -> bool {
    has_work(folder) && folder.join("collections").is_dir()
}

fn has_work(folder: &Path) -> bool {
    let user_file = folder.join(USER_FILE);
    user_file.exists() || !backups_of(&user_file).is_empty()
}

fn is_obstacle(name: &str) -> bool {
    !name.starts_with('.') && !NO_OBSTACLES.iter().any(|own| name.starts_with(own))
}

/// Creates the folder if need be, and takes a share of its lock.
fn claim(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder.join("collections"))?;
    let in_use = File::create(folder.join(".in-use.lock"))?;
    in_use.lock_shared()?;
    Ok(in_use)
}

/// A collection's file, which is removed with its log unless it gets on the list.
pub struct NewFile {
    pub path: PathBuf,
    pub is_listed: bool,
}

impl NewFile {
    /// Its name in the folder `collections`.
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

/// The names of what a folder holds. There are none if it cannot be read.
pub fn names_in(folder: &Path) -> Vec<String> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
}

/// Removes a database with the files that SQLite keeps beside it.
pub fn remove_database(file: &Path) -> Result<()> {
    for ending in DATABASE_ENDINGS {
        let part = with_ending(file, ending);
        unless_missing(fs::remove_file(&part)).map_err(Error::cannot("remove", &part))?;
    }
    Ok(())
}

/// Moves a database with the files that SQLite keeps beside it.
pub fn move_database(file: &Path, to: &Path) -> Result<()> {
    for ending in DATABASE_ENDINGS {
        let part = with_ending(file, ending);
        unless_missing(fs::rename(&part, with_ending(to, ending)))
            .map_err(Error::cannot("move", &part))?;
    }
    Ok(())
}

fn with_ending(file: &Path, ending: &str) -> PathBuf {
    let mut part = file.to_owned();
    part.as_mut_os_string().push(ending);
    part
}

fn unless_missing(outcome: io::Result<()>) -> io::Result<()> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}
