//! From the days and hours that people type to a period.

use twiner_engine::periods::Period;

use crate::{collection::Collection, error::Result, names::calendar, query::Query};

/// From the unit that holds `first` to the one that holds `last`, in the query's zone and unit.
/// With neither, the whole collection.
pub fn period_between(
    collection: &Collection,
    query: &Query,
    first: Option<&str>,
    last: Option<&str>,
) -> Result<Period> {
    let own_zone = collection.record()?.timezone;
    Ok(calendar(query.zone.as_ref().unwrap_or(&own_zone), query.unit)?.range(first, last)?)
}
