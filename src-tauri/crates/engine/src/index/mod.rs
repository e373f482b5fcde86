//! A collection's analysed posts in memory: one immutable part for each batch, and the spellings
//! that they share.

mod batch;
mod collection;
mod table;
mod vocabulary;
mod voices;
mod votes;

pub use batch::{IndexedBatch, IndexedMention, IndexedPost, SpellingUses};
pub use collection::{Index, IndexBuilder};
pub use table::{language_code, mention_table, post_facts};
pub use vocabulary::{FormId, Kind, SpellingId, Vocabulary, bare, form_key};
pub use votes::TypeVotes;
