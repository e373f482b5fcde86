//! How well a collection covers a period: its posts, and whether some seem to be missing.

use serde::Serialize;

use super::counter::Counter;
use crate::periods::{Calendar, Period};

/// How many periods with posts on each side show the usual level.
const NEIGHBOURS: usize = 3;
/// A period with this many times fewer posts than both sides looks like a gap.
const GAP_RATIO: usize = 10;
const FEWEST_POSTS_AROUND_GAP: usize = 30;
/// A silence at the collection's edge must be this many usual pauses long to be a cut,
const LEAST_PAUSES: i64 = 20;
/// and longer than one of this many parts of its period.
const PERIOD_PARTS: i64 = 12;
/// Posts within this time give no usual pause of their own.
const SHORTEST_STRETCH_SECONDS: i64 = 3600;
/// A collection opens on its latest period with at least one post for this many of its busiest.
const STRAGGLER_RATIO: usize = 20;

/// The size of a period, and the doubts about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Coverage {
    /// Those that the filter admits.
    pub posts: u32,
    /// Those that the filter leaves out for their language.
    pub other_languages: u32,
    pub is_gap: bool,
    /// The collection starts or ends inside this period.
    pub is_partial: bool,
}

impl Counter {
    /// The calendar's periods that have any post in `within`, cut to it. The undated come last.
    pub fn periods<'c>(
        &'c self,
        calendar: &'c Calendar,
        within: Period,
    ) -> impl Iterator<Item = Period> + 'c {
        let first = self.index().first_time_from(within.start);
        std::iter::successors(first, |&time| {
            self.index().first_time_from(calendar.period_at(time).end)
        })
        .take_while(move |&time| time < within.end)
        .map(move |time| calendar.period_at(time).clipped_to(within))
    }

    /// The period of the first dated post at or after `time`.
    pub fn period_after(&self, calendar: &Calendar, time: i64) -> Option<Period> {
        let next = self.index().first_time_from(time)?;
        Some(calendar.period_at(next)).filter(|period| period.is_dated())
    }

    /// The period of the last dated post before `time`.
    pub fn period_before(&self, calendar: &Calendar, time: i64) -> Option<Period> {
        Some(calendar.period_at(self.index().last_time_before(time.min(Period::DATED.end))?))
    }

    /// The part of `period` from its first dated post to its last, in whole units.
    pub fn occupied(&self, calendar: &Calendar, period: Period) -> Option<Period> {
        let first = self.period_after(calendar, period.start)?;
        let last = self.period_before(calendar, period.end)?;
        let occupied = Period { start: first.start, end: last.end }.clipped_to(period);
        (occupied.start < occupied.end).then_some(occupied)
    }

    /// What to show first. Collections often trail off in a few late replies, which nobody wants.
    pub fn opening_period(&self, calendar: &Calendar) -> Option<Period> {
        let periods = self.periods(calendar, Period::ALL);
        let mut sized: Vec<_> =
            periods.map(|period| (period, self.index().post_count(period))).collect();
        let busiest = sized.iter().map(|&(_, posts)| posts).max()?;
        sized.retain(|&(_, posts)| STRAGGLER_RATIO * posts >= busiest);
        let latest_dated = sized.iter().rfind(|(period, _)| period.is_dated());
        latest_dated.or(sized.first()).map(|&(period, _)| period)
    }

    /// How well the collection covers `period`, beside the calendar's periods around it.
    pub fn coverage(&self, calendar: &Calendar, period: Period) -> Coverage {
        let mut coverage = Coverage {
            posts: self.post_count(period),
            other_languages: self.other_language_count(period),
            is_gap: false,
            is_partial: false,
        };
        if period.is_dated() {
            let before = self.busiest(period, |from| self.period_before(calendar, from.start));
            let after = self.busiest(period, |from| self.period_after(calendar, from.end));
            let usual = before.min(after).unwrap_or(0);
            coverage.is_gap = usual >= FEWEST_POSTS_AROUND_GAP
                && GAP_RATIO * self.index().post_count(period) < usual;
            coverage.is_partial = self.is_cut(period, before.is_none(), after.is_none());
        }
        coverage
    }

    /// The most posts in any of the next few periods that `step` leads to from `period`.
    fn busiest(&self, period: Period, step: impl Fn(Period) -> Option<Period>) -> Option<usize> {
        let around = std::iter::successors(step(period), |&period| step(period)).take(NEIGHBOURS);
        around.map(|period| self.index().post_count(period)).max()
    }

    /// Whether the collection's first period starts, or its last ends, with a long silence.
    fn is_cut(&self, period: Period, is_first: bool, is_last: bool) -> bool {
        let posts = self.index().post_count(period) as i64;
        let first = self.index().first_time_from(period.start);
        let last = self.index().last_time_before(period.end);
        let Some((first, last)) = first.zip(last).filter(|_| posts > 0) else { return false };
        let leading = if is_first { first - period.start } else { 0 };
        let trailing = if is_last { period.end - last } else { 0 };
        let silence = leading.max(trailing);
        silence > period.seconds() / PERIOD_PARTS
            && silence.saturating_mul(posts)
                > LEAST_PAUSES * (last - first).max(SHORTEST_STRETCH_SECONDS)
    }
}
