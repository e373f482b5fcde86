//! The window's shell. It passes the UI's calls to `twiner_app`, and has no logic of its own.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod backend;
mod commands;
mod dialogs;
mod menu;
mod watch;

use backend::Opened;
use tauri::{Manager, RunEvent};
use twiner_app::upkeep::backups;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const MOST_LOG_BYTES: u128 = 1 << 20;

fn main() -> tauri::Result<()> {
    let calls = commands::all();
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_window_state::Builder::new().build())
        .menu(menu::build)
        .on_menu_event(menu::choose)
        .invoke_handler(calls.invoke_handler())
        .setup(move |app| {
            start_log(app.handle());
            calls.mount_events(app);
            app.manage(Opened::new());
            watch::start(app.handle().clone());
            Ok(())
        })
        .build(tauri::generate_context!())?;
    app.run(|app, event| {
        if let RunEvent::Exit = event {
            app.state::<Opened>()
                .with_backend(|backend| backups::before_closing(backend.library()));
        }
    });
    Ok(())
}

fn start_log(app: &tauri::AppHandle) {
    let log = tauri_plugin_log::Builder::new()
        .level(log::LevelFilter::Warn)
        .level_for("twiner_app", log::LevelFilter::Info)
        .level_for("twiner_desktop", log::LevelFilter::Info);
    // On a full disk the window must still open, to say so.
    let _ = app.plugin(log.max_file_size(MOST_LOG_BYTES).build());
    std::panic::set_hook(Box::new(|fault| log::error!("{fault}")));
    log::info!("TwiNER {} started", app.package_info().version);
}
