//! CSV and its relatives. `csv_core` splits the cells; this module decides where a row ends, so
//! that one stray quote costs one line and not the rows after it.

use std::{cmp::Reverse, collections::VecDeque, io::BufRead, ops::ControlFlow};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use super::{
    Content, Record, Sink,
    text::{Lines, line_end},
};
use crate::{
    Problem,
    table::{TITLE_ROWS, is_header},
};

const SEPARATORS: [u8; 4] = [b'\t', b',', b';', b'|'];
/// A quote still open after this many lines, or bytes, was never meant to open a cell.
const MOST_ROW_LINES: usize = 2_000;
const MOST_QUOTED_BYTES: usize = 1 << 20;
/// Rows are cut before they are split, so the splitter gets a byte that UTF-8 never holds.
const NO_TERMINATOR: u8 = 0xff;
const SAMPLE_ROWS: usize = 200;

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
        let is_inside = |rest: &&str| !rest.starts_with([char::from(separator), '"', '\r', '\n']);
        let escaped = head.split("\\\"").skip(1).filter(is_inside).count();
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
        let (mut widths, mut has_header) = (Vec::new(), false);
        let _ = read(&mut head.as_bytes(), self, &mut |record, _| {
            let cells = if let Content::Cells(cells) = record.content { cells } else { Vec::new() };
            // Title lines above a header are not held against the table.
            if !has_header && cells.len() > 1 && widths.len() < TITLE_ROWS && is_header(&cells) {
                (widths, has_header) = (Vec::new(), true);
            }
            widths.push(cells.len());
            if widths.len() < SAMPLE_ROWS {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        let count =
            |test: &dyn Fn(usize) -> bool| widths.iter().filter(|&&width| test(width)).count();
        let candidates = widths.iter().copied().filter(|&width| width > 1).take(if has_header {
            1
        } else {
            SAMPLE_ROWS
        });
        let Some(width) =
            candidates.max_by_key(|&width| (count(&|other| other == width), Reverse(width)))
        else {
            return (1, 0.0);
        };
        let fitting =
            count(&|other| other == width) as f64 + 0.5 * count(&|other| other > width) as f64;
        (width, fitting / widths.len() as f64 + if has_header { 0.4 } else { 0.0 })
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
        let (mut bytes, mut at_cell_start) = (line.bytes().peekable(), !is_open);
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
    let fit = |separator| {
        let (width, share) = Dialect::new(separator, head).usual_width(head);
        // Among near ties more cells win: a date or a number may hold one comma in every row.
        (share >= 0.6).then(|| (share + 0.02 * width.min(6) as f64, separator))
    };
    let best = SEPARATORS.into_iter().rev().filter_map(fit).max_by(|a, b| a.0.total_cmp(&b.0));
    let has_one_column = || {
        head.lines()
            .filter(|line| !line.trim().is_empty())
            .take(3)
            .any(|line| is_header(&[line.to_owned()]))
    };
    best.map(|(_, separator)| separator).or_else(|| has_one_column().then_some(b','))
}

pub fn read(text: &mut dyn BufRead, dialect: Dialect, sink: &mut Sink) -> Result<(), Problem> {
    let mut lines = Lines::new(text, dialect.line_end);
    let (mut quoted, mut literal) = (dialect.splitter(true), dialect.splitter(false));
    let mut ahead = VecDeque::new();
    while let Some((line, mut row)) =
        ahead.pop_front().map_or_else(|| lines.next(), |next| Ok(Some(next)))?
    {
        let first = dialect.scan(&row, false);
        let (mut quotes, mut taken, mut bytes) = (first, 0, 0);
        while quotes == Quotes::Open && taken < MOST_ROW_LINES && bytes < MOST_QUOTED_BYTES {
            if taken == ahead.len() {
                let Some(next) = lines.next()? else { break };
                ahead.push_back(next);
            }
            let next: &String = &ahead[taken].1;
            if dialect.is_whole_row(&row) && dialect.is_whole_row(next) {
                break;
            }
            (quotes, taken, bytes) = (dialect.scan(next, true), taken + 1, bytes + next.len());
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
        let is_blank = |cell: &String| {
            cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{1a}').is_empty()
        };
        let is_empty = matches!(&content, Content::Cells(cells) if cells.iter().all(is_blank));
        if !is_empty && sink(Record { line, content }, row.len()).is_break() {
            return Ok(());
        }
    }
    lines.finish(sink);
    Ok(())
}

fn split(splitter: &mut Reader, row: &str) -> Vec<String> {
    let mut input = row.trim_end_matches(['\n', '\r']).as_bytes();
    let (mut cells, mut cell, mut length) = (Vec::new(), vec![0; input.len() + 1], 0);
    splitter.reset();
    loop {
        let (result, read, written) = splitter.read_field(input, &mut cell[length..]);
        (input, length) = (&input[read..], length + written);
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
