//! Keeping a library safe: backups, checks, tidying after a crash, and collections as single files.

pub mod backups;
pub mod bundle;
pub mod check;
mod foreign;
mod opening;
pub mod restore;

pub use opening::open_library;
