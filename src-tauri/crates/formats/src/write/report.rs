//! One HTML file that needs nothing else, runs nothing and loads nothing.

use std::io::{self, Write};

use super::{chart::Chart, escape::escaped, table::Cell};

/// A part of a report.
pub enum Block {
    Heading(String),
    Paragraph(String),
    Chart(Chart),
    /// Rows under a header, which may be empty.
    Table(Vec<&'static str>, Vec<Vec<Cell>>),
}

const STYLE: &str = "body{font:14px/1.45 system-ui,sans-serif;color:#191c21;max-width:860px;margin:32px auto;padding:0 16px}
h1{font-size:22px}h2{font-size:16px;margin-top:32px}p{color:#474e59}
table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums}
th,td{border-bottom:1px solid #e1e4e8;padding:4px 8px;text-align:left;vertical-align:top;overflow-wrap:anywhere}
th{font-weight:500;color:#5f6672;white-space:nowrap}td:first-child{min-width:2em}.number{text-align:right;white-space:nowrap}";

/// Writes the blocks in order, under a title.
pub fn write_report(mut file: impl Write, title: &str, blocks: &[Block]) -> io::Result<()> {
    writeln!(
        file,
        r#"<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title><style>{STYLE}</style>
<h1>{0}</h1>"#,
        escaped(title)
    )?;
    for block in blocks {
        match block {
            Block::Heading(text) => writeln!(file, "<h2>{}</h2>", escaped(text))?,
            Block::Paragraph(text) => writeln!(file, "<p>{}</p>", escaped(text))?,
            Block::Chart(chart) => write!(file, "{chart}")?,
            Block::Table(header, rows) => write_table(&mut file, header, rows)?,
        }
    }
    writeln!(file, "</html>")
}

fn write_table(file: &mut impl Write, header: &[&str], rows: &[Vec<Cell>]) -> io::Result<()> {
    let mut classes = Vec::new();
    for column in 0..rows.first().map_or(header.len(), Vec::len) {
        let is_number =
            rows.iter().any(|row| matches!(row[column], Cell::Count(_) | Cell::Number(_)));
        classes.push(if is_number { r#" class="number""# } else { "" });
    }
    let names: String = header
        .iter()
        .zip(&classes)
        .map(|(name, class)| format!("<th{class}>{name}</th>"))
        .collect();
    writeln!(file, "<table><tr>{names}</tr>")?;
    for row in rows {
        let cells: String = row
            .iter()
            .zip(&classes)
            .map(|(cell, class)| format!("<td{class}>{}</td>", escaped(&cell.text())))
            .collect();
        writeln!(file, "<tr>{cells}</tr>")?;
    }
    writeln!(file, "</table>")
}
