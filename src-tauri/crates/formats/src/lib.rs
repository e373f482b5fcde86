//! Readers of the files that people hold their posts in, and writers of results.
//! `docs/formats.md` lists them.
//!
//! Bytes become records (`input`), records become drafts (`json` for the formats of known tools,
//! `table` for any other), and drafts become posts (`draft`).

mod counts;
mod date_order;
mod description;
mod draft;
mod error;
mod ids;
mod input;
mod json;
pub mod labels;
mod language;
mod named_rows;
mod options;
mod part;
mod plan;
pub mod prose;
mod table;
mod time;
pub mod wiki;
pub mod write;

pub use counts::ReadCounts;
pub use description::Description;
pub use error::{Problem, ReadError};
pub use input::{MOST_RECORD_BYTES, Source, decoded, each_line, list_sources, parse_json};
pub use named_rows::{NamedRow, read_named_rows};
pub use options::{Columns, DateOrder, Field, Format, ReadOptions};
pub use plan::{FilePlan, Plan, Row};
pub use time::parse_zone;
