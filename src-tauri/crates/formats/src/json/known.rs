//! Tells which known tool wrote a record.

use serde_json::Value;

use super::{
    companions::Companions, lookup::Lookup, open_networks, scrapers, shape::Shape, twitter, web,
};
use crate::{draft::Found, error::quoted};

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

fn shape_of(record: &Value) -> Option<&'static Shape> {
    SHAPES.into_iter().find(|shape| shape.fits(record))
}

/// The shape of a file's first known record. Streams may start with many notices.
pub fn shape_of_file<'a>(mut records: impl Iterator<Item = &'a Value>) -> Option<&'static Shape> {
    records.find_map(shape_of)
}

/// The posts in a record of a file of the `usual` shape. Files can mix shapes.
pub fn read_posts(usual: &'static Shape, record: &Value, companions: &Companions) -> Vec<Found> {
    let shape = if usual.fits(record) { Some(usual) } else { shape_of(record) };
    let found = (shape.unwrap_or(usual).read)(record, companions);
    let has_text = found.iter().flatten().any(|draft| !draft.text.is_empty());
    if found.is_empty() || (shape.is_none() && !has_text) {
        return vec![Err(format!("Not a post: {}", outline(record)))];
    }
    found
}

/// What a record holds, for a message.
pub fn outline(record: &Value) -> String {
    let first = record.list("data").first().filter(|item| item.is_object()).unwrap_or(record);
    match first.as_object() {
        Some(object) if !object.is_empty() => {
            format!("a record of {}", quoted(&object.keys().take(6).cloned().collect::<Vec<_>>()))
        }
        _ => format!("the value {:.40}", record.to_string()),
    }
}
