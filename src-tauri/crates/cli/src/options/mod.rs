//! The groups of options that several commands share.

mod choice;
mod collection;
mod method;
mod query;
mod read;

pub use choice::one_of;
pub use collection::{CollectionOption, SampleOption};
pub use method::{MethodOptions, SOURCES, analyze};
pub use query::{ENTITY_TYPES, FilterOptions, OrderOptions};
pub use read::FileOptions;
