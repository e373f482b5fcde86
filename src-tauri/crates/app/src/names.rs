//! The names and zones that users type.

use twiner_engine::periods::{Calendar, Unit};

use crate::error::{CollectionError, Error, Result};

const LONGEST_NAME: usize = 100;

/// A name for a collection, an entity, a sample or a person, trimmed.
pub fn checked_name(name: &str) -> Result<&str> {
    let name = name.trim();
    if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
        return Err(CollectionError::BadName { longest: LONGEST_NAME }.into());
    }
    Ok(name)
}

/// `wanted`, with a number if it is among the `taken` names in any letter case.
pub fn free_name<'a>(wanted: &str, taken: impl IntoIterator<Item = &'a str>) -> String {
    let taken: Vec<_> = taken.into_iter().collect();
    let mut name = wanted.to_owned();
    let mut number = 1;
    while taken.iter().any(|other| other.eq_ignore_ascii_case(&name)) {
        number += 1;
        name = format!("{wanted:.90} {number}");
    }
    name
}

/// The zone's name as it is properly spelled.
pub fn checked_zone(name: &str) -> Result<String> {
    Ok(calendar(name, Unit::Day)?.zone.iana_name().unwrap_or(name.trim()).to_owned())
}

/// The calendar of a named zone.
pub fn calendar(zone: &str, unit: Unit) -> Result<Calendar> {
    let zone =
        twiner_formats::parse_zone(zone).map_err(|error| Error::Setting(error.to_string()))?;
    Ok(Calendar { zone, unit })
}

/// The days in `zone` of a first and a last time.
pub fn day_range(zone: &str, times: Option<(i64, i64)>) -> Result<Option<(String, String)>> {
    let days = calendar(zone, Unit::Day)?;
    Ok(times
        .map(|(first, last)| (days.label(days.period_at(first)), days.label(days.period_at(last)))))
}
