//! The JSON of known networks and tools. Any other JSON is read as a table.

mod companions;
mod known;
mod lookup;
mod open_networks;
mod scrapers;
mod shape;
mod twitter;
mod web;

pub use companions::{Companions, belongs_in_import};
pub use known::{outline, read_posts, shape_of_file};
pub use lookup::Lookup;
pub use shape::Shape;
