//! A small table with known column names, such as a list of corrections, however it was saved.

use std::{ops::ControlFlow, path::Path};

use crate::{
    error::{Problem, ReadError},
    input::{Container, Content, Record, list_sources},
    options::ReadOptions,
};

const MOST_ROWS: usize = 100_000;

/// One row below the header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedRow<const N: usize> {
    pub line: u64,
    /// In the order of the names that were asked for. A column that the file lacks is empty.
    pub cells: [String; N],
}

/// The rows of a CSV file or a workbook. The header is the first row that has the first `required`
/// of `columns`, in any order and letter case. Empty rows and repeated headers are passed over.
pub fn read_named_rows<const N: usize>(
    path: &Path,
    columns: [&str; N],
    required: usize,
) -> Result<Vec<NamedRow<N>>, ReadError> {
    let mut rows = Vec::new();
    for source in list_sources(&[path.to_owned()])? {
        let mut records = Vec::new();
        let read = Container::detect(&source, &ReadOptions::default()).and_then(|containers| {
            containers.iter().try_for_each(|container| {
                container.each_record(&source, &mut |record, _| {
                    records.push(record);
                    if records.len() > MOST_ROWS {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                })
            })
        });
        let found = read.and_then(|()| rows_below_header(records, columns, required));
        rows.extend(found.map_err(|problem| problem.in_file(&source.name))?);
    }
    Ok(rows)
}

fn rows_below_header<const N: usize>(
    records: Vec<Record>,
    columns: [&str; N],
    required: usize,
) -> Result<Vec<NamedRow<N>>, Problem> {
    let is_too_long = records.len() > MOST_ROWS;
    let mut header = None;
    let mut rows = Vec::new();
    for Record { line, content } in records {
        let cells = match content {
            Content::Cells(cells) => cells,
            Content::Broken(reason) => {
                return Err(Problem::Damaged(format!("line {line}: {reason}")));
            }
            Content::Json(_) => continue,
        };
        let places = columns
            .map(|name| cells.iter().position(|cell| unguarded(cell).eq_ignore_ascii_case(name)));
        if places[..required].iter().all(Option::is_some) {
            header = Some(places);
        } else if let Some(places) = header {
            let cells = places.map(|place| {
                place.and_then(|at| cells.get(at)).map_or("", |cell| unguarded(cell)).to_owned()
            });
            if cells.iter().any(|cell| !cell.is_empty()) {
                rows.push(NamedRow { line, cells });
            }
        }
    }
    if header.is_none() {
        return Err(Problem::NoHeader(
            columns[..required].iter().map(|&name| name.to_owned()).collect(),
        ));
    }
    if is_too_long {
        return Err(Problem::PastLimit(format!("it has more than {MOST_ROWS} rows. Split it.")));
    }
    Ok(rows)
}

/// A cell without its padding, or the apostrophe that kept a spreadsheet from running it.
fn unguarded(cell: &str) -> &str {
    let cell = cell.trim_start_matches('\u{feff}').trim();
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}
