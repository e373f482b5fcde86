//! Files joined end to end, whose headers may put the columns in another order.

use super::header::{Header, is_header};
use crate::input::{Content, Record};

/// A cell of this many bytes is no column's name.
const TOO_LONG_FOR_A_NAME: usize = 60;

/// For each of the first header's columns, its place under the latest header; and that one's width.
#[derive(Default)]
pub struct Joined(Option<(Vec<Option<usize>>, usize)>);

impl Joined {
    /// Puts a row's cells in the first header's order. A later header comes out as the first one.
    pub fn align(&mut self, header: &Header, record: &mut Record) {
        let Content::Cells(cells) = &mut record.content else { return };
        if let Some(places) = places_in_later_header(header, cells) {
            let is_as_before =
                places.iter().enumerate().all(|(at, place)| place.is_none_or(|place| place == at))
                    && cells.len() == places.len();
            // The first header itself may lack a name, for row numbers.
            self.0 =
                (!is_as_before && header.is_below(record.line)).then_some((places, cells.len()));
            cells.clone_from(&header.names);
        } else if let Some((places, width)) = &self.0 {
            record.content = if cells.len() == *width {
                let moved =
                    places.iter().map(|place| place.map_or(String::new(), |at| cells[at].clone()));
                Content::Cells(moved.collect())
            } else {
                Content::Broken(format!("Has {} columns; expected {width}", cells.len()))
            };
        }
    }
}

/// Where each of `header`'s names is among `cells`, if those are a header too.
fn places_in_later_header(header: &Header, cells: &[String]) -> Option<Vec<Option<usize>>> {
    if !header.is_in_file || cells.iter().any(|cell| cell.len() >= TOO_LONG_FOR_A_NAME) {
        return None;
    }
    let places = header.names.iter().map(|name| {
        cells
            .iter()
            .position(|cell| cell.trim_start_matches('\u{feff}').trim().eq_ignore_ascii_case(name))
    });
    (places.clone().flatten().count() > 1 && is_header(cells)).then(|| places.collect())
}
