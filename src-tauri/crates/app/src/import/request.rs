//! What to import, and what the collection remembers of earlier imports.

use std::{collections::BTreeMap, path::PathBuf};

use serde::Deserialize;
use twiner_formats::ReadOptions;

use crate::{collection::Collection, error::Result, library::Library, names::checked_zone};

/// Options for reading files, by the shape of a file.
pub type OptionsByShape = BTreeMap<String, ReadOptions>;

/// Files, the collection that they go into, and how to read them.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ImportRequest {
    pub paths: Vec<PathBuf>,
    /// Created if it is new.
    pub collection: String,
    /// The zone of the collection's days. `None` keeps it, or gives a new collection UTC.
    pub timezone: Option<String>,
    /// For every file.
    pub options: ReadOptions,
    /// For the files of one shape, in place of what the collection remembers.
    pub options_by_shape: BTreeMap<String, ReadOptions>,
}

impl ImportRequest {
    /// The zone that the collection's days will have.
    pub(super) fn zone(&self, library: &Library) -> Result<String> {
        match &self.timezone {
            Some(zone) => checked_zone(zone),
            None => present_zone(library, &self.collection),
        }
    }

    /// The options that the collection remembers, with this request's over them.
    pub(super) fn all_options_by_shape(&self, library: &Library) -> Result<OptionsByShape> {
        let mut options = OptionsByShape::new();
        if let Some(collection) = Collection::find(library, &self.collection)? {
            options = serde_json::from_str(&collection.record()?.read_options)?;
        }
        options.extend(self.options_by_shape.clone());
        Ok(options)
    }
}

/// The zone of the collection with this name, or UTC for a new one.
pub fn present_zone(library: &Library, name: &str) -> Result<String> {
    match Collection::find(library, name)? {
        Some(collection) => Ok(collection.record()?.timezone),
        None => Ok("UTC".into()),
    }
}
