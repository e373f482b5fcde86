//! Periods of time, and the hours, days, weeks and months of a time zone, with summer time.

use std::{fmt, str::FromStr};

use jiff::{
    Timestamp, ToSpan,
    civil::{Date, DateTime},
    tz::TimeZone,
};
use serde::{Deserialize, Serialize};
use twiner_text::PostFacts;

const HOUR_SECONDS: i64 = 3600;

/// The length of one bar of a chart, or of one ranking in a series.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Hour,
    #[default]
    Day,
    /// From Monday.
    Week,
    Month,
}

impl Unit {
    /// Finest first.
    pub const ALL: [Self; 4] = [Self::Hour, Self::Day, Self::Week, Self::Month];

    /// As a noun.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hour => "hour",
            Self::Day => "day",
            Self::Week => "week",
            Self::Month => "month",
        }
    }
}

/// The time from one instant up to another, in Unix seconds. It is the same in every zone and unit.
///
/// As text it is `all`, `undated`, or `START/END`, with `..` for an open end:
///
/// ```
/// use twiner_engine::periods::Period;
///
/// let hour: Period = "2014-08-15T18:00:00Z/2014-08-15T19:00:00Z".parse().unwrap();
/// assert_eq!(hour.seconds(), 3600);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Period {
    pub start: i64,
    pub end: i64,
}

/// Why some text names no period.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PeriodError {
    #[error("“{0}” is not a day or an hour. Write it like 2014-08-15 or 2014-08-15T13:00.")]
    Unreadable(String),
    #[error("The range ends before it starts.")]
    Backwards,
}

impl Period {
    /// Every post, the undated ones too.
    pub const ALL: Self = Self { start: i64::MIN, end: i64::MAX };
    /// Every post that has a time.
    pub const DATED: Self = Self { start: i64::MIN, end: PostFacts::UNDATED };
    /// The posts without a time, which sort after all others.
    pub const UNDATED: Self = Self { start: PostFacts::UNDATED, end: i64::MAX };

    /// Whether both of its ends are real instants.
    pub fn is_dated(self) -> bool {
        self.start > i64::MIN && self.end < PostFacts::UNDATED
    }

    /// Its length.
    pub fn seconds(self) -> i64 {
        self.end.saturating_sub(self.start)
    }

    /// Whether all of `other` is inside it.
    pub fn covers(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// The part of it that is inside `bounds`.
    #[must_use]
    pub fn clipped_to(self, bounds: Self) -> Self {
        Self { start: self.start.max(bounds.start), end: self.end.min(bounds.end) }
    }
}

impl Default for Period {
    fn default() -> Self {
        Self::ALL
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ALL => f.write_str("all"),
            Self::UNDATED => f.write_str("undated"),
            Self { start, end } => write!(f, "{}/{}", instant_text(start), instant_text(end)),
        }
    }
}

fn instant_text(time: i64) -> String {
    Timestamp::from_second(time).map_or("..".into(), |instant| instant.to_string())
}

fn parse_instant(text: &str, open_end: i64) -> Option<i64> {
    if text == ".." { Some(open_end) } else { text.parse().ok().map(Timestamp::as_second) }
}

impl FromStr for Period {
    type Err = PeriodError;

    fn from_str(text: &str) -> Result<Self, PeriodError> {
        let period = match (text, text.split_once('/')) {
            ("all", _) => Some(Self::ALL),
            ("undated", _) => Some(Self::UNDATED),
            (_, Some((start, end))) => parse_instant(start, Self::DATED.start)
                .zip(parse_instant(end, Self::DATED.end))
                .map(|(start, end)| Self { start, end }),
            _ => None,
        };
        match period {
            None => Err(PeriodError::Unreadable(text.into())),
            Some(period) if period.start >= period.end => Err(PeriodError::Backwards),
            Some(period) => Ok(period),
        }
    }
}

impl From<Period> for String {
    fn from(period: Period) -> Self {
        period.to_string()
    }
}

impl TryFrom<String> for Period {
    type Error = PeriodError;

    fn try_from(text: String) -> Result<Self, PeriodError> {
        text.parse()
    }
}

#[cfg(feature = "specta")]
impl specta::Type for Period {
    fn definition(types: &mut specta::Types) -> specta::datatype::DataType {
        String::definition(types)
    }
}

/// A period with the words for it in some zone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct LabelledPeriod {
    pub period: Period,
    /// The unit that it is a whole number of.
    pub unit: Unit,
    /// The labels of its first and its last unit. An open end has none.
    pub first: Option<String>,
    pub last: Option<String>,
}

/// `2014-08-15`, `2014-08-09/2014-08-15` or `all`.
impl fmt::Display for LabelledPeriod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.first.as_deref(), self.last.as_deref()) {
            (None, None) => f.write_str("all"),
            (Some(first), Some(last)) if first == last => f.write_str(first),
            (first, last) => write!(f, "{}/{}", first.unwrap_or(".."), last.unwrap_or("..")),
        }
    }
}

