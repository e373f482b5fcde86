//! A collection's analysed posts in memory: one immutable part for each batch, and the spellings
//! that they share.

mod batch;
mod collection;
mod settling;
mod table;
mod uncounted;
mod vocabulary;
mod voices;
mod votes;

pub use batch::{IndexedBatch, IndexedMention, IndexedPost, SpellingUses};
pub use collection::{Index, IndexBuilder};
pub use table::{language_code, mention_table, post_facts};
pub use uncounted::Uncounted;
pub use vocabulary::{FormId, Kind, SpellingId, Vocabulary, form_key};
pub use votes::TypeVotes;

pub use crate::words::bare;
