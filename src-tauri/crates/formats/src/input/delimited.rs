//! CSV and its relatives. `csv_core` splits the cells; this module decides where a row ends, so
//! that one stray quote costs one line and not the rows after it.

use std::{cmp::Reverse, collections::VecDeque, io::BufRead, ops::ControlFlow};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use super::{
    record::{Content, Record, Sink},
    text::{Lines, line_end},
};
use crate::{
    error::Problem,
    table::{TITLE_ROWS, is_header},
};

const SEPARATORS: [u8; 4] = [b'\t', b',', b';', b'|'];
/// A quote still open after this many lines, or bytes, was never meant to open a cell.
const MOST_ROW_LINES: usize = 2_000;
const MOST_QUOTED_BYTES: usize = 1 << 20;
/// Rows are cut before they are split, so the splitter gets a byte that UTF-8 never holds.
const NO_TERMINATOR: u8 = 0xff;
const SAMPLE_ROWS: usize = 200;
/// A separator's fit is the share of the rows that have the usual number of cells. A row with more
/// counts as part of one, since its text may hold the separator, and a header adds to it.
const LONGER_ROW_FIT: f64 = 0.5;
const HEADER_FIT: f64 = 0.4;
const LEAST_FIT: f64 = 0.6;
/// Among near ties more cells win: a date or a number may hold one comma in every row.
const FIT_PER_CELL: f64 = 0.02;
const MOST_COUNTED_CELLS: usize = 6;
/// The header of a file with one column is among this many lines.
const LONE_HEADER_LINES: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub separator: u8,
    pub line_end: u8,
    /// Quotes inside a cell are written `\"`, as R and many databases do.
    escapes_quotes: bool,
    /// The usual number of cells in a row.
    width: usize,
}

impl Dialect {
    pub fn new(separator: u8, head: &str) -> Self {
        // A text may simply end in a backslash, so only a quote inside a cell counts.
        let cell_ends = [char::from(separator), '"', '\r', '\n'];
        let escaped =
            head.split("\\\"").skip(1).filter(|rest| !rest.starts_with(cell_ends)).count();
        let doubled = head.split(char::from(separator)).filter(|cell| cell.trim() != "\"\"");
        let escapes_quotes = escaped > doubled.filter(|cell| cell.contains("\"\"")).count();
        let dialect = Self { separator, line_end: line_end(head), escapes_quotes, width: 0 };
        Self { width: dialect.usual_width(head).0, ..dialect }
    }

