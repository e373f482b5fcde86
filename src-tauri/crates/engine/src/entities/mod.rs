//! Which entity each mention is: the automatic merges, then the user's corrections.

mod accounts;
mod added;
mod assignment;
mod correction;
mod duplicates;
mod forms;
mod groups;
mod recording;
mod replay;
mod resolved;
mod sample;

pub use added::AddedUses;
pub use correction::{Correction, CorrectionError, RecordedCorrection};
pub use duplicates::Duplicate;
pub use groups::{EntityId, Groups};
pub use recording::record;
pub use resolved::{Entities, EntitySet};
