//! Building knowledge packs, and keeping those that collections use.

mod building;
mod facts;
mod stored;
mod tables;
mod wiki;

pub use building::{PackSources, build_pack, build_stored_pack};
pub use facts::{PhraseFacts, phrase_facts};
pub use stored::{StoredPack, add_pack, language_of, packs, read_pack, read_stored_pack, set_pack};
