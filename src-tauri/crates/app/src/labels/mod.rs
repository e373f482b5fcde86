//! Ground truth: samples, labelling, exchanging labels and agreeing on them.
//!
//! A *sample* is a fixed list of posts, each known by its *position*. An *annotator* is a person,
//! or another system, with labels in one sample.

mod agreement;
pub(crate) mod annotators;
mod drawing;
mod editing;
mod exporting;
mod importing;
mod marks;
mod placing;
pub(crate) mod samples;
mod screen;
mod types;

pub use agreement::{Agreement, agreement, settle};
pub use drawing::{Draw, GUIDELINES, draw};
pub use editing::{LabelAction, label};
pub use exporting::{LabelExport, Split, export, export_to};
pub use importing::{LabelImport, LabelReceipt, import};
pub use marks::{Mark, MarkedPost};
pub use samples::{
    SampleSummary, collection_of, delete_sample, edit_sample, find_sample, sample_text, samples,
};
pub use screen::{LabelScreen, label_matches, labelled_post, screen};
pub use twiner_engine::evaluation::Verdict;
pub use types::{label_types, save_label_type};
