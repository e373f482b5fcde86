//! An open library: the user's work, the collections, and what is kept of them in memory.

use std::{
    path::Path,
    sync::{Arc, Weak},
};

use parking_lot::{Mutex, Once};
use tempfile::TempDir;
use twiner_engine::hybrid::Tagger;
use twiner_knowledge::Pack;
use twiner_store::{AnalysisKey, CollectionFile, CollectionRecord, UserFile};

use crate::{Error, Result, browse::PostList, folder::Folder, snapshot::Snapshot};

pub struct Library {
    pub(crate) user: Mutex<UserFile>,
    /// Used by `twiner` in place of the collection's own.
    pub(crate) given_pack: Option<Arc<Pack>>,
    /// The latest pack read from the library, with its name.
    pub(crate) loaded_pack: Mutex<Option<(String, Arc<Pack>)>>,
    /// Whose sources of sentences a scratch library uses.
    pub(crate) lender: Option<Box<Self>>,
    pub(crate) snapshot: Mutex<Option<Snapshot>>,
    /// The analysis that this program last started, for as long as it runs.
    pub(crate) running: Mutex<Weak<(u32, AnalysisKey)>>,
    pub(crate) post_list: Mutex<Option<PostList>>,
    /// The latest adapted tagger, with the id of its lesson.
    pub(crate) adapted: Mutex<Option<(u32, Arc<Tagger>)>>,
    pub(crate) rescue: Once,
    pub(crate) folder: Folder,
    /// Last, so that the files in it are closed before it is removed.
    scratch: Option<TempDir>,
}

impl Library {
    /// Opens the library in `folder`, or the one in the platform's data folder, creating it if need be.
    pub fn open(folder: Option<&Path>) -> Result<Self> {
        let folder = Folder::open(folder)?;
        let user = Mutex::new(folder.user_file()?);
        let library = Self {
            folder,
            user,
            given_pack: None,
            loaded_pack: Mutex::default(),
            lender: None,
            snapshot: Mutex::default(),
            running: Mutex::default(),
            post_list: Mutex::default(),
            adapted: Mutex::default(),
            rescue: Once::new(),
            scratch: None,
        };
        library.tidy();
        library.back_up_when_due();
        Ok(library)
    }

    /// A library that is removed when it is dropped. It has no search index.
    pub fn scratch(lender: Option<Self>) -> Result<Self> {
        let folder = TempDir::with_prefix("twiner-")
            .map_err(Error::cannot("write to", &std::env::temp_dir()))?;
        let library = Self::open(Some(folder.path()))?;
        Ok(Self { scratch: Some(folder), lender: lender.map(Box::new), ..library })
    }

    #[must_use]
    pub fn with_pack(self, pack: Option<Pack>) -> Self {
        Self { given_pack: pack.map(Arc::new), ..self }
    }

    pub fn folder(&self) -> &Path {
        &self.folder.path
    }

    /// Changes whenever another program has changed the library.
    pub fn outside_changes(&self) -> Result<u32> {
        self.check_present()?;
        Ok(self.user.lock().outside_changes()?)
    }

    pub(crate) fn is_scratch(&self) -> bool {
        self.scratch.is_some()
    }

    pub(crate) fn record(&self, collection: u32) -> Result<CollectionRecord> {
        self.check_present()?;
        let record =
            self.user.lock().collections()?.into_iter().find(|record| record.id == collection);
        record.ok_or_else(|| Error::failed("This collection has been deleted."))
    }

    /// A connection of its own, so that reading never waits for a job's writing.
    pub(crate) fn file(&self, record: &CollectionRecord) -> Result<CollectionFile> {
        Ok(CollectionFile::open(&self.folder.collections().join(&record.file))?)
    }

    pub(crate) fn open_collection(
        &self,
        collection: u32,
    ) -> Result<(CollectionRecord, CollectionFile)> {
        let record = self.record(collection)?;
        let file = self.file(&record)?;
        Ok((record, file))
    }
}
