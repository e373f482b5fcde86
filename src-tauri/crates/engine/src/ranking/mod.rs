//! Counts, rankings and lists of posts, all through one [`Counter`].

mod central;
mod counter;
mod coverage;
mod index;
mod periods;
mod rising;
mod table;

pub(crate) use counter::Uses;
pub use counter::{Counter, Filter, Languages, Tally};
pub use coverage::Coverage;
pub use index::{AddedName, MentionIndex};
pub use periods::{Calendar, Period, Unit};
pub use rising::{Baseline, Rise};
pub use table::mention_table;
