//! Writers of results. In each of them, what users wrote stays text.

mod chart;
mod gexf;
mod report;
mod table;

pub use chart::{Chart, Series};
pub use gexf::{Edge, Node, write_gexf};
pub use report::{Block, write_report};
pub use table::{Cell, TableFormat, TableWriter};

/// Text for XML or HTML, in an element or an attribute. XML cannot hold control characters at all.
fn escaped(text: &str) -> String {
    let is_forbidden =
        |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_double_quoted_attribute(&text.replace(is_forbidden, " ")).into_owned()
}
