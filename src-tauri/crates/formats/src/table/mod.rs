//! Any table: rows of cells, or JSON objects that no known shape fits.

mod choose;
mod columns;
mod header;
mod joined;
mod names;
mod python;
mod reader;

pub use header::{Header, TITLE_ROWS, is_header};
pub use joined::Joined;
pub use names::names_the_text;
pub use reader::Table;
