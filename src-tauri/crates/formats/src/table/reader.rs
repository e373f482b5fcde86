//! Reads a post from each row of a table.

use std::borrow::Cow;

use serde_json::Value;

use super::{
    choose::Choice,
    header::Header,
    names::{self, names_the_text},
    python::byte_string,
};
use crate::{
    draft::{Draft, Found, filled, unescaped, without_retweet_prefix},
    error::{Problem, quoted},
    ids,
    input::{Content, Record},
    options::{Columns, Field},
};

/// A smaller number in the column of ids says nothing about a link.
const LEAST_COMPARED_ID: f64 = 1e8;
/// How far rounding moves an id, as a share of it: when written as `7.03E+17`, and in full.
const FLOAT_TOLERANCE: f64 = 1e-2;
const DIGITS_TOLERANCE: f64 = 1e-13;

pub struct Table {
    pub header: Header,
    choice: Choice,
    separator: Option<char>,
}

impl Table {
    /// Picks the columns from their names and from the values in `sample`, except those `chosen`.
    pub fn new(
        header: Header,
        sample: &[Record],
        chosen: &Columns,
        separator: Option<char>,
    ) -> Result<Self, Problem> {
        let rows: Vec<_> = sample.iter().filter(|record| header.is_data(record)).collect();
        if rows.is_empty() {
            return Err(Problem::NoPosts(format!("only the header {}", quoted(&header.names))));
        }
        Ok(Self { choice: Choice::new(&header, &rows, chosen)?, header, separator })
    }

    pub fn columns(&self) -> Columns {
        use Field::{Author, Id, Language, Retweet, Text, Time};
        let mut columns = Vec::new();
        for field in [Text, Time, Author, Id, Retweet, Language] {
            let name = self.choice.column(field).map(|column| self.header.names[column].clone());
            columns.push((field, name));
        }
        columns
    }

    /// How sure it is that this holds posts, to choose among a workbook's sheets.
    pub fn strength(&self) -> u8 {
        2 * u8::from(self.choice.is_text_named)
            + u8::from(self.choice.time.or(self.choice.id).is_some())
    }

    /// Whether this is rather sentences that happen to hold the separator.
    pub fn is_prose(&self) -> bool {
        let Choice { is_spaced, is_text_named, time, id, has_data_columns, .. } = self.choice;
        (is_spaced && !is_text_named && time.or(id).is_none())
            || !(self.header.is_in_file || has_data_columns)
    }

    pub fn read(&self, row: &Content) -> Found {
        let choice = &self.choice;
        let marked = self.cell(row, choice.retweet).map(|mark| names::means_retweet(&mark));
        let mut draft = Draft {
            is_tweet: choice.has_tweet_ids,
            time: self.time(row),
            author: self.cell(row, choice.author),
            text: self.text(row)?,
            is_retweet: marked.or(choice.marks_every_retweet.then_some(false)),
            is_cut: self
                .cell(row, choice.cut)
                .is_some_and(|mark| mark.eq_ignore_ascii_case("true")),
            lang: self.cell(row, choice.language),
            ..Draft::default()
        };
        for text in choice
            .fuller_texts
            .iter()
            .filter_map(|&column| self.cell(row, Some(column)))
            .map(|text| unescaped(&text))
        {
            let current = without_retweet_prefix(&draft.text);
            if text.len() > current.unwrap_or(&draft.text).len() {
                let is_retweet = draft.is_retweet.or(current.map(|_| true));
                draft = Draft { text, is_retweet, is_cut: false, ..draft };
            }
        }
        self.identify(&mut draft, self.cell(row, choice.id), self.cell(row, choice.link));
        Ok(draft)
    }

    fn cell(&self, row: &Content, column: Option<usize>) -> Option<String> {
        filled(self.header.cell(row, column?))
    }

    /// The date, the time of day and the zone may each have a column.
    fn time(&self, row: &Content) -> Option<String> {
        let mut time = self.cell(row, self.choice.time)?;
        if let Some(clock) = self.cell(row, self.choice.clock) {
            time = format!("{time} {clock}");
        }
        if let Some(zone) = self.cell(row, self.choice.zone)
            && time.contains(':')
        {
            time = format!("{time} {zone}");
        }
        Some(time)
    }

    fn text(&self, row: &Content) -> Result<String, String> {
        let column = self.choice.text;
        let width = self.header.names.len();
        let text = match (row, self.separator) {
            (Content::Cells(cells), Some(separator)) if cells.len() != width => {
                let used = cells
                    .iter()
                    .rposition(|cell| !cell.trim().is_empty())
                    .map_or(0, |last| last + 1);
                if used > width && column + 1 == width {
                    // An unquoted text in the last column may hold the separator.
                    Cow::Owned(cells[column..].join(&separator.to_string()))
                } else if used > width || cells.len() <= self.choice.last_needed_column() {
                    return Err(format!("Has {} columns; expected {width}", cells.len()));
                } else {
                    self.header.cell(row, column)
                }
            }
            // Records may name their text in a way that the sample never did.
            (Content::Json(Value::Object(object)), _)
                if self.choice.is_text_named && self.header.cell(row, column).is_empty() =>
            {
                let unseen = object
                    .iter()
                    .filter(|(key, _)| names_the_text(key) && !self.header.names.contains(key));
                unseen.filter_map(|(_, text)| text.as_str()).next().unwrap_or_default().into()
            }
            _ => self.header.cell(row, column),
        };
        let text =
            byte_string(&text).filter(|_| self.choice.has_byte_strings).map_or(text, Cow::Owned);
        let text = unescaped(&text);
        Ok(if self.choice.escapes_line_breaks { text.replace("\\n", "\n") } else { text })
    }

    fn identify(&self, draft: &mut Draft, id: Option<String>, link: Option<String>) {
        let id = id.as_deref().map(ids::unwrapped).filter(|id| !id.is_empty());
        let as_float = id.and_then(ids::as_float);
        let is_rounded = as_float.is_some()
            || id.is_some_and(|id| {
                self.choice.has_shared_ids || (self.choice.has_rounded_ids && ids::is_number(id))
            });
        let (link_author, link_id) = link.as_deref().and_then(ids::in_link).unzip();
        let link_id =
            link_id.filter(|linked| id.is_none_or(|id| self.may_be_same_post(id, linked)));
        draft.has_repaired_id =
            link_id.zip(id).is_some_and(|(linked, id)| linked != id && !ids::may_be_row_number(id));
        draft.is_id_rounded = is_rounded && link_id.is_none();
        draft.is_tweet |= link_id.is_some();
        draft.id = link_id.or(id).map(str::to_owned);
        if self.choice.takes_author_from_link && link_id.is_some() {
            draft.author = link_author.flatten().map(str::to_owned);
        }
    }

    /// A link with a far-off id leads to some other post, such as the one retweeted.
    fn may_be_same_post(&self, id: &str, linked: &str) -> bool {
        let (number, tolerance) = match ids::as_float(id) {
            Some(number) => (Some(number), FLOAT_TOLERANCE),
            None if self.choice.has_shared_ids => return true,
            None => (id.parse().ok(), DIGITS_TOLERANCE),
        };
        match number.zip(linked.parse::<f64>().ok()) {
            Some((id, linked)) if id >= LEAST_COMPARED_ID => {
                (id - linked).abs() <= linked * tolerance
            }
            _ => true,
        }
    }
}
