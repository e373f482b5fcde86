//! Importing what is left of a damaged collection.

use std::path::Path;

use twiner_engine::Monitor;
use twiner_store::{CollectionFile, UncheckedFile};

use super::{
    receipt::{FileReceipt, Receipt},
    writing::write_posts,
};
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
    let Ok(damaged) = UncheckedFile::open(damaged) else { return Ok(0) };
    let receipt = write_posts(library, &mut new, zone, progress, |writer, receipt| {
        for post in damaged.posts() {
            progress.check()?;
            receipt.read += u32::from(writer.add(&post)?);
        }
        receipt.files.push(FileReceipt::plain("A damaged file", "Salvaged posts", receipt.read));
        receipt.files.extend(first_sources(&damaged));
        Ok(())
    })?;
    Ok(receipt.read)
}

/// The files that the posts first came from. Their hashes keep exports from replacing them.
fn first_sources(damaged: &UncheckedFile) -> Vec<FileReceipt> {
    let mut sources = Vec::new();
    for stored in damaged.receipts() {
        let Ok(receipt) = serde_json::from_str::<Receipt>(&stored) else { continue };
        for file in receipt.files.into_iter().filter(|file| !file.sha256.is_empty()) {
            let plain = FileReceipt::plain(&file.description.name, "Imported before the damage", 0);
            sources.push(FileReceipt { sha256: file.sha256, ..plain });
        }
    }
    sources
}
