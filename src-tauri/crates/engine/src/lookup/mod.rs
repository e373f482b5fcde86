//! The `lookup` method: Bandyopadhyay et al., LWA 2014. `docs/lookup.md` describes it.
//! A post's result never depends on the other posts of its batch.

mod candidates;
mod decision;
mod normalise;
pub mod pos;
mod recogniser;
mod retrieval;
mod run;
mod settings;
mod spelling;
mod vote;

pub use decision::{Decision, Evidence};
pub use normalise::{Abbreviations, Normalised};
pub use recogniser::Lookup;
pub use retrieval::{PAGE_DOCUMENTS, Sentences, useful};
pub use settings::{Settings, SourceKind};
pub use spelling::nearest_title;
