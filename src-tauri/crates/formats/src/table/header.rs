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
/// A number or a time of up to this many characters, such as a year, may name a column.
const LONGEST_NUMERIC_NAME: usize = 4;
const MOST_NAME_WORDS: usize = 4;

/// A line's number and its cells.
type NumberedRow<'a> = (u64, &'a [String]);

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
            return Self {
                names: paths.iter().map(|path| name_of_path(path)).collect(),
                is_in_file: true,
                line: 0,
                paths: paths.into_iter().collect(),
            };
        }
        Self::among(&rows)
    }

    fn among(rows: &[NumberedRow]) -> Self {
        let usual = median(rows.iter().map(|(_, cells)| count_filled(cells)).collect());
        let width = median(rows.iter().map(|(_, cells)| cells.len()).collect());
        let top = &rows[..rows.len().min(TITLE_ROWS)];
        let named = top.iter().filter(|(_, cells)| is_header(cells));
        // A title such as "Tweets" names the text too, but not as many columns as the header does.
        let named = named.min_by_key(|(_, cells)| std::cmp::Reverse(count_filled(cells)));
        let first_full = top.iter().find(|(_, cells)| {
            let filled = count_filled(cells);
            filled >= usual.min(2) && 2 * filled > usual && cells.len() + 1 >= width.min(usual)
        });
        let first = first_full.unwrap_or(&rows[0]);
        let header = named.or_else(|| {
            (has_only_names(first.1) && !reads_as_data(first.1, rows)).then_some(first)
        });
        let mut names = match header {
            Some((_, cells)) => column_names(cells),
            None => column_names(&vec![String::new(); width]),
        };
        if header.is_some() && has_unnamed_row_numbers(&names, rows) {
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
        self.is_below(record.line)
            && !matches!(&record.content, Content::Cells(cells) if self.is_repeated_in(cells))
    }

    fn is_repeated_in(&self, cells: &[String]) -> bool {
        self.is_in_file
            && cells.len() == self.names.len()
            && cells.iter().zip(&self.names).all(|(cell, name)| {
                cell.trim_start_matches('\u{feff}').trim() == name
                    || (cell.is_empty() && name.starts_with("column "))
            })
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

fn count_filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.trim().is_empty()).count()
}

fn median(mut counts: Vec<usize>) -> usize {
    let middle = counts.len() / 2;
    *counts.select_nth_unstable(middle).1
}

/// A column without a name gets its number.
fn column_names(header: &[String]) -> Vec<String> {
    let mut names = Vec::new();
    for (cell, number) in header.iter().zip(1..) {
        let name = cell.trim().trim_matches('"');
        names.push(if name.is_empty() { format!("column {number}") } else { name.to_owned() });
    }
    names
}

/// R writes row names as a first column that its header leaves out.
fn has_unnamed_row_numbers(names: &[String], rows: &[NumberedRow]) -> bool {
    let are_numbered = rows.iter().skip(1).all(|(_, cells)| {
        cells.len() == names.len() + 1
            && ids::is_number(&cells[0])
            && ids::may_be_row_number(&cells[0])
    });
    are_numbered
        && rows.get(1).is_some_and(|(_, cells)| cells[0] == "1")
        && !names::is_id(&names[0])
}

fn name_of_path(path: &[String]) -> String {
    if path.is_empty() { "text".into() } else { path.join(".") }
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
    !cells.iter().any(|cell| is_value(cell) || cell.contains("://"))
}

fn is_value(cell: &str) -> bool {
    let bare = ids::unwrapped(cell);
    bare.len() > LONGEST_NUMERIC_NAME
        && (ids::is_number(bare) || WrittenTime::parse(cell).is_some())
}

/// Whether a first row with no known name in it is like the rows under it.
fn reads_as_data(first: &[String], rows: &[NumberedRow]) -> bool {
    first.iter().enumerate().any(|(column, cell)| {
        let is_sentence = cell.split_whitespace().count() > MOST_NAME_WORDS;
        let copies = rows.iter().filter(|(_, cells)| cells.get(column) == Some(cell)).count();
        is_sentence || cell.trim().parse::<f64>().is_ok() || (!cell.is_empty() && copies > 2)
    })
}
