//! Finds a table's column names, and reads a cell by its column.

use std::{borrow::Cow, collections::BTreeSet};

use serde_json::Value;

use super::names;
use crate::{
    ids,
    input::{Content, Record, cell},
    time::WrittenTime,
};

/// How far down a header may stand, under titles and notes.
pub const TITLE_ROWS: usize = 30;
const DEEPEST_KEY: usize = 3;
const MOST_KEYS: usize = 1_000;

#[derive(Debug, Default)]
pub struct Header {
    pub names: Vec<String>,
    pub is_in_file: bool,
    /// The last line before the data.
    line: u64,
    /// For JSON, the keys that lead to each column.
    paths: Vec<Vec<String>>,
}

impl Header {
    /// For plain text.
    pub fn of_lines() -> Self {
        Self { names: vec!["text".into()], ..Self::default() }
    }

    pub fn find(sample: &[Record]) -> Self {
        let mut rows = Vec::new();
        let mut paths = BTreeSet::new();
        for record in sample {
            match &record.content {
                Content::Cells(cells) => rows.push((record.line, cells.as_slice())),
                Content::Json(value) => add_paths(value, &mut Vec::new(), &mut paths),
                Content::Broken(_) => {}
            }
        }
        if rows.is_empty() {
            let name =
                |path: &Vec<String>| if path.is_empty() { "text".into() } else { path.join(".") };
            return Self {
                names: paths.iter().map(name).collect(),
                is_in_file: true,
                line: 0,
                paths: paths.into_iter().collect(),
            };
        }
        Self::among(&rows)
    }

    fn among(rows: &[(u64, &[String])]) -> Self {
        let filled = |cells: &[String]| cells.iter().filter(|cell| !cell.trim().is_empty()).count();
        let median = |mut counts: Vec<usize>| *counts.select_nth_unstable(rows.len() / 2).1;
        let usual = median(rows.iter().map(|(_, cells)| filled(cells)).collect());
        let width = median(rows.iter().map(|(_, cells)| cells.len()).collect());
        let top = rows.iter().take(TITLE_ROWS);
        let is_full = |cells: &[String]| filled(cells) >= usual.min(2) && 2 * filled(cells) > usual;
        let named = top.clone().filter(|(_, cells)| is_header(cells));
        // A title such as "Tweets" names the text too, but not as many columns as the header does.
        let named = named.min_by_key(|(_, cells)| std::cmp::Reverse(filled(cells)));
        let first = top
            .clone()
            .find(|(_, cells)| is_full(cells) && cells.len() + 1 >= width.min(usual))
            .unwrap_or(&rows[0]);
        let header = named.or_else(|| {
            (has_only_names(first.1) && !reads_as_data(first.1, rows)).then_some(first)
        });
        let name = |column: usize| {
            let name = header
                .and_then(|(_, cells)| cells.get(column))
                .map_or("", |name| name.trim().trim_matches('"'));
            if name.is_empty() { format!("column {}", column + 1) } else { name.to_owned() }
        };
        let mut names: Vec<_> =
            (0..header.map_or(width, |(_, cells)| cells.len())).map(name).collect();
        // R writes row names as a first column that its header leaves out.
        let is_numbered = |(_, cells): &(u64, &[String])| {
            cells.len() == names.len() + 1 && ids::is_number(&cells[0]) && cells[0].len() < 9
        };
        if header.is_some()
            && rows.len() > 1
            && rows.iter().skip(1).all(is_numbered)
            && rows[1].1[0] == "1"
            && !names::is_id(&names[0])
        {
            names.insert(0, "row".into());
        }
        Self {
            names,
            is_in_file: header.is_some(),
            line: header.map_or(first.0 - 1, |(line, _)| *line),
            paths: Vec::new(),
        }
    }

    pub fn is_below(&self, line: u64) -> bool {
        line > self.line
    }

    /// Files joined end to end repeat their header.
    pub fn is_data(&self, record: &Record) -> bool {
        let repeats = |cells: &[String]| {
            self.is_in_file
                && cells.len() == self.names.len()
                && cells.iter().zip(&self.names).all(|(cell, name)| {
                    cell.trim_start_matches('\u{feff}').trim() == name
                        || (cell.is_empty() && name.starts_with("column "))
                })
        };
        self.is_below(record.line)
            && !matches!(&record.content, Content::Cells(cells) if repeats(cells))
    }

    pub fn cell<'a>(&self, row: &'a Content, column: usize) -> Cow<'a, str> {
        let value = match row {
            Content::Cells(cells) => return cells.get(column).map_or("", String::as_str).into(),
            Content::Json(object) => self
                .paths
                .get(column)
                .and_then(|path| path.iter().try_fold(object, |value, key| value.get(key))),
            Content::Broken(_) => None,
        };
        value.map_or("".into(), cell)
    }
}

fn add_paths(value: &Value, path: &mut Vec<String>, paths: &mut BTreeSet<Vec<String>>) {
    match value {
        Value::Object(object) if path.len() < DEEPEST_KEY => {
            for (key, inner) in object {
                path.push(key.clone());
                add_paths(inner, path, paths);
                path.pop();
            }
        }
        Value::Object(_) | Value::Array(_) => {}
        _ if paths.len() < MOST_KEYS && !paths.contains(path) => drop(paths.insert(path.clone())),
        _ => {}
    }
}

/// Whether a row is surely a header: it has a known name for the text, and no values.
pub fn is_header(cells: &[String]) -> bool {
    cells.iter().any(|cell| names::names_the_text(cell)) && has_only_names(cells)
}

fn has_only_names(cells: &[String]) -> bool {
    let is_value = |cell: &String| {
        ids::unwrapped(cell).len() > 4
            && (ids::is_number(ids::unwrapped(cell)) || WrittenTime::parse(cell).is_some())
    };
    !cells.iter().any(|cell| is_value(cell) || cell.contains("://"))
}

/// Whether a first row with no known name in it is like the rows under it.
fn reads_as_data(first: &[String], rows: &[(u64, &[String])]) -> bool {
    let is_repeated = |(column, cell): (usize, &String)| {
        !cell.is_empty()
            && rows.iter().filter(|(_, cells)| cells.get(column) == Some(cell)).count() > 2
    };
    let is_sentence_or_number =
        |cell: &String| cell.split_whitespace().count() > 4 || cell.trim().parse::<f64>().is_ok();
    first.iter().any(is_sentence_or_number) || first.iter().enumerate().any(is_repeated)
}
