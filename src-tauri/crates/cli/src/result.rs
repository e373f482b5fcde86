//! What every command is given, and what it gives.

use twiner_app::{Failure, Library};

pub type Result<T> = std::result::Result<T, Failure>;

/// Opens the library, for the commands that need one.
pub type OpenLibrary<'a> = &'a dyn Fn() -> twiner_app::Result<Library>;
