//! The groups of options that several commands share.

mod method;
mod read;
mod view;

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
pub use method::MethodOptions;
pub use read::FileOptions;
use twiner_app::{Collection, Library, Result};
pub use view::{ENTITY_TYPES, OrderOptions, ViewOptions};

use crate::OpenLibrary;

#[derive(Args)]
pub struct CollectionOption {
    /// The collection's name
    #[arg(long, short, value_name = "NAME")]
    pub collection: String,
}

impl CollectionOption {
    pub fn open(&self, library: OpenLibrary) -> Result<(Library, Collection)> {
        let library = library()?;
        let collection = library.collection_named(&self.collection)?;
        Ok((library, collection))
    }
}

/// Parses one of the named values, in any letter case if the option allows it.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    values: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|(name, _)| name)).map(|given| {
        values.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given)).expect("a listed name").1
    })
}