    pub fn name(self) -> &'static str {
        match self.separator {
            b',' => "CSV with commas",
            b';' => "CSV with semicolons",
            b'\t' => "Tab-separated",
            _ => "Bar-separated",
        }
    }

    /// The header's number of cells, or else the commonest above one, and how well the rows fit it.
    fn usual_width(self, head: &str) -> (usize, f64) {
        let mut widths = Vec::new();
        let mut has_header = false;
        let _ = read(&mut head.as_bytes(), self, &mut |record, _| {
            let cells = if let Content::Cells(cells) = record.content { cells } else { Vec::new() };
            // Title lines above a header are not held against the table.
            if !has_header && cells.len() > 1 && widths.len() < TITLE_ROWS && is_header(&cells) {
                widths.clear();
                has_header = true;
            }
            widths.push(cells.len());
            if widths.len() < SAMPLE_ROWS {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        let looked_at = if has_header { 1 } else { SAMPLE_ROWS };
        let candidates = widths.iter().copied().filter(|&width| width > 1).take(looked_at);
        let counted = candidates
            .map(|width| (widths.iter().filter(|&&other| other == width).count(), Reverse(width)));
        let Some((equal, Reverse(width))) = counted.max() else { return (1, 0.0) };
        let longer = widths.iter().filter(|&&other| other > width).count();
        let fit = (equal as f64 + LONGER_ROW_FIT * longer as f64) / widths.len() as f64;
        (width, if has_header { fit + HEADER_FIT } else { fit })
    }

    fn splitter(self, quoting: bool) -> Reader {
        ReaderBuilder::new()
            .delimiter(self.separator)
            .terminator(Terminator::Any(NO_TERMINATOR))
            .escape(self.escapes_quotes.then_some(b'\\'))
            .quoting(quoting)
            .build()
    }

    /// Follows the quotes of one line, which starts inside a quoted cell if `is_open`.
    fn scan(self, line: &str, mut is_open: bool) -> Quotes {
        if !is_open && !line.contains('"') {
            return Quotes::Closed;
        }
        let mut bytes = line.bytes().peekable();
        let mut at_cell_start = !is_open;
        while let Some(byte) = bytes.next() {
            match byte {
                b'\\' if is_open && self.escapes_quotes => drop(bytes.next()),
                b'"' if is_open && bytes.next_if_eq(&b'"').is_none() => {
                    while bytes.next_if_eq(&b' ').is_some() {}
                    if bytes
                        .peek()
                        .is_some_and(|next| ![self.separator, b'\n', b'\r'].contains(next))
                    {
                        return Quotes::Stray;
                    }
                    is_open = false;
                }
                b'"' if at_cell_start => is_open = true,
                _ => {}
            }
            at_cell_start = !is_open && byte == self.separator;
        }
        if is_open { Quotes::Open } else { Quotes::Closed }
    }

    /// Tabs and bars are rare in a post, so a line with a row's worth of them is a row.
    fn is_whole_row(self, line: &str) -> bool {
        matches!(self.separator, b'\t' | b'|')
            && self.width > 2
            && line.bytes().filter(|&byte| byte == self.separator).count() + 1 == self.width
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Quotes {
    Closed,
    Open,
    Stray,
}

/// The separator that gives the most rows the same number of cells.
pub fn find_separator(head: &str) -> Option<u8> {
    let mut best = None;
    for separator in SEPARATORS {
        let (width, fit) = Dialect::new(separator, head).usual_width(head);
        let score = fit + FIT_PER_CELL * width.min(MOST_COUNTED_CELLS) as f64;
        if fit >= LEAST_FIT && best.is_none_or(|(best_score, _)| score > best_score) {
            best = Some((score, separator));
        }
    }
    match best {
        Some((_, separator)) => Some(separator),
        None => has_lone_header(head).then_some(b','),
    }
}

fn has_lone_header(head: &str) -> bool {
    let lines = head.lines().filter(|line| !line.trim().is_empty());
    lines.take(LONE_HEADER_LINES).any(|line| is_header(&[line.to_owned()]))
}

pub fn read(text: &mut dyn BufRead, dialect: Dialect, sink: &mut Sink) -> Result<(), Problem> {
    let mut lines = Lines::new(text, dialect.line_end);
    let mut quoted = dialect.splitter(true);
    let mut literal = dialect.splitter(false);
    let mut ahead = VecDeque::new();
    while let Some((line, mut row)) =
        ahead.pop_front().map_or_else(|| lines.next(), |next| Ok(Some(next)))?
    {
        let first = dialect.scan(&row, false);
        let mut quotes = first;
        let mut taken = 0;
        let mut bytes = 0;
        while quotes == Quotes::Open && taken < MOST_ROW_LINES && bytes < MOST_QUOTED_BYTES {
            if taken == ahead.len() {
                let Some(next) = lines.next()? else { break };
                ahead.push_back(next);
            }
            let next: &String = &ahead[taken].1;
            if dialect.is_whole_row(&row) && dialect.is_whole_row(next) {
                break;
            }
            quotes = dialect.scan(next, true);
            taken += 1;
            bytes += next.len();
        }
        let content = if quotes == Quotes::Closed {
            row.extend(ahead.drain(..taken).map(|(_, line)| line));
            Content::Cells(split(&mut quoted, &row))
        } else {
            match split(&mut literal, &row) {
                cells if first == Quotes::Stray && cells.len() != dialect.width => {
                    Content::Cells(split(&mut quoted, &row))
                }
                cells if first == Quotes::Stray || dialect.is_whole_row(&row) => {
                    Content::Cells(cells)
                }
                _ => Content::Broken("A quoted text starts here and is never closed".into()),
            }
        };
        let is_empty =
            matches!(&content, Content::Cells(cells) if cells.iter().all(|cell| is_blank(cell)));
        if !is_empty && sink(Record { line, content }, row.len()).is_break() {
            return Ok(());
        }
    }
    lines.finish(sink);
    Ok(())
}

fn is_blank(cell: &str) -> bool {
    cell.chars().all(|c| c.is_whitespace() || c == '\u{1a}')
}

fn split(splitter: &mut Reader, row: &str) -> Vec<String> {
    let mut input = row.trim_end_matches(['\n', '\r']).as_bytes();
    let mut cells = Vec::new();
    let mut cell = vec![0; input.len() + 1];
    let mut length = 0;
    splitter.reset();
    loop {
        let (result, read, written) = splitter.read_field(input, &mut cell[length..]);
        input = &input[read..];
        length += written;
        match result {
            ReadFieldResult::Field { .. } => {
                cells.push(
                    String::from_utf8_lossy(&cell[..std::mem::take(&mut length)]).into_owned(),
                );
            }
            ReadFieldResult::End => return cells,
            ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
        }
    }
}
