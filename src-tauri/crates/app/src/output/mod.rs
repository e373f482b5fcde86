//! Writing files. A file appears whole or not at all, and never in place of one that must not be lost.

mod imported;
mod kind;
mod named;
mod places;
mod whole;

pub use imported::remember_imported;
pub use kind::{FileKind, SAVED_WORK};
pub use named::{write_file, write_own_kind};
pub use places::folder_of;
pub use whole::{Output, write_whole};
