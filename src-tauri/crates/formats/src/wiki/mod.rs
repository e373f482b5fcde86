//! MediaWiki's XML dumps, and the markup of their pages.

mod dump;
mod markup;
mod site;

pub use dump::{each_page, is_dump};
pub use markup::Markup;
pub use site::{RawPage, Site};
