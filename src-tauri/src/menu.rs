//! The menu bar. The UI carries out its actions.

use serde::Serialize;
use tauri::{
    AppHandle, Wry,
    menu::{Menu, MenuEvent, MenuItem, SubmenuBuilder},
};
use tauri_specta::Event;

#[derive(Clone, Copy, Serialize, specta::Type, Event)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Import,
    ImportFolder,
    ImportLabels,
    OpenCollection,
    SaveCollection,
    Upkeep,
    Quit,
    Days,
    Posts,
    Label,
    Evaluate,
    Imports,
    Stats,
    Shortcuts,
    About,
}

/// An action with its name and its keys, or `None` for a line.
type Item = Option<(Action, &'static str, Option<&'static str>)>;

const MENUS: [(&str, &[Item]); 3] = [
    (
        "&File",
        &[
            Some((Action::Import, "Import files…", Some("CmdOrCtrl+O"))),
            Some((Action::ImportFolder, "Import a folder…", None)),
            Some((Action::ImportLabels, "Import labels or a sample…", None)),
            None,
            Some((Action::OpenCollection, "Open a saved collection…", None)),
            Some((Action::SaveCollection, "Save this collection as a file…", None)),
            Some((Action::Upkeep, "Backups and checks…", None)),
            None,
            Some((Action::Quit, "Quit", Some("CmdOrCtrl+Q"))),
        ],
    ),
    (
        "&View",
        &[
            Some((Action::Days, "Days", Some("CmdOrCtrl+1"))),
            Some((Action::Posts, "Posts", Some("CmdOrCtrl+2"))),
            Some((Action::Label, "Label", Some("CmdOrCtrl+3"))),
            Some((Action::Evaluate, "Evaluate", Some("CmdOrCtrl+4"))),
            Some((Action::Imports, "Imports", Some("CmdOrCtrl+5"))),
            Some((Action::Stats, "Statistics", Some("CmdOrCtrl+6"))),
        ],
    ),
    (
        "&Help",
        &[
            Some((Action::Shortcuts, "Keyboard shortcuts", Some("F1"))),
            Some((Action::About, "About TwiNER", None)),
        ],
    ),
];

pub fn build(app: &AppHandle) -> tauri::Result<Menu<Wry>> {
    let bar = Menu::new(app)?;
    for (title, items) in MENUS {
        let mut menu = SubmenuBuilder::new(app, title);
        for item in items {
            menu = match *item {
                Some((_, name, keys)) => {
                    menu.item(&MenuItem::with_id(app, name, name, true, keys)?)
                }
                None => menu.separator(),
            };
        }
        bar.append(&menu.build()?)?;
    }
    // There the first menu is the program's own, and text fields get their keys from the Edit menu.
    if cfg!(target_os = "macos") {
        bar.insert(
            &SubmenuBuilder::new(app, "Edit").cut().copy().paste().select_all().build()?,
            1,
        )?;
        bar.prepend(&SubmenuBuilder::new(app, "TwiNER").hide().hide_others().quit().build()?)?;
    }
    Ok(bar)
}

pub fn choose(app: &AppHandle, event: MenuEvent) {
    let mut items = MENUS.iter().flat_map(|(_, items)| items.iter().flatten());
    match items.find(|(_, name, _)| event.id() == *name) {
        Some((Action::Quit, ..)) => app.exit(0),
        Some((action, ..)) => drop(action.emit(app)),
        None => {}
    }
}
