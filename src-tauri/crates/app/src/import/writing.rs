//! Storing an import's posts and its receipt in one transaction.

use jiff::Timestamp;
use twiner_engine::Monitor;
use twiner_store::{CollectionFile, ImportWriter, Topic};

use super::receipt::Receipt;
use crate::{
    collection::Collection, collections, error::Result, library::Library, names::day_range,
    progress::Progress,
};

/// Lets `fill` add posts to the collection with this name, which is created only if all goes well.
pub fn write_import(
    library: &Library,
    name: &str,
    zone: &str,
    progress: &Progress,
    fill: impl FnOnce(&mut ImportWriter, &mut Receipt) -> Result<()>,
) -> Result<(Collection, Receipt)> {
    // Two imports into one new collection must not both create it.
    let mut turn = None;
    if Collection::find(library, name)?.is_none() {
        turn = Some(library.folder().turn_to_create(name)?);
    }
    let Some(collection) = Collection::find(library, name)? else {
        let new = library.folder().new_collection_file()?;
        let receipt =
            write_posts(library, &mut CollectionFile::create(&new.path)?, zone, progress, fill)?;
        return Ok((collections::register(library, name, zone, new)?, receipt));
    };
    drop(turn);
    let receipt = collection.write_file(Topic::Posts, &mut collection.file()?, |file| {
        write_posts(library, file, zone, progress, fill)
    })?;
    if collection.record()?.timezone != zone {
        collections::set_timezone(&collection, zone)?;
    }
    Ok((collection, receipt))
}

/// Lets `fill` add posts to a file, indexes them, and completes the receipt.
pub fn write_posts(
    library: &Library,
    file: &mut CollectionFile,
    zone: &str,
    progress: &Progress,
    fill: impl FnOnce(&mut ImportWriter, &mut Receipt) -> Result<()>,
) -> Result<Receipt> {
    let mut writer = file.begin_import()?;
    let mut receipt = Receipt::new(writer.id, zone);
    fill(&mut writer, &mut receipt)?;
    let (added, times) = writer.added()?;
    if !library.is_scratch() {
        progress.begin("Indexing for search", added.added.into());
        while let indexed @ 1.. = writer.index_more()? {
            progress.advance(indexed as u64)?;
        }
    }
    receipt.imported_at = Timestamp::now().strftime("%FT%TZ").to_string();
    receipt.days = day_range(zone, times)?;
    receipt.posts = added;
    receipt.add_notes();
    progress.check()?;
    writer.commit(receipt.posts.added, &serde_json::to_string(&receipt)?)?;
    Ok(receipt)
}
