//! Times every feature on each file of posts that it is given. `scripts/bench` builds and runs it.

#[cfg(target_os = "linux")]
mod command;
#[cfg(target_os = "linux")]
#[path = "../../tests/window/driver.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod driver;
#[cfg(target_os = "linux")]
mod window;

fn main() {
    let files = std::env::args().skip(1).filter(|argument| argument != "--bench");
    #[cfg(target_os = "linux")]
    for file in files.map(|file| std::fs::canonicalize(file).unwrap()) {
        println!("\n{}", file.file_name().unwrap().display());
        command::time_all(&file);
        window::time_all(&file);
    }
}
