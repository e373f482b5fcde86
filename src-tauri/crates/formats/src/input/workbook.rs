//! Excel workbooks, a row at a time.

use std::{fs::File, io::BufReader};

use calamine::{DataRef, Reader, Xlsx};

use super::{
    record::{Content, Record, Sink},
    source::Source,
};
use crate::error::Problem;

/// A cell past Excel's own limit can only come from a damaged file.
const MOST_COLUMNS: usize = 16_384;

fn open(source: &Source) -> Result<Xlsx<BufReader<File>>, Problem> {
    let zip = zip::ZipArchive::new(BufReader::new(source.seekable(b"PK\x03\x04")?))
        .map_err(Problem::damaged)?;
    if zip.index_for_name("xl/workbook.xml").is_none() {
        return Err(Problem::Binary("a document, or an archive inside another"));
    }
    let unpacked = zip.decompressed_size().unwrap_or(0);
    source.check_unpacked_size(unpacked.try_into().unwrap_or(u64::MAX))?;
    Xlsx::new(zip.into_inner()).map_err(Problem::damaged)
}

pub fn sheets(source: &Source) -> Result<Vec<String>, Problem> {
    let workbook = open(source)?;
    let sheets = workbook.sheets_metadata().iter();
    Ok(sheets
        .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet)
        .map(|sheet| sheet.name.clone())
        .collect())
}

pub fn read(source: &Source, sheet: &str, sink: &mut Sink) -> Result<(), Problem> {
    let mut workbook = open(source)?;
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(Problem::damaged)?;
    let rows = u64::from(reader.dimensions().end.0) + 1;
    let mut line = 0;
    let mut cells = Vec::<String>::new();
    loop {
        let cell = reader.next_cell().map_err(Problem::damaged)?;
        let next_line = cell.as_ref().map(|cell| u64::from(cell.get_position().0) + 1);
        if next_line != Some(line) && !cells.is_empty() {
            source.set_position(source.bytes.saturating_mul(line) / rows);
            let bytes = cells.iter().map(String::len).sum();
            if sink(Record { line, content: Content::Cells(std::mem::take(&mut cells)) }, bytes)
                .is_break()
            {
                return Ok(());
            }
        }
        let Some((cell, next_line)) = cell.zip(next_line) else { return Ok(()) };
        let column = cell.get_position().1 as usize;
        let value = text_of(cell.get_value());
        line = next_line;
        if !value.trim().is_empty() && column < MOST_COLUMNS {
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = value;
        }
    }
}

fn text_of(value: &DataRef) -> String {
    match value {
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => crate::ids::number_as_text(*number),
        DataRef::Bool(value) => value.to_string(),
        DataRef::DateTime(time) => {
            // Half a second rounds away the error of storing a time as a fraction of a day.
            let (year, month, day, hour, minute, second, milliseconds) = time.to_ymd_hms_milli();
            let civil = jiff::civil::DateTime::new(
                year as i16,
                month as i8,
                day as i8,
                hour as i8,
                minute as i8,
                second as i8,
                0,
            );
            let rounded = civil.and_then(|civil| {
                civil.checked_add(jiff::SignedDuration::from_secs((milliseconds >= 500).into()))
            });
            match rounded {
                Ok(civil) if time.as_f64() < 1.0 => civil.time().to_string(),
                Ok(civil) if time.as_f64().fract() == 0.0 => civil.date().to_string(),
                Ok(civil) => civil.to_string(),
                Err(_) => time.as_f64().to_string(),
            }
        }
        DataRef::Error(_) | DataRef::Empty => String::new(),
    }
}
