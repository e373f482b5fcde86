//! Counts over time, and the steps that a timeline takes.

use super::counter::Counter;
use crate::{
    entities::EntityId,
    periods::{Calendar, Period, Unit},
};

/// A longer time without any post is one step, so a post with a wild date cannot swell a timeline.
const LONGEST_SILENCE_SECONDS: i64 = 366 * 86_400;

impl Counter {
    /// The calendar's periods that make up `period`, empty ones too, and cut to it at the ends.
    /// An open end stops at the first or the last dated post.
    pub fn steps<'c>(
        &'c self,
        calendar: &'c Calendar,
        period: Period,
    ) -> impl Iterator<Item = Period> + 'c {
        let covered =
            if period.is_dated() { Some(period) } else { self.occupied(calendar, period) };
        covered.into_iter().flat_map(move |covered| {
            let first = self.step_from(calendar, covered.start, covered.end);
            std::iter::successors(first, move |step| {
                self.step_from(calendar, step.end, covered.end)
            })
        })
    }

    fn step_from(&self, calendar: &Calendar, start: i64, limit: i64) -> Option<Period> {
        let unit = calendar.period_at(start);
        if start >= limit || !unit.is_dated() {
            return None;
        }
        let next_with_posts = self.period_after(calendar, start);
        let silence_end = next_with_posts.map_or(limit, |next| next.start.min(limit));
        let is_long_silence = silence_end - start > LONGEST_SILENCE_SECONDS;
        Some(Period { start, end: if is_long_silence { silence_end } else { unit.end.min(limit) } })
    }

    /// The finest unit, from the calendar's own on, that covers `period` in at most `most` steps.
    pub fn fitting_unit(&self, calendar: &Calendar, period: Period, most: usize) -> Unit {
        let mut units = Unit::ALL.into_iter().filter(|&unit| unit >= calendar.unit);
        units
            .find(|&unit| self.steps(&calendar.in_unit(unit), period).nth(most).is_none())
            .unwrap_or(Unit::Month)
    }

    /// For each entity, its posts in each of `steps`, which follow one another.
    pub fn timelines(&self, steps: &[Period], ids: &[EntityId]) -> Vec<Vec<u32>> {
        let mut counts = vec![vec![0; steps.len()]; ids.len()];
        if let Some((first, last)) = steps.first().zip(steps.last()) {
            let mut step = 0;
            self.each_use(Period { start: first.start, end: last.end }, ids, |place, post| {
                while steps[step].end <= post.facts().time {
                    step += 1;
                }
                counts[place][step] += 1;
            });
        }
        counts
    }
}
