//! Builds the UI before the window that embeds it, so that plain `cargo` is enough.

use std::{fs, process::Command};

fn main() {
    if !tauri_build::is_dev() {
        build_ui();
    }
    tauri_build::build();
}

fn build_ui() {
    for input in ["src", "index.html", "package-lock.json", "vite.config.ts"] {
        println!("cargo:rerun-if-changed=ui/{input}");
    }
    let changed = |path| fs::metadata(path).and_then(|file| file.modified()).ok();
    if changed("ui/node_modules/.package-lock.json") < changed("ui/package-lock.json") {
        npm(&["ci", "--include=dev"]);
    }
    npm(&["run", "build"]);
}

fn npm(arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program).args(arguments).current_dir("ui").status();
    let status = status.expect("building the window needs npm: install Node.js 20.19 or later");
    assert!(status.success(), "`npm {}` failed", arguments.join(" "));
}
