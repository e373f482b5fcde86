//! The methods that find entities, the random walk and the rankings. No SQL and no network.

pub mod entities;
pub mod evaluation;
pub mod graph;
pub mod hybrid;
mod lists;
pub mod lookup;
mod method;
mod monitor;
pub mod ranking;
pub mod twiner;
pub mod walk;
pub mod words;

pub use method::{Findings, Method, MethodError, Models, PART_POSTS};
pub use monitor::{Cancelled, Monitor, Unwatched};
