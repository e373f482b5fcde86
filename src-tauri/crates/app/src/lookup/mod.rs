//! The look-up method's sources of sentences and settings, and the sentences behind its decisions.

mod adding;
mod explaining;
mod http;
mod index;
mod mediawiki;
mod online;
mod public;
mod searxng;
mod settings;
mod sources;

pub use adding::{SentenceReceipt, add_sentences, remove_sentences};
pub use explaining::{ShownDecision, ShownSentence, explain};
pub(crate) use index::has_index;
pub use online::forget_answers;
pub use settings::{ABBREVIATIONS, Service, service, set_abbreviation, set_service};
pub use sources::{LookupSetup, recogniser, setup};
