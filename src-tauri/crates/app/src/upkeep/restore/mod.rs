//! Bringing back the work in a backup. What happens follows from what it holds, and from what the
//! library holds now.

mod applying;
mod plan;
mod running;
mod work;

pub use plan::{Restore, RestoreEffect};
pub use running::{is_damaged, preview, restore};
