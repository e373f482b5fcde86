//! An open library: its folder, its list of collections, and the one way to change it.

use std::{path::Path, sync::Arc};

use parking_lot::{Condvar, Mutex, Once};
use tempfile::TempDir;
use twiner_store::{
    Change, CollectionRecord, Occasion, Revision, StoreError, UserFile, UserWriter,
};

use crate::{
    error::{Error, Result},
    folder::Folder,
};

/// A handle that is cheap to copy. It holds no feature and no cache.
#[derive(Clone)]
pub struct Library(Arc<Shared>);

struct Shared {
    user: Mutex<UserFile>,
    /// Wakes whoever waits in [`Library::wait_for_changes`].
    written: Condvar,
    rescue: Once,
    folder: Folder,
    /// Last, so that the files in it are closed before it is removed.
    scratch: Option<TempDir>,
}

impl Library {
    /// Opens the library in `folder`, or the one in the platform's data folder, creating it if need be.
    pub(crate) fn open(folder: Option<&Path>) -> Result<Self> {
        Self::in_folder(Folder::open(folder)?, None)
    }

    /// A library that is removed when it is dropped. It has no search index.
    pub fn scratch() -> Result<Self> {
        let scratch = TempDir::with_prefix("twiner-")
            .map_err(Error::cannot("write to", &std::env::temp_dir()))?;
        Self::in_folder(Folder::open(Some(scratch.path()))?, Some(scratch))
    }

    fn in_folder(folder: Folder, scratch: Option<TempDir>) -> Result<Self> {
        let user = Mutex::new(folder.user_file()?);
        let shared = Shared { user, written: Condvar::new(), rescue: Once::new(), folder, scratch };
        Ok(Self(Arc::new(shared)))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0.folder.path
    }

    pub(crate) fn folder(&self) -> &Folder {
        &self.0.folder
    }

    pub(crate) fn is_scratch(&self) -> bool {
        self.0.scratch.is_some()
    }

    /// Its collections, in order of name.
    pub(crate) fn records(&self) -> Result<Vec<CollectionRecord>> {
        self.read(|user| Ok(user.collections()?))
    }

    /// Reads the user's work. `work` must not use the library again, which it has locked.
    pub(crate) fn read<T>(&self, work: impl FnOnce(&UserFile) -> Result<T>) -> Result<T> {
        let user = self.0.user.lock();
        self.check_present(&user)?;
        work(&user)
    }

    /// The one write path. It commits `work` together with a note of what changed, which is how
    /// caches, backups, other programs and the window learn of it. `work` must not use the
    /// library again, which it has locked.
    pub(crate) fn write<T>(
        &self,
        change: Change,
        work: impl FnOnce(&UserWriter) -> Result<T>,
    ) -> Result<T> {
        let outcome = self.read(|user| user.write(change, work))?;
        self.0.written.notify_all();
        Ok(outcome)
    }

    /// Notes a change to one of the library's other files, once that is committed.
    pub(crate) fn note(&self, change: Change) -> Result<()> {
        self.write(change, |_| Ok(()))
    }

    /// That of the latest change.
    pub(crate) fn revision(&self) -> Result<Revision> {
        let changes = self.changes_since(Revision::default())?;
        Ok(changes.last().map(|&(_, revision)| revision).unwrap_or_default())
    }

    /// What any program has changed after `since`, oldest first.
    pub fn changes_since(&self, since: Revision) -> Result<Vec<(Change, Revision)>> {
        self.read(|user| Ok(user.changes_since(since)?))
    }

    /// [`Self::changes_since`], but if there are none yet, it waits for this program's next write.
    /// Other programs' writes are seen when `longest` has passed.
    pub(crate) fn wait_for_changes(
        &self,
        since: Revision,
        longest: std::time::Duration,
    ) -> Result<Vec<(Change, Revision)>> {
        let mut user = self.0.user.lock();
        if user.changes_since(since)?.is_empty() {
            self.0.written.wait_for(&mut user, longest);
        }
        self.check_present(&user)?;
        Ok(user.changes_since(since)?)
    }

    /// SQLite goes on writing to a file that has been deleted, and all of that would be lost. So
    /// what the file held is backed up, once, and the work stops.
    fn check_present(&self, user: &UserFile) -> Result<()> {
        let path = self.0.folder.user_path();
        if path.exists() {
            return Ok(());
        }
        self.0.rescue.call_once(|| drop(user.back_up(&path, Occasion::Automatic)));
        Err(Error::UserFile(StoreError::Missing(path)))
    }
}
