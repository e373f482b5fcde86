//! Importing files, all or nothing, with a receipt.

mod files;
mod preview;
mod receipt;
mod request;
mod salvage;
mod undo;
mod writing;

pub(crate) use files::add_labelled_posts;
pub use files::{import, import_demo};
pub use preview::{Preview, preview};
pub use receipt::{Receipt, receipts, skipped_rows};
pub use request::ImportRequest;
pub(crate) use salvage::salvage;
pub use undo::{UndoEffect, undo, undo_effect};
