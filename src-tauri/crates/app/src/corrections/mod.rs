//! The user's corrections. Each is on disk before its call returns.

mod file;
mod making;
mod stored;

pub use file::{CorrectionsReceipt, apply_file, save_file};
pub use making::{correct, correct_all, undo, undo_all};
pub use stored::{StoredCorrection, list};
