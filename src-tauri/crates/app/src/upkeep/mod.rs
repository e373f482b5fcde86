//! Keeping a library safe: backups, checks, tidying after a crash, and collections as single files.

mod backups;
mod bundle;
mod check;
mod restore;
mod tidy;

pub use backups::{ListedBackup, backups};
pub use check::CheckReport;
pub use restore::{Restore, restore};
