//! Which entity each mention is: the automatic merges, then the user's corrections.

mod added;
mod aliases;
mod assignment;
mod correction;
mod forms;
mod groups;
mod merging;
mod people;
mod recording;
mod replay;
mod resolved;

pub use added::AddedUses;
pub use correction::{Correction, CorrectionError, RecordedCorrection};
pub use groups::{EntityId, Groups};
pub use recording::record;
pub use resolved::{Entities, EntitySet};
