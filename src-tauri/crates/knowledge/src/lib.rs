//! The knowledge pack: what the language and Wikipedia say about words and phrases.
//!
//! `docs/knowledge.md` describes the file.

mod builder;
mod counts;
mod key;
mod known;
mod known_builder;
mod pack;
mod sorted;
mod table;
mod wiki;

pub use builder::PackBuilder;
pub use key::Key;
pub use known::Known;
pub use known_builder::{KnownBuilder, KnownEntity};
pub use pack::{Article, Origin, Pack, PackError, WordStats};
pub use wiki::WikiCounter;
