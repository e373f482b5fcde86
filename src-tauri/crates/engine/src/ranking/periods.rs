//! Hours, days and weeks in a time zone, with summer time.

use jiff::{
    Timestamp, ToSpan,
    civil::{Date, DateTime},
    tz::TimeZone,
};
use serde::{Deserialize, Serialize};
use twiner_text::PostFacts;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Hour,
    #[default]
    Day,
    /// From Monday.
    Week,
}

/// A half-open range of Unix seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Period {
    pub start: i64,
    pub end: i64,
}

impl Period {
    pub const ALL: Self = Self { start: i64::MIN, end: i64::MAX };
    pub const DATED: Self = Self { start: i64::MIN, end: PostFacts::UNDATED };
    pub const UNDATED: Self = Self { start: PostFacts::UNDATED, end: i64::MAX };

    pub fn is_dated(self) -> bool {
        self.start > i64::MIN && self.end < PostFacts::UNDATED
    }

    pub fn seconds(self) -> i64 {
        self.end.saturating_sub(self.start)
    }
}

#[derive(Clone, Debug)]
pub struct Calendar {
    pub zone: TimeZone,
    pub unit: Unit,
}

impl Calendar {
    /// The hour, day or week that holds `time`.
    pub fn period_at(&self, time: i64) -> Period {
        let Ok(instant) = Timestamp::from_second(time) else { return Period::UNDATED };
        let civil = self.zone.to_datetime(instant);
        let (first, days) = match self.unit {
            Unit::Hour => {
                let start = time - i64::from(civil.minute()) * 60 - i64::from(civil.second());
                return Period { start, end: start + 3600 };
            }
            Unit::Day => (civil.date(), 1),
            Unit::Week => {
                (civil.date().saturating_sub(civil.weekday().to_monday_zero_offset().days()), 7)
            }
        };
        // Clocks that go back over midnight repeat a part of the day before.
        let start = self.start_of(first).map_or(time, |start| start.min(time));
        Period {
            start,
            end: self.start_of(first.saturating_add(days.days())).unwrap_or(time).max(time + 1),
        }
    }

    fn start_of(&self, date: Date) -> Option<i64> {
        Some(self.zone.to_timestamp(DateTime::from(date)).ok()?.as_second())
    }

    pub fn next(&self, period: Period) -> Period {
        self.period_at(period.end)
    }

    pub fn previous(&self, period: Period) -> Period {
        self.period_at(period.start - 1)
    }

    /// `2014-08-15`; for a week, its Monday; for an hour, `2014-08-15T13:00-05:00`; or `undated`.
    pub fn label(&self, period: Period) -> String {
        let Ok(start) = Timestamp::from_second(period.start) else { return "undated".into() };
        match self.unit {
            Unit::Hour => self.local_time(start),
            Unit::Day | Unit::Week => self.zone.to_datetime(start).date().to_string(),
        }
    }

    /// `2014-08-15T13:46-05:00`.
    pub fn local_time(&self, time: Timestamp) -> String {
        let offset = self.zone.to_offset(time);
        let minutes = offset.seconds() / 60;
        let sign = if minutes < 0 { '-' } else { '+' };
        format!(
            "{}{sign}{:02}:{:02}",
            offset.to_datetime(time).strftime("%Y-%m-%dT%H:%M"),
            minutes.abs() / 60,
            minutes.abs() % 60
        )
    }

    /// The period that holds what a label names, whichever unit wrote it.
    pub fn parse(&self, label: &str) -> Option<Period> {
        if label.eq_ignore_ascii_case("undated") {
            return Some(Period::UNDATED);
        }
        let civil = || self.zone.to_timestamp(label.parse::<DateTime>().ok()?).ok();
        Some(self.period_at(label.parse::<Timestamp>().ok().or_else(civil)?.as_second()))
    }
}
