//! Which collection, and which of its samples.

use clap::Args;
use twiner_app::{Collection, SampleId, labels::find_sample};

use crate::result::{OpenLibrary, Result};

#[derive(Args)]
pub struct CollectionOption {
    /// The collection's name
    #[arg(long, short, value_name = "NAME")]
    pub collection: String,
}

impl CollectionOption {
    pub fn open(&self, library: OpenLibrary) -> Result<Collection> {
        Ok(Collection::named(&library()?, &self.collection)?)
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
    /// The sample that is named, or else the only one that fits.
    pub fn open(
        &self,
        library: OpenLibrary,
        annotator: Option<&str>,
    ) -> Result<(Collection, SampleId)> {
        let collection = self.collection.open(library)?;
        let sample = find_sample(&collection, self.sample.as_deref(), annotator)?;
        Ok((collection, sample))
    }

    /// The sample only if one is named.
    pub fn open_all(&self, library: OpenLibrary) -> Result<(Collection, Option<SampleId>)> {
        if self.sample.is_none() {
            return Ok((self.collection.open(library)?, None));
        }
        let (collection, sample) = self.open(library, None)?;
        Ok((collection, Some(sample)))
    }
}
