//! From files to records: rows of cells, or JSON values.

mod container;
mod delimited;
mod json;
mod nested;
mod parquet;
mod record;
mod source;
mod text;
mod workbook;

pub use container::Container;
pub use json::parse_json;
pub use nested::{cell, inner_rows};
pub use record::{Content, MOST_RECORD_BYTES, Record};
pub use source::{Source, list_sources};
pub use text::{decoded, each_line, whole_text};
