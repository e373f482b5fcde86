//! The built command, end to end. Every post here is invented.

#![cfg(unix)]

mod agreeing;
mod bad_places;
mod cancelling;
mod correcting;
mod crashing;
mod exporting;
mod importing;
mod knowledge;
mod labelling;
mod lookup;
mod online;
mod overwriting;
mod ranking;
mod restoring;
mod reviewing;
mod tagging;
mod upkeep;

use std::{
    collections::BTreeMap,
    fs,
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

const DEMO: &str = include_str!("../../assets/demo.csv");

/// A scratch folder with a library in it.
struct Desk(TempDir);

struct Outcome {
    code: Option<i32>,
    output: String,
    messages: String,
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With the demo's posts in the collection `c`.
    fn with_demo() -> Self {
        let desk = Self::new();
        desk.import("demo.csv", DEMO);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Imports a new file into the collection `c`, and gives the receipt.
    fn import(&self, name: &str, content: impl AsRef<[u8]>) -> Value {
        self.write(name, content);
        self.json(&format!("import {name} -c c --json")).remove(0)
    }

    /// `~` in `arguments` stands for a space inside one argument.
    fn command(&self, arguments: &str) -> Command {
        self.wrapped(&[], arguments)
    }

    /// Runs the command through another program, whose words come first.
    fn wrapped(&self, wrapper: &[&str], arguments: &str) -> Command {
        let words = [wrapper, &[env!("CARGO_BIN_EXE_twiner")]].concat();
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .args(arguments.split(' ').map(|argument| argument.replace('~', " ")));
        command
            .current_dir(self.0.path())
            .env("TWINER_LIBRARY", "library")
            .env("TMPDIR", self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Every file under a folder, with its content. Those that only coordinate programs are left out.
    fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(self.path(folder)).unwrap() {
            let name = format!("{folder}/{}", entry.unwrap().file_name().display());
            if self.path(&name).is_dir() {
                files.extend(self.files(&name));
            } else if !name.ends_with(".lock") && !name.ends_with("-shm") {
                files.insert(name.clone(), fs::read(self.path(&name)).unwrap());
            }
        }
        files
    }

    fn collection_file(&self) -> String {
        self.files("library/collections").into_keys().next().unwrap()
    }

    fn sql(&self, file: &str, sql: &str) {
        rusqlite::Connection::open(self.path(file)).unwrap().execute_batch(sql).unwrap();
    }

    fn pipe(&self, arguments: &str, input: &[u8]) -> Outcome {
        let mut child = self.command(arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let done = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let [output, messages] =
            [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { code: done.status.code(), output, messages }
    }

    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        let outcome = self.pipe(arguments, b"");
        assert_eq!(outcome.code, Some(0), "{arguments}: {}", outcome.messages);
        outcome.output
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Vec<Value> {
        json_lines(&self.ok(arguments))
    }

    #[track_caller]
    fn fails(&self, arguments: &str, code: i32, message: &str) {
        let outcome = self.pipe(arguments, b"");
        assert!(outcome.messages.contains(message), "{arguments}: {}", outcome.messages);
        assert_eq!((outcome.code, outcome.output.as_str()), (Some(code), ""), "{arguments}");
    }

    /// The ranking of the collection `c`.
    fn rank(&self, options: &str) -> Vec<Value> {
        self.json(format!("rank -c c --format json {options}").trim())
    }
}

/// The input of `tag`.
fn lines(texts: impl IntoIterator<Item = impl Into<Value>>) -> Vec<u8> {
    texts
        .into_iter()
        .flat_map(|text| format!("{}\n", json!({"text": text.into()})).into_bytes())
        .collect()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column<'a>(rows: &'a [Value], key: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[key].as_str().unwrap()).collect()
}

fn named<'a>(rows: &'a [Value], name: &str) -> Option<&'a Value> {
    rows.iter().find(|row| row["name"] == name)
}
