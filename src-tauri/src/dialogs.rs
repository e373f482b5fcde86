//! The commands that ask for a path in the system's own dialog. The UI never names a file to write.

use std::path::PathBuf;

use tauri::{AppHandle, State};
use tauri_plugin_dialog::{DialogExt, FilePath};
use twiner_app::{EvaluationQuery, Export, LabelExport, Progress, Result};

use crate::{Opened, commands::run};

/// Empty if the user cancels.
#[tauri::command]
#[specta::specta]
pub async fn choose_files(
    window: AppHandle,
    opened: State<'_, Opened>,
    folders: bool,
) -> Result<Vec<PathBuf>> {
    run(&opened, move |_| {
        let dialog = window.dialog().file().set_title("Import");
        let chosen =
            if folders { dialog.blocking_pick_folders() } else { dialog.blocking_pick_files() };
        Ok(chosen.into_iter().flatten().filter_map(|path| path.into_path().ok()).collect())
    })
    .await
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
    run(&opened, move |app| {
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
    run(&opened, move |app| {
        let path = ask_where(&window, if skipped { "skipped-rows.csv" } else { "receipt.json" });
        match &path {
            Some(path) if skipped => app.library.export_skipped_rows(collection, receipt, path)?,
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
    run(&opened, move |app| {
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
    run(&opened, move |app| {
        let save = |path: PathBuf| {
            app.library.export_evaluation(&query, &path, &Progress::default()).map(|()| path)
        };
        ask_where(&window, "evaluation.html").map(save).transpose()
    })
    .await
}

fn ask_where(window: &AppHandle, name: &str) -> Option<PathBuf> {
    let chosen: FilePath =
        window.dialog().file().set_title("Save").set_file_name(name).blocking_save_file()?;
    chosen.into_path().ok()
}
