//! Everything on the Days screen, in one answer.

use std::collections::BTreeMap;

use serde::Serialize;
use twiner_engine::{
    periods::{Calendar, LabelledPeriod, Period, Unit},
    ranking::{Coverage, Order, Ranker},
};

use super::{
    ranking::{EntityRow, Ranking, ranking, rows},
    timelines::{MOST_BARS, describe_step},
};
use crate::{collection::Collection, error::Result, query::Query, view::View};

const MOST_RISING: usize = 100;
const SHOWN_RISING: usize = 3;
/// The bars of a chart that can be paged through.
const HOUR_BARS: usize = 24;
const OTHER_BARS: usize = 14;

/// One step of the chart.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Bar {
    pub period: Period,
    pub label: String,
    pub coverage: Coverage,
    pub is_selected: bool,
}

/// A period's ranking, with a chart of the time around it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Overview {
    pub period: LabelledPeriod,
    pub ranking: Ranking,
    /// For each row of the ranking, its posts in each bar's period.
    pub sparklines: Vec<Vec<u32>>,
    /// The first few rising entities, watched ones first.
    pub rising: Vec<EntityRow>,
    pub rising_count: u32,
    pub bars: Vec<Bar>,
    /// The query's unit, or a longer one where that is needed to chart the whole period.
    pub chart_unit: Unit,
    /// Where the chart starts after paging back and on, if there are posts there.
    pub earlier_chart: Option<Period>,
    pub later_chart: Option<Period>,
    /// The nearest periods with posts on each side.
    pub previous: Option<Period>,
    pub next: Option<Period>,
    /// The time of the period's first post.
    pub first_post: Option<String>,
    pub undated_posts: u32,
    pub other_languages: BTreeMap<String, u32>,
}

/// The steps of the chart.
struct Chart {
    calendar: Calendar,
    steps: Vec<Period>,
    earlier: Option<Period>,
    later: Option<Period>,
}

/// `None` while no batch is analysed. With `opens_latest`, it is of the period that the collection
/// opens on, in place of the query's. The chart starts at `chart_start`, or else has the period in view.
pub fn overview(
    collection: &Collection,
    query: &Query,
    opens_latest: bool,
    chart_start: Option<Period>,
) -> Result<Option<Overview>> {
    let view = &View::new(collection, query)?;
    let counter = &view.counter;
    let period = match opens_latest {
        true => counter.opening_period(&view.calendar),
        false => Some(query.period).filter(|_| !counter.index().is_empty()),
    };
    let Some(period) = period else { return Ok(None) };

    let ranker = Ranker::new(counter, period);
    let ranking = ranking(view, &ranker)?;
    let mut rising = ranker.rank(Order::Rise, MOST_RISING, None, &[]);
    let rising_count = rising.len() as u32;
    rising.sort_by_key(|row| !view.watched.contains(&row.entity));
    rising.truncate(SHOWN_RISING);

    let chart = chart(view, period, chart_start);
    let ids: Vec<_> =
        ranking.rows.iter().filter_map(|row| view.entities.find(&row.entity)).collect();
    let first_time =
        counter.index().first_time_from(period.start).filter(|&time| time < period.end);
    Ok(Some(Overview {
        period: view.calendar.labelled(period),
        ranking,
        sparklines: counter.timelines(&chart.steps, &ids),
        rising: rows(view, &ranker, rising, Order::Rise),
        rising_count,
        bars: chart.steps.iter().map(|&step| bar(view, &chart.calendar, step, period)).collect(),
        chart_unit: chart.calendar.unit,
        earlier_chart: chart.earlier,
        later_chart: chart.later,
        previous: counter.period_before(&view.calendar, period.start),
        next: counter.period_after(&view.calendar, period.end),
        first_post: first_time.and_then(|time| view.local_time(time)),
        undated_posts: counter.post_count(Period::UNDATED),
        other_languages: counter.index().other_languages(),
    }))
}

fn bar(view: &View, calendar: &Calendar, step: Period, selected: Period) -> Bar {
    let (label, coverage) = describe_step(view, calendar, step);
    let is_selected = selected.covers(step) || step.covers(selected);
    Bar { period: step, label, coverage, is_selected }
}

fn chart(view: &View, selected: Period, start: Option<Period>) -> Chart {
    let calendar = view.calendar.clone();
    let Some(held) = view.counter.occupied(&calendar, Period::DATED) else {
        return Chart { calendar, steps: Vec::new(), earlier: None, later: None };
    };
    let length = if calendar.unit == Unit::Hour { HOUR_BARS } else { OTHER_BARS };
    let wanted = selected.clipped_to(held);
    let anchor = calendar.period_at(wanted.start.min(held.end - 1));
    let selected_bars = units_from(&calendar, anchor, wanted.end).take(length + 1).count();
    if selected_bars > length {
        return whole_chart(view, wanted);
    }

    let centred = back(&calendar, anchor, (length - selected_bars).div_ceil(2));
    let latest = back(&calendar, calendar.period_at(held.end - 1), length - 1);
    let asked = start.map_or(centred, |start| calendar.period_at(start.start));
    let first = asked.min(latest).max(calendar.period_at(held.start));
    let steps: Vec<_> = units_from(&calendar, first, held.end).take(length).collect();
    let before = view.counter.period_before(&calendar, first.start);
    Chart {
        earlier: before.map(|last| back(&calendar, last, length - 1)),
        later: steps.last().and_then(|last| view.counter.period_after(&calendar, last.end)),
        calendar,
        steps,
    }
}

/// For a period that is longer than the usual chart.
fn whole_chart(view: &View, period: Period) -> Chart {
    let calendar =
        view.calendar.in_unit(view.counter.fitting_unit(&view.calendar, period, MOST_BARS));
    let steps = view.counter.steps(&calendar, period).collect();
    Chart { calendar, steps, earlier: None, later: None }
}

/// `first` and the units after it that start before `end`, empty ones too.
fn units_from(calendar: &Calendar, first: Period, end: i64) -> impl Iterator<Item = Period> {
    std::iter::successors(Some(first), |&period| Some(calendar.next(period)))
        .take_while(move |period| period.is_dated() && period.start < end)
}

fn back(calendar: &Calendar, period: Period, steps: usize) -> Period {
    (0..steps).fold(period, |period, _| calendar.previous(period))
}
