//! Writers of results. In each of them, what users wrote stays text.

mod chart;
mod escape;
mod gexf;
mod report;
mod table;

pub use chart::{Chart, Series};
pub use gexf::{Edge, Node, write_gexf};
pub use report::{Block, write_report};
pub use table::{Cell, TableFormat, TableWriter};
