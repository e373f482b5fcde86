//! Which names are one entity, what it is called, and which entity an ambiguous mention is.
//!
//! Names that look alike are *linked*. Several weak signs are weighed for each link, and likely
//! ones join their names in a *cluster*. `docs/merging.md` has the signs.

mod cluster;
mod evidence;
mod link;
mod merging;
mod misspellings;
mod name;
mod naming;
mod profile;
mod resolution;
mod senses;
mod short_names;
mod typing;
mod variants;
mod word_lists;
mod wording;

pub use name::{Name, NameId, NameUses};
pub use profile::PostContext;
pub use resolution::Resolution;
pub use senses::Senses;
pub use typing::Topic;
