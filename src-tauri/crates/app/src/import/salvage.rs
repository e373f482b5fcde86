//! Importing what is left of a damaged collection.

use std::path::Path;

use twiner_engine::Monitor;
use twiner_store::CollectionFile;

use super::{receipt::FileReceipt, writing::write_posts};
use crate::{error::Result, library::Library, progress::Progress};

/// Copies what can still be read of a damaged file into a new one, and says how many posts.
pub fn salvage(
    library: &Library,
    damaged: &Path,
    new: &Path,
    zone: &str,
    progress: &Progress,
) -> Result<u32> {
    let mut new = CollectionFile::create(new)?;
    let Ok(damaged) = CollectionFile::open(damaged) else { return Ok(0) };
    let receipt = write_posts(library, &mut new, zone, progress, |writer, receipt| {
        for post in damaged.readable_posts() {
            progress.check()?;
            receipt.read += u32::from(writer.add(&post)?);
        }
        receipt.files.push(FileReceipt::plain("A damaged file", "Salvaged posts", receipt.read));
        Ok(())
    })?;
    Ok(receipt.read)
}