/// Cuts time into units in one zone.
#[derive(Clone, Debug)]
pub struct Calendar {
    pub zone: TimeZone,
    pub unit: Unit,
}

impl Calendar {
    /// The same zone in another unit.
    #[must_use]
    pub fn in_unit(&self, unit: Unit) -> Self {
        Self { zone: self.zone.clone(), unit }
    }

    /// The hour, day, week or month that holds `time`.
    pub fn period_at(&self, time: i64) -> Period {
        let Ok(instant) = Timestamp::from_second(time) else { return Period::UNDATED };
        let civil = self.zone.to_datetime(instant);
        let (first_day, length) = match self.unit {
            Unit::Hour => {
                let start = time - i64::from(civil.minute()) * 60 - i64::from(civil.second());
                return Period { start, end: start + HOUR_SECONDS };
            }
            Unit::Day => (civil.date(), 1.day()),
            Unit::Week => {
                let since_monday = civil.weekday().to_monday_zero_offset().days();
                (civil.date().saturating_sub(since_monday), 1.week())
            }
            Unit::Month => (civil.date().first_of_month(), 1.month()),
        };
        let start = self.start_of(first_day).unwrap_or(Timestamp::MIN.as_second());
        let end = first_day.checked_add(length).ok().and_then(|next| self.start_of(next));
        // The last period of the year 9999 ends where time does.
        let end = end.unwrap_or(Timestamp::MAX.as_second() + 1);
        // Clocks that go back over midnight repeat a part of the day before.
        Period { start: start.min(time), end: end.max(time + 1) }
    }

    fn start_of(&self, date: Date) -> Option<i64> {
        Some(self.zone.to_timestamp(DateTime::from(date)).ok()?.as_second())
    }

    /// The unit after `period`.
    pub fn next(&self, period: Period) -> Period {
        self.period_at(period.end)
    }

    /// The unit before `period`.
    pub fn previous(&self, period: Period) -> Period {
        self.period_at(period.start - 1)
    }

    /// Of one unit: `2014-08-15`, which for a week or a month is its first day;
    /// `2014-08-15T13:00-05:00` for an hour; or `undated`.
    pub fn label(&self, period: Period) -> String {
        let Ok(start) = Timestamp::from_second(period.start) else { return "undated".into() };
        match self.unit {
            Unit::Hour => self.local_time(start),
            _ => self.zone.to_datetime(start).date().to_string(),
        }
    }

    /// Words any period truly: in this calendar's unit if it fits, or else in days or hours.
    pub fn labelled(&self, period: Period) -> LabelledPeriod {
        if period == Period::UNDATED {
            let label = Some(self.label(period));
            return LabelledPeriod { period, unit: self.unit, first: label.clone(), last: label };
        }
        let mut units = [self.unit, Unit::Day].into_iter();
        let unit = units.find(|&unit| self.in_unit(unit).fits(period)).unwrap_or(Unit::Hour);
        let calendar = self.in_unit(unit);
        let first = (period.start > i64::MIN).then(|| calendar.label(period));
        let last = (period.end < Period::DATED.end).then(|| match unit {
            // An hour of one zone may start at half past in another.
            Unit::Hour => calendar.label(Period { start: period.end - HOUR_SECONDS, ..period }),
            _ => calendar.label(calendar.period_at(period.end - 1)),
        });
        LabelledPeriod { period, unit, first, last }
    }

    /// Whether each end of `period` is open, or at the edge of a unit.
    fn fits(&self, period: Period) -> bool {
        let starts_whole =
            period.start == i64::MIN || self.period_at(period.start).start == period.start;
        let ends_whole =
            period.end >= Period::DATED.end || self.period_at(period.end - 1).end == period.end;
        starts_whole && ends_whole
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

    /// The unit that holds what a label names. A plain date means at least its whole day.
    pub fn parse(&self, label: &str) -> Result<Period, PeriodError> {
        if label.eq_ignore_ascii_case("undated") {
            return Ok(Period::UNDATED);
        }
        let instant = label
            .parse::<Timestamp>()
            .or_else(|_| label.parse::<DateTime>().and_then(|civil| self.zone.to_timestamp(civil)));
        let instant = instant.map_err(|_| PeriodError::Unreadable(label.into()))?;
        let unit = if label.contains(':') { self.unit } else { self.unit.max(Unit::Day) };
        Ok(self.in_unit(unit).period_at(instant.as_second()))
    }

    /// From the unit that holds `first` to the one that holds `last`. With neither, every post.
    pub fn range(&self, first: Option<&str>, last: Option<&str>) -> Result<Period, PeriodError> {
        if first.is_none() && last.is_none() {
            return Ok(Period::ALL);
        }
        let mut period = Period::DATED;
        if let Some(first) = first {
            period.start = self.parse(first)?.start;
        }
        if let Some(last) = last {
            period.end = self.parse(last)?.end;
        }
        if period.start < period.end { Ok(period) } else { Err(PeriodError::Backwards) }
    }
}
