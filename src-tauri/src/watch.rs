//! Tells the UI what any program has changed, and makes the backups that fall due.

use std::{
    thread,
    time::{Duration, Instant},
};

use serde::Serialize;
use tauri::{AppHandle, Manager};
use tauri_specta::Event;
use twiner_app::{Change, Topic, upkeep::backups};

use crate::backend::Opened;

const RETRY_INTERVAL: Duration = Duration::from_millis(500);
const BACKUP_CHECK_INTERVAL: Duration = Duration::from_secs(60);

/// The only reason for a screen to ask again.
#[derive(Clone, Serialize, specta::Type, Event)]
pub struct Changed(Vec<Change>);

pub fn start(app: AppHandle) {
    thread::spawn(move || {
        let opened = app.state::<Opened>();
        let mut was_readable = opened.with_backend(|_| ()).is_some();
        let mut backups_checked = Instant::now();
        loop {
            let news = opened.with_backend(|backend| backend.watcher.lock().next(&backend.session));
            let news = news.and_then(Result::ok);
            let is_readable = news.is_some();
            let mut changes = news.unwrap_or_default();
            if is_readable != was_readable {
                changes.push(Change::of_library(Topic::Everything));
                was_readable = is_readable;
            }
            if !changes.is_empty() {
                let _ = Changed(changes).emit(&app);
            }
            if !is_readable {
                thread::sleep(RETRY_INTERVAL);
            } else if backups_checked.elapsed() > BACKUP_CHECK_INTERVAL {
                opened.with_backend(|backend| backups::when_due(backend.library()));
                backups_checked = Instant::now();
            }
        }
    });
}

/// A library that was closed and opened again may differ in every way.
pub fn announce_reopening(app: &AppHandle) {
    let _ = Changed(vec![Change::of_library(Topic::Everything)]).emit(app);
}
