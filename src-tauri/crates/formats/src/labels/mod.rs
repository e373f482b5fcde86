//! Labelled posts in the formats of labelling tools. `docs/labelling.md` lists them.

mod any_format;
mod brat;
mod conll;
mod file;
mod json;
mod msm;
mod offsets;
mod types;

pub use any_format::{read_labels, write_labels};
pub use file::{Document, LabelFile, LabelFormat, SampleHeader};
pub use types::usual_mapping;
