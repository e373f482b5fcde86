//! The open library and its jobs, as the window holds them.

use std::{path::PathBuf, sync::Arc};

use parking_lot::{Mutex, RwLock};
use twiner_app::{
    Collection, CollectionId, Failure, Library, SampleId, Session, Watcher,
    jobs::Jobs,
    labels,
    upkeep::{self, restore::Restore},
};

/// What a command gives the UI.
pub type Answer<T> = Result<T, Failure>;

pub struct Backend {
    pub session: Session,
    pub jobs: Jobs,
    pub watcher: Mutex<Watcher>,
}

impl Backend {
    fn open() -> Answer<Arc<Self>> {
        let library = upkeep::open_library(library_folder().as_deref())?;
        let jobs = Jobs::new(library.clone(), tauri::async_runtime::handle().inner().clone());
        let session = Session::new(library);
        let watcher = Mutex::new(Watcher::new(&session)?);
        Ok(Arc::new(Self { session, jobs, watcher }))
    }

    pub fn library(&self) -> &Library {
        &self.session.library
    }

    /// A collection that the command is about, which may not be the one on screen.
    pub fn collection(&self, id: CollectionId) -> Collection {
        self.session.collection(id)
    }

    /// The collection on screen.
    pub fn shown(&self, id: CollectionId) -> Collection {
        self.session.show(id)
    }

    /// The collection that holds a sample.
    pub fn holder_of(&self, sample: SampleId) -> twiner_app::Result<Collection> {
        Ok(self.collection(labels::collection_of(self.library(), sample)?))
    }
}

/// If the library cannot be opened, the window still opens, and every call says why.
pub struct Opened(RwLock<Answer<Arc<Backend>>>);

pub fn library_folder() -> Option<PathBuf> {
    std::env::var_os("TWINER_LIBRARY").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// Runs `work` off the window's thread, so that the window never waits.
pub async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Answer<T> + Send + 'static,
) -> Answer<T> {
    tauri::async_runtime::spawn_blocking(work).await.map_err(Failure::failed)?
}

impl Opened {
    pub fn new() -> Self {
        Self(Backend::open().into())
    }

    /// Runs `work` on the library, [`off_thread`].
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Backend) -> twiner_app::Result<T> + Send + 'static,
    ) -> Answer<T> {
        let backend = self.0.read().clone();
        off_thread(move || Ok(work(&*backend?)?)).await.inspect_err(|error| log::warn!("{error}"))
    }

    /// Closes the library meanwhile, since a damaged one is replaced only if nobody has it open.
    pub fn restore(&self, request: &Restore) -> Answer<String> {
        let mut backend = self.0.write();
        *backend = Err(Failure::failed("A backup is being restored."));
        let outcome = upkeep::restore::restore(library_folder().as_deref(), request);
        *backend = Backend::open();
        Ok(outcome?)
    }

    /// `None` while the library cannot be opened. A restore waits for `work`.
    pub fn with_backend<T>(&self, work: impl FnOnce(&Backend) -> T) -> Option<T> {
        self.0.read().as_ref().ok().map(|backend| work(backend))
    }
}
