//! The handle that use cases take: one collection of a library, with what is kept of it in memory.

use std::sync::Arc;

use parking_lot::Mutex;
use twiner_engine::{Method, hybrid::Hybrid};
use twiner_knowledge::Pack;
use twiner_store::{
    Change, CollectionFile, CollectionId, CollectionRecord, Revision, Topic, UserFile, UserWriter,
};

use crate::{
    error::{CollectionError, Result},
    library::Library,
    snapshot::SnapshotCell,
};

/// Cheap to copy. Copies share their caches, which go when the last copy does.
#[derive(Clone)]
pub struct Collection {
    id: CollectionId,
    library: Library,
    /// Read by `twiner` in place of the collection's own pack.
    pub(crate) given_pack: Option<Arc<Pack>>,
    /// The library whose sources of sentences `lookup` uses.
    pub(crate) sources: Library,
    pub(crate) caches: Arc<Caches>,
}

#[derive(Default)]
pub(crate) struct Caches {
    pub snapshot: SnapshotCell,
    /// With the name of its file.
    pub pack: Mutex<Option<(String, Arc<Pack>)>>,
    /// With the hash of the lesson that it learns from.
    pub adapted: Mutex<Option<(u32, Arc<Hybrid>)>>,
}

impl Collection {
    /// Nothing is read yet, so a wrong id shows as a deleted collection when it is used.
    pub fn new(library: &Library, id: CollectionId) -> Self {
        Self {
            id,
            library: library.clone(),
            given_pack: None,
            sources: library.clone(),
            caches: Arc::default(),
        }
    }

    /// The collection with this name, in any letter case, if there is one.
    pub fn find(library: &Library, name: &str) -> Result<Option<Self>> {
        let mut records = library.records()?.into_iter();
        let found = records.find(|record| record.name.eq_ignore_ascii_case(name.trim()));
        Ok(found.map(|record| Self::new(library, record.id)))
    }

    /// [`Self::find`], or an error that lists the collections that there are.
    pub fn named(library: &Library, name: &str) -> Result<Self> {
        if let Some(collection) = Self::find(library, name)? {
            return Ok(collection);
        }
        let known: Vec<_> = library.records()?.into_iter().map(|record| record.name).collect();
        if known.is_empty() {
            return Err(CollectionError::NoneYet(name.into()).into());
        }
        Err(CollectionError::Unknown { name: name.into(), known }.into())
    }

    /// Makes `twiner` read this pack, if there is one, without changing the collection's own.
    #[must_use]
    pub fn with_pack(self, pack: Option<Arc<Pack>>) -> Self {
        Self { given_pack: pack, ..self }
    }

    /// Makes `lookup` use another library's sources of sentences, as a scratch library must.
    #[must_use]
    pub fn with_sources_of(self, library: Library) -> Self {
        Self { sources: library, ..self }
    }

    /// Its id in its library.
    pub fn id(&self) -> CollectionId {
        self.id
    }

    /// The library that it is in.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Its name and settings as they are now.
    pub(crate) fn record(&self) -> Result<CollectionRecord> {
        let found = self.library.records()?.into_iter().find(|record| record.id == self.id);
        Ok(found.ok_or(CollectionError::Deleted)?)
    }

    /// The method last chosen in the window.
    pub(crate) fn method(&self) -> Result<Method> {
        let stored = self.record()?.method;
        Ok(stored.and_then(|method| serde_json::from_str(&method).ok()).unwrap_or_default())
    }

    /// Whether any program has changed one of its `topics` after `since`.
    pub(crate) fn has_changed(&self, topics: &[Topic], since: Revision) -> Result<bool> {
        let changes = self.library.changes_since(since)?;
        Ok(changes
            .iter()
            .any(|(change, _)| topics.iter().any(|&topic| change.touches(topic, self.id))))
    }

    /// A connection of its own to the posts, so that reading never waits for a job's writing.
    pub(crate) fn file(&self) -> Result<CollectionFile> {
        let path = self.library.folder().collections().join(self.record()?.file);
        Ok(CollectionFile::open(&path)?)
    }

    /// See [`Library::read`].
    pub(crate) fn read<T>(&self, work: impl FnOnce(&UserFile) -> Result<T>) -> Result<T> {
        self.library.read(work)
    }

    /// Changes the user's work on this collection, through [`Library::write`].
    pub(crate) fn write<T>(
        &self,
        topic: Topic,
        work: impl FnOnce(&UserWriter) -> Result<T>,
    ) -> Result<T> {
        self.library.write(Change { topic, collection: Some(self.id) }, |user| {
            if user.collections()?.iter().all(|record| record.id != self.id) {
                return Err(CollectionError::Deleted.into());
            }
            work(user)
        })
    }

    /// Changes its posts or analyses. `work` commits to `file`, and the change is then noted.
    pub(crate) fn write_file<T>(
        &self,
        topic: Topic,
        file: &mut CollectionFile,
        work: impl FnOnce(&mut CollectionFile) -> Result<T>,
    ) -> Result<T> {
        let outcome = work(file)?;
        self.write(topic, |_| Ok(outcome))
    }
}
