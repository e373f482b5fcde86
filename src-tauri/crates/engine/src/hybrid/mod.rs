//! The `hybrid` method: a small trained tagger that reads the knowledge pack, and then lets the
//! batch vote. `docs/model.md` describes it.

mod adaptation;
pub mod features;
mod layers;
mod learning;
mod memory;
mod network;
mod reader;
mod recogniser;
mod tagger;
mod tags;
mod unmarked;
mod vote;
mod weights;

pub use adaptation::Adaptation;
pub use learning::learn;
pub use recogniser::{Hybrid, Lesson};
pub use tagger::{Tagger, trained_with};
