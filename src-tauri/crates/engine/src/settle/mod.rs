//! Settles which phrases are names, on all their uses in a collection. `docs/names.md` describes it.
//!
//! Each batch gives [`Candidates`]: the uses that may be names, and evidence that adds up over
//! batches. The [`Judge`] then gives each spelling a [`Verdict`], which says which of its uses count.

mod alone;
mod candidates;
mod input;
mod inputs;
mod judge;
mod lexicon;
mod network;
mod overlaps;
mod post;
mod proposals;
mod search;
mod sieve;
mod signs;
mod spans;
mod witness;

pub use candidates::{Candidate, Candidates};
pub use input::{Input, Lean};
pub use inputs::{Inputs, Manner};
pub use judge::{Judge, Verdict};
pub use overlaps::keep_longest;
pub use post::Reading;
pub use witness::{Setting, Witness};
