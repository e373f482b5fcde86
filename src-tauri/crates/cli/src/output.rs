//! Tables, JSON Lines and messages.

use std::io::{self, BufWriter, Stdout, Write};

use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;

use crate::result::Result;

pub fn stdout() -> BufWriter<Stdout> {
    BufWriter::with_capacity(1 << 16, io::stdout())
}

pub fn json_line(output: &mut impl Write, value: &impl Serialize) -> twiner_app::Result<()> {
    serde_json::to_writer(&mut *output, value)?;
    Ok(output.write_all(b"\n")?)
}

pub fn json_lines<T: Serialize>(values: impl IntoIterator<Item = T>) -> Result<()> {
    let mut output = stdout();
    values.into_iter().try_for_each(|value| json_line(&mut output, &value))?;
    Ok(output.flush()?)
}

/// A line of results.
pub fn line(text: impl AsRef<str>) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", printable(text.as_ref()))?)
}

/// A message on standard error.
pub fn note(text: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "{}", printable(text.as_ref()));
}

/// A column whose name starts with `>` is aligned right. Columns that are empty throughout are left out.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Result<()> {
    let rows: Vec<_> = rows.into_iter().collect();
    let shown: Vec<_> = (0..header.len())
        .filter(|&column| rows.iter().any(|row| !row[column].is_empty()))
        .collect();
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(shown.iter().map(|&column| header[column].trim_start_matches('>')));
    table.add_rows(rows.iter().map(|row| shown.iter().map(|&column| printable(&row[column]))));
    for (column, &index) in table.column_iter_mut().zip(&shown) {
        if header[index].starts_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    Ok(writeln!(io::stdout(), "{}", table.trim_fmt())?)
}

pub fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Posts and file names may hold a terminal's control codes.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Shows the warnings that the window would write to its log.
pub struct Warnings;

impl log::Log for Warnings {
    fn enabled(&self, about: &log::Metadata) -> bool {
        about.target().starts_with("twiner")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            note(format!("twiner: {}", record.args()));
        }
    }

    fn flush(&self) {}
}
