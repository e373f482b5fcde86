//! Long work in the background, with progress and cancelling. Jobs take turns, since each one
//! uses every core.

mod job;
mod kinds;
mod outcome;
mod queue;

pub use job::{JobId, JobStatus};
pub use outcome::JobOutcome;
pub use queue::Jobs;
