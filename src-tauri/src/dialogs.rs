//! The commands that ask for a path in the system's own dialog. The UI never names a file to write.
//! Each gives `None` if the user cancels.

use std::path::PathBuf;

use tauri::{AppHandle, Manager};
use tauri_plugin_dialog::DialogExt;
use twiner_app::{
    CollectionId, ImportId, corrections,
    evaluate::EvaluationQuery,
    export::{self, Export},
    jobs::JobId,
    labels::{self, LabelExport},
    upkeep::backups,
};

use crate::backend::{Answer, Backend, Opened, off_thread};

/// Empty if the user cancels.
#[tauri::command]
#[specta::specta]
pub async fn choose_files(window: AppHandle, title: String, folders: bool) -> Answer<Vec<PathBuf>> {
    off_thread(move || {
        let dialog = window.dialog().file().set_title(title);
        let chosen =
            if folders { dialog.blocking_pick_folders() } else { dialog.blocking_pick_files() };
        Ok(chosen.into_iter().flatten().filter_map(|path| path.into_path().ok()).collect())
    })
    .await
}

/// The job that writes the file.
#[tauri::command]
#[specta::specta]
pub async fn export_to_file(
    window: AppHandle,
    collection: CollectionId,
    request: Export,
    name: String,
) -> Answer<Option<JobId>> {
    save_as(window, name, move |app, path| {
        app.jobs.export(&app.collection(collection), request, path)
    })
    .await
}

/// Saves an import's receipt, or the rows that it skipped.
#[tauri::command]
#[specta::specta]
pub async fn save_import_file(
    window: AppHandle,
    collection: CollectionId,
    receipt: ImportId,
    skipped: bool,
) -> Answer<Option<PathBuf>> {
    let name = if skipped { "skipped-rows.csv" } else { "receipt.json" };
    let write = if skipped { export::write_skipped_rows } else { export::write_receipt };
    save_as(window, name.into(), move |app, path| {
        write(&app.collection(collection), receipt, &path)?;
        Ok(path)
    })
    .await
}

/// Where the file is.
#[tauri::command]
#[specta::specta]
pub async fn export_corrections(
    window: AppHandle,
    collection: CollectionId,
    name: String,
) -> Answer<Option<PathBuf>> {
    save_as(window, name, move |app, path| {
        corrections::save_file(&app.collection(collection), &path)?;
        Ok(path)
    })
    .await
}

/// What was written and left out.
#[tauri::command]
#[specta::specta]
pub async fn export_labels(
    window: AppHandle,
    request: LabelExport,
    name: String,
) -> Answer<Option<String>> {
    save_as(window, name, move |app, path| {
        labels::export_to(&app.collection(request.collection), &request, &path)
    })
    .await
}

/// The job that writes the file.
#[tauri::command]
#[specta::specta]
pub async fn export_evaluation(window: AppHandle, query: EvaluationQuery) -> Answer<Option<JobId>> {
    save_as(window, "evaluation.html".into(), move |app, path| {
        app.jobs.export_evaluation(&app.holder_of(query.sample)?, query, path)
    })
    .await
}

/// The job that writes the file.
#[tauri::command]
#[specta::specta]
pub async fn save_collection(
    window: AppHandle,
    collection: CollectionId,
    name: String,
) -> Answer<Option<JobId>> {
    save_as(window, name, move |app, path| app.jobs.save_bundle(&app.collection(collection), path))
        .await
}

/// Where the copy is.
#[tauri::command]
#[specta::specta]
pub async fn copy_backup(window: AppHandle) -> Answer<Option<PathBuf>> {
    save_as(window, "twiner-backup.sqlite".into(), |app, path| {
        backups::back_up(app.library(), Some(&path))
    })
    .await
}

/// Asks where to save, offering `name`, and then runs `save`.
async fn save_as<T: Send + 'static>(
    window: AppHandle,
    name: String,
    save: impl FnOnce(&Backend, PathBuf) -> twiner_app::Result<T> + Send + 'static,
) -> Answer<Option<T>> {
    let dialog = window.dialog().file().set_title("Save").set_file_name(name);
    let chosen = off_thread(move || Ok(dialog.blocking_save_file())).await?;
    let Some(path) = chosen.and_then(|chosen| chosen.into_path().ok()) else { return Ok(None) };
    window.state::<Opened>().run(move |app| save(app, path)).await.map(Some)
}
