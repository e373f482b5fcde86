//! The posts of several entities over time.

use serde::Serialize;
use twiner_engine::{
    entities::EntityId,
    periods::{Calendar, Period, Unit},
    ranking::Coverage,
};

use crate::{
    collection::Collection,
    error::{QueryError, Result},
    query::Query,
    view::View,
};

const MOST_STEPS: usize = 200_000;
/// A small chart uses the finest unit that gives at most this many bars,
pub(crate) const MOST_BARS: usize = 120;
/// though hours only for a couple of days.
const MOST_HOUR_BARS: usize = 60;

/// Each list has an item for each step.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Timelines {
    pub unit: Unit,
    pub periods: Vec<Period>,
    /// A silence of over a year is one step, whose label is `FIRST/LAST`.
    pub labels: Vec<String>,
    /// All posts, and whether some seem to be missing.
    pub totals: Vec<(u32, bool)>,
    /// Each entity's name, and its posts.
    pub series: Vec<(String, Vec<u32>)>,
}

/// The posts of the query's entities in each unit of its period.
pub fn timelines(collection: &Collection, query: &Query) -> Result<Timelines> {
    let view = View::new(collection, query)?;
    in_unit(&view, query.unit, query.period, &view.chosen)
}

/// In the unit that suits a small chart.
pub(crate) fn fitted(view: &View, period: Period, ids: &[EntityId]) -> Result<Timelines> {
    let hours = view.calendar.in_unit(Unit::Hour);
    let unit = match view.counter.steps(&hours, period).nth(MOST_HOUR_BARS) {
        None => Unit::Hour,
        Some(_) => view.counter.fitting_unit(&hours.in_unit(Unit::Day), period, MOST_BARS),
    };
    in_unit(view, unit, period, ids)
}

pub(crate) fn in_unit(
    view: &View,
    unit: Unit,
    period: Period,
    ids: &[EntityId],
) -> Result<Timelines> {
    let calendar = view.calendar.in_unit(unit);
    let periods: Vec<_> = view.counter.steps(&calendar, period).take(MOST_STEPS + 1).collect();
    if periods.len() > MOST_STEPS {
        return Err(QueryError::TooManyPeriods.into());
    }
    let mut timelines = Timelines { unit, ..Timelines::default() };
    for &step in &periods {
        let (label, coverage) = describe_step(view, &calendar, step);
        timelines.labels.push(label);
        timelines.totals.push((coverage.posts, coverage.is_gap));
    }
    let names = ids.iter().map(|&id| view.entities.name(id).to_owned());
    timelines.series = names.zip(view.counter.timelines(&periods, ids)).collect();
    timelines.periods = periods;
    Ok(timelines)
}

/// The label and the coverage of one step. A long silence is a gap.
pub(crate) fn describe_step(view: &View, calendar: &Calendar, step: Period) -> (String, Coverage) {
    let unit = calendar.period_at(step.start);
    let coverage = view.counter.coverage(calendar, step);
    if step.end > unit.end {
        (calendar.labelled(step).to_string(), Coverage { is_gap: true, ..coverage })
    } else {
        (calendar.label(unit), coverage)
    }
}
