//! The JSON of known networks and tools. Any other JSON is read as a table.

mod companions;
mod open_networks;
mod scrapers;
mod twitter;
mod web;

pub use companions::{Companions, belongs_in_import};
use serde_json::Value;

use crate::draft::{Draft, Found};

/// Reading JSON in which every key is optional.
pub trait Lookup {
    /// The value at a path such as `user.name`, unless it is null.
    fn at(&self, path: &str) -> Option<&Value>;

    fn has(&self, path: &str) -> bool {
        self.at(path).is_some()
    }

    /// The first of `paths` that holds a text or a number.
    fn text(&self, paths: &[&str]) -> Option<String> {
        paths.iter().find_map(|path| match self.at(path)? {
            Value::String(text) if !text.is_empty() => Some(text.clone()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        })
    }

    fn is(&self, path: &str, expected: &str) -> bool {
        self.at(path).is_some_and(|value| value == expected)
    }

    /// The items of a list, or a lone value as a list of one.
    fn list(&self, path: &str) -> &[Value] {
        match self.at(path) {
            Some(Value::Array(items)) => items,
            other => other.map_or(&[], std::slice::from_ref),
        }
    }
}

impl Lookup for Value {
    fn at(&self, path: &str) -> Option<&Value> {
        path.split('.').try_fold(self, |value, key| value.get(key)).filter(|value| !value.is_null())
    }
}

/// One tool's way to write posts.
pub struct Shape {
    pub name: &'static str,
    recognises: fn(&Value) -> bool,
    read: fn(&Value, &Companions) -> Vec<Found>,
}

/// The narrower shapes come first.
static SHAPES: [&Shape; 13] = [
    &web::ZEESCHUIMER,
    &open_networks::JETSTREAM,
    &open_networks::BLUESKY,
    &open_networks::OUTBOX,
    &open_networks::MASTODON,
    &twitter::ARCHIVE,
    &twitter::GNIP,
    &scrapers::SNSCRAPE,
    &scrapers::APIFY,
    &twitter::V2_PAGE,
    &twitter::V2,
    &twitter::V1,
    &web::RESPONSE,
];

impl Shape {
    fn of(record: &Value) -> Option<&'static Self> {
        SHAPES.into_iter().find(|shape| shape.fits(record))
    }

    /// The shape of a file's first known record. Streams may start with many notices.
    pub fn of_file<'a>(mut records: impl Iterator<Item = &'a Value>) -> Option<&'static Self> {
        records.find_map(Self::of)
    }

    pub fn fits(&self, record: &Value) -> bool {
        (self.recognises)(record)
    }

    /// The posts in a record of a file of this shape. Files can mix shapes.
    pub fn read(&'static self, record: &Value, companions: &Companions) -> Vec<Found> {
        let shape = if self.fits(record) { Some(self) } else { Self::of(record) };
        let found = (shape.unwrap_or(self).read)(record, companions);
        let has_text = |found: &Found| found.as_ref().is_ok_and(|draft| !draft.text.is_empty());
        if found.is_empty() || (shape.is_none() && !found.iter().any(has_text)) {
            return vec![Err(format!("Not a post: {}", outline(record)))];
        }
        found
    }
}

/// What a record holds, for a message.
pub fn outline(record: &Value) -> String {
    let first = record.list("data").first().filter(|item| item.is_object()).unwrap_or(record);
    match first.as_object() {
        Some(object) if !object.is_empty() => {
            format!(
                "a record of {}",
                crate::error::quoted(&object.keys().take(6).cloned().collect::<Vec<_>>())
            )
        }
        _ => format!("the value {:.40}", record.to_string()),
    }
}

/// `post` with the text of the `original` that it passes on, where the file holds that.
fn retweet_of(original: Option<Draft>, post: Draft) -> Draft {
    match original.filter(|original| !original.text.is_empty()) {
        Some(Draft { text, is_cut, .. }) => {
            Draft { text, is_cut, is_original_text: true, is_retweet: Some(true), ..post }
        }
        None => post,
    }
}

/// The first of `paths` as a text that Twitter escaped.
fn escaped_text(record: &Value, paths: &[&str]) -> String {
    crate::draft::unescaped(&record.text(paths).unwrap_or_default())
}
