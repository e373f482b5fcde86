//! How well a collection covers a period: its posts, and whether some seem to be missing.

use serde::Serialize;

use super::{Calendar, Counter, Period};

/// How many periods with posts on each side show the usual level.
const NEIGHBOURS: usize = 3;
/// A period with this many times fewer posts than both sides looks like a gap.
const GAP_RATIO: usize = 10;
const FEWEST_POSTS_AROUND_GAP: usize = 30;
/// A silence at the collection's edge must be this many usual pauses long to be a cut.
const LEAST_SILENCE: i64 = 20;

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
    /// The periods that have any post, in order, the undated last.
    pub fn periods<'c>(
        &'c self,
        calendar: &'c Calendar,
        within: Period,
    ) -> impl Iterator<Item = Period> + 'c {
        let first = self.period_after(calendar, within.start);
        std::iter::successors(first, |period| self.period_after(calendar, period.end))
            .take_while(move |period| period.start < within.end)
    }

    /// The period of the first post at or after `time`.
    pub fn period_after(&self, calendar: &Calendar, time: i64) -> Option<Period> {
        let next = self.index().posts_in(Period { start: time, end: i64::MAX }).next()?;
        Some(calendar.period_at(self.index().posts[next].time))
    }

    /// The period of the last post before `time`.
    pub fn period_before(&self, calendar: &Calendar, time: i64) -> Option<Period> {
        let last = self.index().posts_in(Period { start: i64::MIN, end: time }).next_back()?;
        Some(calendar.period_at(self.index().posts[last].time))
    }

    pub fn coverage(&self, calendar: &Calendar, period: Period) -> Coverage {
        let index = self.index();
        let posts = &index.posts[index.posts_in(period)];
        let level = |step: &dyn Fn(Period) -> Option<Period>| {
            let around =
                std::iter::successors(step(period), |&period| step(period)).take(NEIGHBOURS);
            around
                .filter(|period| period.is_dated())
                .map(|period| index.posts_in(period).len())
                .max()
        };
        let before = level(&|period| self.period_before(calendar, period.start));
        let after = level(&|period| self.period_after(calendar, period.end));
        let usual = before.min(after).unwrap_or(0);
        let is_cut = |silence: i64, first: i64, last: i64| {
            silence > period.seconds() / 12
                && silence * posts.len() as i64 > LEAST_SILENCE * (last - first).max(3600)
        };
        let is_partial = period.is_dated()
            && posts.first().zip(posts.last()).is_some_and(|(first, last)| {
                (before.is_none() && is_cut(first.time - period.start, first.time, last.time))
                    || (after.is_none() && is_cut(period.end - last.time, first.time, last.time))
            });
        Coverage {
            posts: self.posts(period).len() as u32,
            other_languages: self.within(&self.other_languages, period).len() as u32,
            is_gap: period.is_dated()
                && usual >= FEWEST_POSTS_AROUND_GAP
                && GAP_RATIO * posts.len() < usual,
            is_partial,
        }
    }
}
