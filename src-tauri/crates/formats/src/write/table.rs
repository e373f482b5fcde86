//! Tables as CSV, JSON Lines or xlsx, a row at a time.

use std::io::{self, Write};

use rust_xlsxwriter::{Workbook, XlsxError};
use serde::{Deserialize, Serialize, Serializer};

/// Excel's limits.
const MOST_SHEET_ROWS: u32 = 1_048_576;
const MOST_CELL_UTF16_UNITS: usize = 32_767;

/// A format that a table can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum TableFormat {
    Csv,
    Jsonl,
    Xlsx,
}

/// A value in a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Cell {
    Empty,
    Text(String),
    /// Digits that a spreadsheet must not take for a number.
    Id(String),
    List(Vec<String>),
    Count(i64),
    Number(f64),
    Flag(bool),
}

impl Cell {
    /// As it is shown.
    pub fn text(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) | Self::Id(text) => text.clone(),
            Self::List(items) => items.join("; "),
            Self::Count(count) => count.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Flag(flag) => flag.to_string(),
        }
    }

    /// With an apostrophe before whatever a spreadsheet would run as a formula, or round.
    fn csv_text(&self) -> String {
        let text = self.text();
        let needs_guard = match self {
            Self::Id(id) if crate::ids::is_number(id) => id.len() > 11,
            Self::Text(_) | Self::List(_) | Self::Id(_) => {
                text.trim_start().starts_with(['=', '+', '-', '@'])
            }
            _ => false,
        };
        if needs_guard { format!("'{text}") } else { text }
    }
}

macro_rules! cell_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Cell {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

cell_from!(String => Text, &str => Text, Vec<String> => List, u32 => Count, i32 => Count, f64 => Number, bool => Flag);

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// Writes a table. The file is whole only after [`Self::finish`].
pub struct TableWriter<W: Write> {
    columns: Vec<String>,
    output: Output<W>,
}

enum Output<W: Write> {
    Csv(Box<csv::Writer<W>>),
    Jsonl(W),
    Xlsx { file: W, workbook: Box<Workbook>, row: u32 },
}

impl<W: Write + Send> TableWriter<W> {
    /// Starts with the header, where the format has one.
    pub fn new(file: W, format: TableFormat, columns: &[&str]) -> io::Result<Self> {
        let output = match format {
            TableFormat::Csv => Output::Csv(Box::new(csv::Writer::from_writer(file))),
            TableFormat::Jsonl => Output::Jsonl(file),
            TableFormat::Xlsx => Output::Xlsx { file, workbook: Box::default(), row: 0 },
        };
        let mut writer =
            Self { columns: columns.iter().map(|&name| name.to_owned()).collect(), output };
        writer.write_header()?;
        Ok(writer)
    }

    fn write_header(&mut self) -> io::Result<()> {
        match &mut self.output {
            Output::Jsonl(_) => return Ok(()),
            Output::Csv(_) => {}
            Output::Xlsx { workbook, row, .. } => {
                workbook
                    .add_worksheet_with_constant_memory()
                    .and_then(|sheet| sheet.set_freeze_panes(1, 0))
                    .map_err(io::Error::other)?;
                *row = 0;
            }
        }
        self.write(&self.columns.iter().map(|name| name.as_str().into()).collect::<Vec<_>>())
    }

    /// Adds a row. A full sheet of a workbook is followed by a new one.
    pub fn write(&mut self, cells: &[Cell]) -> io::Result<()> {
        if matches!(self.output, Output::Xlsx { row: MOST_SHEET_ROWS, .. }) {
            self.write_header()?;
        }
        match &mut self.output {
            Output::Csv(writer) => {
                writer.write_record(cells.iter().map(Cell::csv_text)).map_err(|error| {
                    match error.into_kind() {
                        csv::ErrorKind::Io(error) => error,
                        other => io::Error::other(format!("{other:?}")),
                    }
                })
            }
            Output::Jsonl(file) => {
                serde_json::Serializer::new(&mut *file)
                    .collect_map(self.columns.iter().zip(cells))?;
                file.write_all(b"\n")
            }
            Output::Xlsx { workbook, row, .. } => {
                *row += 1;
                write_sheet_row(workbook, *row - 1, cells).map_err(io::Error::other)
            }
        }
    }

    /// Writes what is still held back.
    pub fn finish(self) -> io::Result<()> {
        match self.output {
            Output::Csv(mut writer) => writer.flush(),
            Output::Jsonl(mut file) => file.flush(),
            Output::Xlsx { mut file, mut workbook, .. } => {
                workbook.save_to_writer(&mut file).map_err(io::Error::other)?;
                file.flush()
            }
        }
    }
}

fn write_sheet_row(workbook: &mut Workbook, row: u32, cells: &[Cell]) -> Result<(), XlsxError> {
    let last = workbook.worksheets().len() - 1;
    let sheet = workbook.worksheet_from_index(last)?;
    for (cell, column) in cells.iter().zip(0..) {
        match *cell {
            Cell::Empty => continue,
            Cell::Count(count) => sheet.write_number(row, column, count as f64),
            Cell::Number(number) => sheet.write_number(row, column, number),
            Cell::Flag(flag) => sheet.write_boolean(row, column, flag),
            _ => sheet.write_string(row, column, cut_for_cell(&cell.text())),
        }?;
    }
    Ok(())
}

/// As many whole characters as a cell holds. Excel counts an emoji as two.
fn cut_for_cell(text: &str) -> &str {
    let mut units = 0;
    for (at, character) in text.char_indices() {
        units += character.len_utf16();
        if units > MOST_CELL_UTF16_UNITS {
            return &text[..at];
        }
    }
    text
}
