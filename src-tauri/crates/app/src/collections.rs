//! Creating, listing, changing and deleting collections.

use serde::Serialize;
use twiner_engine::Method;
use twiner_store::{Change, CollectionFile, CollectionId, Topic};

use crate::{
    collection::Collection,
    error::{CollectionError, Error, Result},
    folder::{NewFile, remove_database},
    knowledge::language_of,
    library::Library,
    names::{checked_name, checked_zone, day_range},
    upkeep::backups,
};

/// What a list of collections shows of one.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename = "Collection")]
pub struct Summary {
    pub id: CollectionId,
    pub name: String,
    pub timezone: String,
    /// The method last chosen in the window.
    pub method: Method,
    /// The pack that `twiner` reads, if it is not the built-in one, and its language.
    pub pack: Option<String>,
    pub pack_language: String,
    pub posts: u32,
    /// Its first and last day.
    pub days: Option<(String, String)>,
    /// Why its file cannot be opened.
    pub problem: Option<String>,
}

/// In order of name.
pub fn list(library: &Library) -> Result<Vec<Summary>> {
    let records = library.records()?;
    records.iter().map(|record| summary(&Collection::new(library, record.id))).collect()
}

/// A collection whose file cannot be opened still has one, which says why.
pub fn summary(collection: &Collection) -> Result<Summary> {
    let record = collection.record()?;
    let mut summary = Summary {
        id: record.id,
        name: record.name,
        timezone: record.timezone,
        method: collection.method()?,
        pack_language: language_of(record.pack.as_deref()),
        pack: record.pack,
        posts: 0,
        days: None,
        problem: None,
    };
    if let Err(error) = add_extent(collection, &mut summary) {
        summary.problem = Some(error.to_string());
    }
    Ok(summary)
}

fn add_extent(collection: &Collection, summary: &mut Summary) -> Result<()> {
    let extent = collection.file()?.extent()?;
    summary.posts = extent.posts;
    summary.days = day_range(&summary.timezone, extent.first_time.zip(extent.last_time))?;
    Ok(())
}

/// A new collection without posts.
pub fn create(library: &Library, name: &str, timezone: &str) -> Result<Collection> {
    let file = library.folder().new_collection_file()?;
    CollectionFile::create(&file.path)?;
    register(library, name, timezone, file)
}

/// Puts a finished file of posts on the list.
pub(crate) fn register(
    library: &Library,
    name: &str,
    timezone: &str,
    mut file: NewFile,
) -> Result<Collection> {
    let name = checked_name(name)?;
    let timezone = checked_zone(timezone)?;
    let id = library.write(Change::of_library(Topic::Collections), |user| {
        let id = user.add_collection(name, &file.name(), &timezone)?;
        Ok(id.ok_or_else(|| CollectionError::NameTaken(name.into()))?)
    })?;
    file.is_listed = true;
    Ok(Collection::new(library, id))
}

/// The name must be free.
pub fn rename(collection: &Collection, name: &str) -> Result<()> {
    let name = checked_name(name)?;
    collection.write(Topic::Collections, |user| {
        if !user.rename_collection(collection.id(), name)? {
            return Err(CollectionError::NameTaken(name.into()).into());
        }
        Ok(())
    })
}

/// The days change with the zone, so the collection needs a new analysis afterwards.
pub fn set_timezone(collection: &Collection, timezone: &str) -> Result<()> {
    let timezone = checked_zone(timezone)?;
    collection.write(Topic::Collections, |user| Ok(user.set_timezone(collection.id(), &timezone)?))
}

/// Remembers the method that the window shows.
pub fn set_method(collection: &Collection, method: &Method) -> Result<()> {
    method.check().map_err(Error::Setting)?;
    let method = serde_json::to_string(method)?;
    collection.write(Topic::Collections, |user| Ok(user.set_method(collection.id(), &method)?))
}

/// Its posts go for good. The user's work on it is backed up first, or nothing is deleted.
pub fn delete(collection: &Collection) -> Result<()> {
    let file = collection.library().folder().collections().join(collection.record()?.file);
    let backed_up = backups::before_deleting(collection.library());
    // Deleting is how a full disk is freed, so it goes ahead where there is no work to lose.
    if collection.read(|user| Ok(user.has_work(collection.id())?))? {
        backed_up?;
    }
    // First, since even taking it off the list needs some space.
    remove_database(&file)?;
    collection.write(Topic::Collections, |user| Ok(user.delete_collection(collection.id())?))
}
