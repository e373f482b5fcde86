//! The open library and its jobs, as the window holds them.

use std::{path::PathBuf, sync::Arc, thread, time::Duration};

use parking_lot::RwLock;
use tauri::{AppHandle, Manager};
use tauri_specta::Event;
use twiner_app::{Error, Jobs, Library, Restore, Result};

use crate::menu::Action;

const WATCH_INTERVAL: Duration = Duration::from_millis(500);
const LOOKS_PER_BACKUP_CHECK: u64 = 120;

pub struct Backend {
    pub library: Arc<Library>,
    pub jobs: Jobs,
}

/// If the library cannot be opened, the window still opens, and every call says why.
pub struct Opened(RwLock<Result<Arc<Backend>>>);

pub fn library_folder() -> Option<PathBuf> {
    std::env::var_os("TWINER_LIBRARY").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

fn open_library() -> Result<Arc<Backend>> {
    let library = Arc::new(Library::open(library_folder().as_deref())?);
    let jobs = Jobs::new(library.clone(), tauri::async_runtime::handle().inner().clone());
    Ok(Arc::new(Backend { library, jobs }))
}

/// Runs `work` off the window's thread, so that the window never waits.
pub async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tauri::async_runtime::spawn_blocking(work).await.map_err(Error::failed)?
}

impl Opened {
    pub fn new() -> Self {
        Self(open_library().into())
    }

    /// Runs `work` on the library, [`off_thread`].
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Backend) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let backend = self.0.read().clone();
        off_thread(move || work(&*backend?)).await.inspect_err(|error| log::warn!("{error}"))
    }

    /// Closes the library meanwhile, since a damaged one is replaced only if nobody has it open.
    pub fn restore(&self, request: &Restore) -> Result<String> {
        let mut backend = self.0.write();
        *backend = Err(Error::failed("A backup is being restored."));
        let outcome = twiner_app::restore(library_folder().as_deref(), request);
        *backend = open_library();
        outcome
    }

    pub fn with_library<T>(&self, work: impl FnOnce(&Library) -> T) -> Option<T> {
        self.0.read().as_ref().ok().map(|backend| work(&backend.library))
    }
}

/// Tells the UI when another program has changed the library, and makes the backups that fall due.
pub fn watch(app: AppHandle) {
    thread::spawn(move || {
        let opened = app.state::<Opened>();
        let changes = || opened.with_library(Library::outside_changes);
        let mut seen = changes();
        for look in 1.. {
            thread::sleep(WATCH_INTERVAL);
            if std::mem::replace(&mut seen, changes()) != seen {
                let _ = Action::Refresh.emit(&app);
            }
            if look % LOOKS_PER_BACKUP_CHECK == 0 {
                opened.with_library(Library::back_up_when_due);
            }
        }
    });
}
