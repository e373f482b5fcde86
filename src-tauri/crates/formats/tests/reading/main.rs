//! The readers and writers, on files written here. Every post is invented.

mod containers;
mod labels;
mod properties;
mod tables;
mod tools;
mod writing;

use std::{ops::ControlFlow, path::Path};

use twiner_formats::{Plan, ReadOptions, Row};

/// The id of a tweet from 2024-03-05T13:02:46Z.
const ID: &str = "1765000000000000001";

fn rows_at(path: &Path) -> Result<Vec<Row>, String> {
    let mut rows = Vec::new();
    let plan = Plan::new(&[path.to_owned()], &ReadOptions::default(), &Default::default());
    for (_, file) in plan.map_err(|error| error.to_string())?.files {
        let mut keep = |row| {
            rows.push(row);
            ControlFlow::Continue(())
        };
        file.and_then(|file| file.read("hash", &jiff::tz::TimeZone::UTC, &mut keep))
            .map_err(|error| error.to_string())?;
    }
    Ok(rows)
}

fn rows(content: impl AsRef<[u8]>) -> Result<Vec<Row>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, content).unwrap();
    rows_at(file.path())
}

/// A line for each row: `time author text`, with RT before a retweet's text, or why it was skipped.
fn shown(rows: Result<Vec<Row>, String>) -> String {
    let line = |row: Row| match row.post {
        Ok(post) => {
            let time = post.time.map_or("-".into(), |time| time.to_string());
            format!(
                "{time} {} {}{}",
                post.author.as_deref().unwrap_or("-"),
                if post.is_retweet { "RT " } else { "" },
                post.text
            )
        }
        Err(reason) => format!("line {}: {reason}", row.line),
    };
    rows.map_or_else(
        |error| error,
        |rows| rows.into_iter().map(line).collect::<Vec<_>>().join("\n"),
    )
}

fn read(content: impl AsRef<[u8]>) -> String {
    shown(rows(content))
}
