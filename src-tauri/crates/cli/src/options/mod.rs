//! The groups of options that several commands share.

mod method;
mod read;
mod view;

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
pub use method::{MethodOptions, SOURCES};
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

#[derive(Args)]
pub struct SampleOption {
    #[command(flatten)]
    pub collection: CollectionOption,
    /// The sample's name [default: the only one that fits]
    #[arg(long, short, value_name = "NAME")]
    pub sample: Option<String>,
}

impl SampleOption {
    /// The library and the sample's id.
    pub fn open(&self, library: OpenLibrary, annotator: Option<&str>) -> Result<(Library, u32)> {
        let (library, collection) = self.collection.open(library)?;
        let sample = library.find_sample(collection.id, self.sample.as_deref(), annotator)?;
        Ok((library, sample))
    }

    /// The library, the collection's id, and the sample's if one is named.
    pub fn open_all(&self, library: OpenLibrary) -> Result<(Library, u32, Option<u32>)> {
        let (library, collection) = self.collection.open(library)?;
        let sample = self
            .sample
            .as_deref()
            .map(|name| library.find_sample(collection.id, Some(name), None))
            .transpose()?;
        Ok((library, collection.id, sample))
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
