//! The commands that ask for a path in the system's own dialog. The UI never names a file to write.

use std::path::PathBuf;

use tauri::{AppHandle, State};
use tauri_plugin_dialog::{DialogExt, FilePath};
use twiner_app::{EvaluationQuery, Export, LabelExport, Progress, Result};

use crate::backend::{Opened, off_thread};

/// Empty if the user cancels.
#[tauri::command]
#[specta::specta]
pub async fn choose_files(window: AppHandle, title: String, folders: bool) -> Result<Vec<PathBuf>> {
    let choose = move || {
        let dialog = window.dialog().file().set_title(title);
        let chosen =
            if folders { dialog.blocking_pick_folders() } else { dialog.blocking_pick_files() };
        Ok(chosen.into_iter().flatten().filter_map(|path| path.into_path().ok()).collect())
    };
    off_thread(choose).await
}

/// The job that writes the file, unless the user cancels.
#[tauri::command]
#[specta::specta]
pub async fn export_to_file(
    window: AppHandle,
    opened: State<'_, Opened>,
    request: Export,
    name: String,
) -> Result<Option<u32>> {
    opened
        .run(move |app| {
            ask_where(&window, &name).map(|path| app.jobs.export(request, path)).transpose()
        })
        .await
}

/// Saves an import's receipt, or the rows that it skipped.
#[tauri::command]
#[specta::specta]
pub async fn save_import_file(
    window: AppHandle,
    opened: State<'_, Opened>,
    collection: u32,
    receipt: u32,
    skipped: bool,
) -> Result<Option<PathBuf>> {
    opened
        .run(move |app| {
            let path =
                ask_where(&window, if skipped { "skipped-rows.csv" } else { "receipt.json" });
            match &path {
                Some(path) if skipped => {
                    app.library.export_skipped_rows(collection, receipt, path)?
                }
                Some(path) => app.library.export_receipt(collection, receipt, path)?,
                None => {}
            }
            Ok(path)
        })
        .await
}

/// What was written and left out, unless the user cancels.
#[tauri::command]
#[specta::specta]
pub async fn export_labels(
    window: AppHandle,
    opened: State<'_, Opened>,
    request: LabelExport,
    name: String,
) -> Result<Option<String>> {
    opened
        .run(move |app| {
            ask_where(&window, &name)
                .map(|path| app.library.export_labels_to(&request, &path))
                .transpose()
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn export_evaluation(
    window: AppHandle,
    opened: State<'_, Opened>,
    query: EvaluationQuery,
) -> Result<Option<PathBuf>> {
    opened
        .run(move |app| {
            let save = |path: PathBuf| {
                app.library.export_evaluation(&query, &path, &Progress::default()).map(|()| path)
            };
            ask_where(&window, "evaluation.html").map(save).transpose()
        })
        .await
}

/// The job that writes the file, unless the user cancels.
#[tauri::command]
#[specta::specta]
pub async fn save_collection(
    window: AppHandle,
    opened: State<'_, Opened>,
    collection: u32,
    name: String,
) -> Result<Option<u32>> {
    opened
        .run(move |app| {
            ask_where(&window, &name).map(|path| app.jobs.save_bundle(collection, path)).transpose()
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn copy_backup(window: AppHandle, opened: State<'_, Opened>) -> Result<Option<PathBuf>> {
    opened
        .run(move |app| {
            ask_where(&window, "twiner-backup.sqlite")
                .map(|path| app.library.back_up(Some(&path)))
                .transpose()
        })
        .await
}

fn ask_where(window: &AppHandle, name: &str) -> Option<PathBuf> {
    let chosen: FilePath =
        window.dialog().file().set_title("Save").set_file_name(name).blocking_save_file()?;
    chosen.into_path().ok()
}
