//! Creating, listing, changing and deleting collections.

use std::ops::ControlFlow;

use serde::Serialize;
use twiner_engine::{
    Method,
    ranking::{Calendar, Unit},
};
use twiner_store::{CollectionFile, CollectionRecord, UserFile};
use twiner_text::Post;

use crate::{
    Error, Library, Result,
    folder::{NewFile, remove_database},
    knowledge::language_of,
};

const LONGEST_NAME: usize = 100;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Collection {
    pub id: u32,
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

impl Library {
    pub fn collections(&self) -> Result<Vec<Collection>> {
        self.check_present()?;
        let records = self.user.lock().collections()?;
        Ok(records.into_iter().map(|record| self.summary(record)).collect())
    }

    fn summary(&self, record: CollectionRecord) -> Collection {
        let read = || -> Result<_> {
            let extent = self.file(&record)?.extent()?;
            Ok((
                extent.posts,
                day_range(&record.timezone, extent.first_time.zip(extent.last_time))?,
            ))
        };
        let (problem, (posts, days)) =
            read().map_or_else(|error| (Some(error.message), (0, None)), |read| (None, read));
        let method =
            record.method.and_then(|method| serde_json::from_str(&method).ok()).unwrap_or_default();
        Collection {
            id: record.id,
            name: record.name,
            timezone: record.timezone,
            method,
            pack_language: language_of(record.pack.as_deref()),
            pack: record.pack,
            posts,
            days,
            problem,
        }
    }

    pub fn collection_named(&self, name: &str) -> Result<Collection> {
        if let Some(record) = self.record_named(name)? {
            return Ok(self.summary(record));
        }
        let names: Vec<_> = self
            .user
            .lock()
            .collections()?
            .into_iter()
            .map(|record| format!("“{}”", record.name))
            .collect();
        let known = if names.is_empty() {
            "Import a file to make one".into()
        } else {
            format!("The library has {}", names.join(", "))
        };
        Err(Error::failed(format!("There is no collection “{name}”. {known}.")))
    }

    pub(crate) fn record_named(&self, name: &str) -> Result<Option<CollectionRecord>> {
        Ok(self
            .user
            .lock()
            .collections()?
            .into_iter()
            .find(|record| record.name.eq_ignore_ascii_case(name.trim())))
    }

    pub fn create_collection(&self, name: &str, timezone: &str) -> Result<u32> {
        let file = self.new_collection_file()?;
        CollectionFile::create(&file.path)?;
        self.register(name, timezone, file)
    }

    pub(crate) fn new_collection_file(&self) -> Result<NewFile> {
        let (folder, mut names) = (self.folder.collections(), tempfile::Builder::new());
        let file = names
            .prefix("")
            .rand_bytes(12)
            .suffix(".sqlite")
            .disable_cleanup(true)
            .tempfile_in(&folder);
        Ok(NewFile {
            path: file.map_err(Error::cannot("write to", &folder))?.path().into(),
            is_listed: false,
        })
    }

    pub(crate) fn register(&self, name: &str, timezone: &str, mut file: NewFile) -> Result<u32> {
        let id = self.user.lock().add_collection(
            checked_name(name)?,
            &file.name(),
            &checked_zone(timezone)?,
        )?;
        file.is_listed = id.is_some();
        id.ok_or_else(|| name_taken(name))
    }

    pub fn rename_collection(&self, collection: u32, name: &str) -> Result<()> {
        self.record(collection)?;
        self.user
            .lock()
            .rename_collection(collection, checked_name(name)?)?
            .then_some(())
            .ok_or_else(|| name_taken(name))
    }

    /// The days change with the zone, so the collection needs a new analysis afterwards.
    pub fn set_timezone(&self, collection: u32, timezone: &str) -> Result<()> {
        Ok(self.user.lock().set_timezone(collection, &checked_zone(timezone)?)?)
    }

    pub fn set_method(&self, collection: u32, method: &Method) -> Result<()> {
        method.check().map_err(Error::invalid)?;
        Ok(self.user.lock().set_method(collection, &serde_json::to_string(method)?)?)
    }

    pub fn delete_collection(&self, collection: u32) -> Result<()> {
        let record = self.record(collection)?;
        self.back_up_before_deleting();
        self.user.lock().delete_collection(collection)?;
        remove_database(&self.folder.collections().join(record.file))
    }

    /// Gives `visit` every post, in order of import.
    pub fn each_post(
        &self,
        collection: u32,
        mut visit: impl FnMut(Post) -> Result<()>,
    ) -> Result<()> {
        let mut outcome = Ok(());
        self.open_collection(collection)?.1.each_row(|_, post| {
            outcome = visit(post);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        outcome
    }
}

pub(crate) fn checked_name(name: &str) -> Result<&str> {
    let name = name.trim();
    if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
        return Err(Error::invalid(format!(
            "A name needs 1 to {LONGEST_NAME} characters, on one line."
        )));
    }
    Ok(name)
}

/// `wanted`, with a number if another collection has that name.
pub(crate) fn free_name(user: &UserFile, wanted: &str) -> Result<String> {
    let taken = user.collections()?;
    let numbered = (2..).map(|number| format!("{wanted:.90} {number}"));
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
    Ok(names
        .find(|name| taken.iter().all(|record| !record.name.eq_ignore_ascii_case(name)))
        .unwrap_or_default())
}

/// The zone's name as it is properly spelled.
pub(crate) fn checked_zone(name: &str) -> Result<String> {
    Ok(calendar(name, Unit::Day)?.zone.iana_name().unwrap_or(name.trim()).to_owned())
}

pub(crate) fn calendar(zone: &str, unit: Unit) -> Result<Calendar> {
    Ok(Calendar { zone: twiner_formats::parse_zone(zone).map_err(Error::invalid)?, unit })
}

pub(crate) fn day_range(zone: &str, times: Option<(i64, i64)>) -> Result<Option<(String, String)>> {
    let calendar = calendar(zone, Unit::Day)?;
    let day = |time| calendar.label(calendar.period_at(time));
    Ok(times.map(|(first, last)| (day(first), day(last))))
}

fn name_taken(name: &str) -> Error {
    Error::failed(format!("There is already a collection “{}”. Choose another name.", name.trim()))
}
