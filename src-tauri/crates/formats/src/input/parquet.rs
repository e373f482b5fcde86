//! Parquet files, each row as a JSON object.

use std::panic::{AssertUnwindSafe, catch_unwind};

use jiff::{Timestamp, civil::DateTime, tz::TimeZone};
use parquet::{
    file::reader::{FileReader, SerializedFileReader},
    record::{Field, Row, reader::RowIter},
};
use serde_json::Value;

use super::{
    record::{Content, Record, Sink},
    source::Source,
};
use crate::error::Problem;

pub fn read(source: &Source, sink: &mut Sink) -> Result<(), Problem> {
    let file = SerializedFileReader::new(source.seekable(b"PAR1")?).map_err(Problem::damaged)?;
    let total = file.metadata().file_metadata().num_rows().max(1).unsigned_abs();
    let unpacked =
        file.metadata().row_groups().iter().map(|group| group.total_byte_size().unsigned_abs());
    let unpacked = unpacked.fold(0, u64::saturating_add);
    source.check_unpacked_size(unpacked)?;
    let mut rows = RowIter::from_file_into(Box::new(file));
    for line in 1.. {
        // The library panics on column types that it does not know.
        let row = catch_unwind(AssertUnwindSafe(|| rows.next()));
        let Some(row) = row.map_err(|_| Problem::damaged("a column cannot be decoded"))? else {
            break;
        };
        source.set_position(source.bytes.saturating_mul(line) / total);
        let content = Content::Json(object(row.map_err(Problem::damaged)?));
        if sink(Record { line, content }, (unpacked / total) as usize).is_break() {
            break;
        }
    }
    Ok(())
}

fn object(row: Row) -> Value {
    row.into_columns().into_iter().map(|(name, field)| (name, value(field))).collect()
}

fn value(field: Field) -> Value {
    match field {
        Field::Null | Field::ListInternal(_) | Field::MapInternal(_) => Value::Null,
        Field::Bool(value) => value.into(),
        Field::Str(text) => text.into(),
        Field::Bytes(bytes) => String::from_utf8_lossy(bytes.data()).into(),
        Field::Double(number) => number.into(),
        Field::Date(days) => in_utc(Timestamp::from_second(i64::from(days) * 86_400))
            .map(|time| time.date().to_string())
            .into(),
        Field::TimestampMillis(count) => {
            in_utc(Timestamp::from_millisecond(count)).map(|time| time.to_string()).into()
        }
        Field::TimestampMicros(count) => {
            in_utc(Timestamp::from_microsecond(count)).map(|time| time.to_string()).into()
        }
        Field::Group(row) => object(row),
        other => other.to_string().into(),
    }
}

fn in_utc(time: Result<Timestamp, jiff::Error>) -> Option<DateTime> {
    time.ok().map(|time| TimeZone::UTC.to_datetime(time))
}
