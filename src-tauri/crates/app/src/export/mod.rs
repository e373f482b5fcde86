//! Results as files. Each follows a [`Query`](crate::Query), as the screens do, and appears whole
//! or not at all.

mod charts;
mod files;
mod report;
mod request;
mod tables;

pub use files::{write, write_receipt, write_skipped_rows};
pub use request::{Export, ExportKind};
