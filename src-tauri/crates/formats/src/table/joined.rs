//! Files joined end to end, whose headers may put the columns in another order.

use super::{Header, is_header};
use crate::input::{Content, Record};

/// For each of the first header's columns, its place under the latest header; and that one's width.
#[derive(Default)]
pub struct Joined(Option<(Vec<Option<usize>>, usize)>);

impl Joined {
    /// Puts a row's cells in the first header's order. A later header comes out as the first one.
    pub fn align(&mut self, header: &Header, record: &mut Record) {
        let Content::Cells(cells) = &mut record.content else { return };
        let is_name = |cell: &str, name: &str| {
            cell.trim_start_matches('\u{feff}').trim().eq_ignore_ascii_case(name)
        };
        let place = |name: &String| cells.iter().position(|cell| is_name(cell, name));
        let may_be_header = header.is_in_file && cells.iter().all(|cell| cell.len() < 60);
        if may_be_header && header.names.iter().filter_map(place).count() > 1 && is_header(cells) {
            let places: Vec<_> = header.names.iter().map(place).collect();
            let is_as_before =
                places.iter().enumerate().all(|(at, place)| place.is_none_or(|place| place == at))
                    && cells.len() == places.len();
            // The first header itself may lack a name, for row numbers.
            self.0 =
                (!is_as_before && header.is_below(record.line)).then_some((places, cells.len()));
            cells.clone_from(&header.names);
        } else if let Some((places, width)) = &self.0 {
            let cell = |place: &Option<usize>| place.map_or(String::new(), |at| cells[at].clone());
            record.content = if cells.len() == *width {
                Content::Cells(places.iter().map(cell).collect())
            } else {
                Content::Broken(format!("Has {} columns; expected {width}", cells.len()))
            };
        }
    }
}
