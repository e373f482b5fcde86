//! The methods that find entities, the random walk and the rankings. No SQL and no network.

pub mod entities;
pub mod evaluation;
pub mod graph;
mod hashtags;
pub mod hybrid;
pub mod index;
mod lists;
pub mod lookup;
mod method;
mod monitor;
mod odds;
pub mod periods;
pub mod ranking;
mod recogniser;
mod resolve;
pub mod sampling;
pub mod settle;
pub mod twiner;
pub mod walk;
pub mod words;

pub use method::Method;
pub use monitor::{Cancelled, Monitor, Unwatched};
pub use recogniser::{Abilities, Findings, PART_POSTS, Recogniser, RecogniserError};
