//! The window's shell. It passes the UI's calls to `twiner_app`, and has no logic of its own.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod dialogs;

use std::sync::Arc;

use twiner_app::{Jobs, Library, Result};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

struct Backend {
    library: Arc<Library>,
    jobs: Jobs,
}

/// If the library cannot be opened, the window still opens, and every call says why.
struct Opened(Result<Arc<Backend>>);

fn open_library() -> Result<Arc<Backend>> {
    let folder = std::env::var_os("TWINER_LIBRARY").filter(|folder| !folder.is_empty());
    let library = Arc::new(Library::open(folder.as_deref().map(AsRef::as_ref))?);
    let jobs = Jobs::new(library.clone(), tauri::async_runtime::handle().inner().clone());
    Ok(Arc::new(Backend { library, jobs }))
}

fn main() -> tauri::Result<()> {
    tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(Opened(open_library()))
        .invoke_handler(commands::all().invoke_handler())
        .run(tauri::generate_context!())
}
