//! Everything on the Days screen, in one answer.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use twiner_engine::ranking::{Coverage, Period, Unit};

use super::{EntityRow, Lens, Order, Ranker, Ranking, Selection, Span, View, periods_from};
use crate::{Library, Result};

const MOST_RISING: u32 = 100;
const SHOWN_RISING: usize = 3;
/// A collection opens on its latest period with at least one post for this many of its busiest.
const STRAGGLER_RATIO: usize = 20;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct OverviewQuery {
    pub view: View,
    /// `None` for the period that the collection opens on.
    pub span: Option<Span>,
    pub selection: Selection,
    /// The chart's first period. `None` puts the span in view.
    pub chart_start: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Bar {
    pub label: String,
    pub coverage: Coverage,
    pub is_selected: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Overview {
    pub span: Span,
    pub ranking: Ranking,
    /// For each row of the ranking, its posts in each bar's period.
    pub sparklines: Vec<Vec<u32>>,
    /// The first few rising entities, watched ones first.
    pub rising: Vec<EntityRow>,
    pub rising_count: u32,
    pub bars: Vec<Bar>,
    /// Where the chart starts after paging back and on, if there are posts there.
    pub earlier_chart: Option<String>,
    pub later_chart: Option<String>,
    /// The nearest periods with posts on each side of the span.
    pub previous: Option<String>,
    pub next: Option<String>,
    /// The time of the span's first post.
    pub first_post: Option<String>,
    pub undated_posts: u32,
    pub other_languages: BTreeMap<String, u32>,
}

impl Library {
    /// `None` while no batch is analysed.
    pub fn overview(&self, query: &OverviewQuery) -> Result<Option<Overview>> {
        self.look(&query.view, |lens| {
            let Some(period) = query
                .span
                .as_ref()
                .map(|span| lens.period(span))
                .transpose()?
                .or_else(|| opening_period(lens))
            else {
                return Ok(None);
            };
            let (counter, calendar, ranker) =
                (&lens.counter, &lens.calendar, Ranker::new(lens, period));
            if counter.index().posts.is_empty() {
                return Ok(None);
            }
            let ranking = ranker.ranking(&query.selection)?;
            let mut rising = ranker
                .ranking(&Selection {
                    order: Order::Rise,
                    top: MOST_RISING,
                    ..Selection::default()
                })?
                .rows;
            let rising_count = rising.len() as u32;
            rising.sort_by_key(|row| !row.is_watched);
            rising.truncate(SHOWN_RISING);

            let chart = chart_periods(lens, period, query.chart_start.as_deref());
            let ids: Vec<_> =
                ranking.rows.iter().filter_map(|row| lens.entities.find(&row.entity)).collect();
            let label = |period: Period| calendar.label(period);
            let before = |time| counter.period_before(calendar, time);
            let after =
                |time| counter.period_after(calendar, time).filter(|period| period.is_dated());
            let bar = |&bar: &Period| Bar {
                label: label(bar),
                coverage: counter.coverage(calendar, bar),
                is_selected: period.start <= bar.start && bar.end <= period.end,
            };
            lens.entities.prepare_other_kinds();
            Ok(Some(Overview {
                span: lens.span(period),
                ranking,
                sparklines: counter.timelines(&chart, &ids),
                rising,
                rising_count,
                bars: chart.iter().map(bar).collect(),
                earlier_chart: chart
                    .first()
                    .and_then(|first| before(first.start))
                    .map(|last| label(back(lens, last, chart_length(lens) - 1))),
                later_chart: chart.last().and_then(|last| after(last.end)).map(label),
                previous: before(period.start).map(label),
                next: after(period.end).map(label),
                first_post: counter
                    .index()
                    .posts_in(period)
                    .next()
                    .and_then(|post| lens.local_time(counter.index().posts[post].time)),
                undated_posts: counter.coverage(calendar, Period::UNDATED).posts,
                other_languages: counter.index().foreign_languages.clone(),
            }))
        })
    }
}

/// Collections often trail off in a few late replies, which nobody wants to see first.
fn opening_period(lens: &Lens) -> Option<Period> {
    let size = |period: &Period| lens.counter.index().posts_in(*period).len();
    let periods: Vec<_> = lens.counter.periods(&lens.calendar, Period::ALL).collect();
    let busiest = periods.iter().map(size).max()?;
    let mut large = periods.iter().filter(|period| STRAGGLER_RATIO * size(period) >= busiest);
    large.clone().rfind(|period| period.is_dated()).or_else(|| large.next()).copied()
}

fn chart_length(lens: &Lens) -> usize {
    if lens.view.unit == Unit::Hour { 24 } else { 14 }
}

fn back(lens: &Lens, period: Period, steps: usize) -> Period {
    (0..steps).fold(period, |period, _| lens.calendar.previous(period))
}

fn chart_periods(lens: &Lens, selected: Period, start: Option<&str>) -> Vec<Period> {
    let (calendar, length) = (&lens.calendar, chart_length(lens));
    let Some(held) = lens.occupied(calendar, Period::DATED) else { return Vec::new() };
    let around = || {
        back(lens, calendar.period_at(selected.start.clamp(held.start, held.end - 1)), length / 2)
    };
    let latest = back(lens, calendar.period_at(held.end - 1), length - 1);
    let first = start
        .and_then(|label| calendar.parse(label))
        .unwrap_or_else(around)
        .min(latest)
        .max(calendar.period_at(held.start));
    periods_from(calendar, first)
        .take_while(|period| period.start < held.end)
        .take(length)
        .collect()
}
