//! Any table: rows of cells, or JSON objects that no known shape fits.

mod choose;
mod columns;
mod header;
mod joined;
mod names;

use std::borrow::Cow;

use bstr::ByteVec;
use choose::Choice;
pub use header::{Header, TITLE_ROWS, is_header};
pub use joined::Joined;
pub use names::names_the_text;
use serde_json::Value;

use crate::{
    Columns, Field, Problem,
    draft::{Draft, Found, filled, unescaped, without_retweet_prefix},
    error::quoted,
    ids,
    input::{Content, Record},
};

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
        let name = |field| {
            (field, self.choice.column(field).map(|column| self.header.names[column].clone()))
        };
        [Text, Time, Author, Id, Retweet, Language].map(name).into()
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
        let cell = |column: Option<usize>| filled(self.header.cell(row, column?));
        let time = match (cell(choice.time), cell(choice.clock)) {
            (Some(date), Some(clock)) => Some(format!("{date} {clock}")),
            (time, _) => time,
        };
        let time = time.map(|time| {
            cell(choice.zone)
                .filter(|_| time.contains(':'))
                .map_or(time.clone(), |zone| format!("{time} {zone}"))
        });
        let marked = cell(choice.retweet).map(|mark| names::means_retweet(&mark));
        let mut draft = Draft {
            is_tweet: choice.has_tweet_ids,
            time,
            author: cell(choice.author),
            text: self.text(row)?,
            is_retweet: marked.or(choice.marks_every_retweet.then_some(false)),
            is_cut: cell(choice.cut).is_some_and(|mark| mark.eq_ignore_ascii_case("true")),
            lang: cell(choice.language),
            ..Draft::default()
        };
        for text in choice
            .fuller_texts
            .iter()
            .filter_map(|&column| cell(Some(column)))
            .map(|text| unescaped(&text))
        {
            let (current, is_retweet) = (without_retweet_prefix(&draft.text), draft.is_retweet);
            if text.len() > current.unwrap_or(&draft.text).len() {
                let is_retweet = is_retweet.or(current.map(|_| true));
                draft = Draft { text, is_retweet, is_cut: false, ..draft };
            }
        }
        self.identify(&mut draft, cell(choice.id), cell(choice.link));
        Ok(draft)
    }

    fn text(&self, row: &Content) -> Result<String, String> {
        let (column, width) = (self.choice.text, self.header.names.len());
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
        // A link with a far-off id leads to some other post, such as the one retweeted.
        let is_near = |linked: &&str| match (
            as_float.or(id.and_then(|id| id.parse().ok())),
            linked.parse::<f64>(),
        ) {
            (Some(id), Ok(linked))
                if id >= 1e8 && (as_float.is_some() || !self.choice.has_shared_ids) =>
            {
                (id - linked).abs() <= linked * if as_float.is_some() { 1e-2 } else { 1e-13 }
            }
            _ => true,
        };
        let link_id = link_id.filter(is_near);
        draft.has_repaired_id =
            link_id.zip(id).is_some_and(|(linked, id)| linked != id && !ids::may_be_row_number(id));
        draft.is_id_rounded = is_rounded && link_id.is_none();
        draft.is_tweet |= link_id.is_some();
        draft.id = link_id.or(id).map(str::to_owned);
        if self.choice.takes_author_from_link && link_id.is_some() {
            draft.author = link_author.flatten().map(str::to_owned);
        }
    }
}

/// The text in a Python `b'…'`.
fn byte_string(cell: &str) -> Option<String> {
    let inner = ['\'', '"']
        .iter()
        .find_map(|quote| cell.strip_prefix('b')?.strip_prefix(*quote)?.strip_suffix(*quote))?;
    Some(Vec::unescape_bytes(inner.replace("\\'", "'")).into_string_lossy())
}
