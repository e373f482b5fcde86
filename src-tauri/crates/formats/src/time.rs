//! Times as files spell them. `jiff` reads and checks them; this module only evens out spellings.

use std::sync::LazyLock;

use jiff::{
    Timestamp,
    civil::{Date, DateTime, Time},
    fmt::temporal::{DateTimeParser, Pieces},
    tz::{Offset, TimeZone},
};
use regex::Regex;

use crate::{error::Problem, options::DateOrder};

/// Hours from UTC. Names that several zones share, such as IST, are left out and so count as none.
const ZONE_NAMES: &[(&str, f32)] = &[
    ("z", 0.0),
    ("utc", 0.0),
    ("gmt", 0.0),
    ("wet", 0.0),
    ("west", 1.0),
    ("bst", 1.0),
    ("cet", 1.0),
    ("cest", 2.0),
    ("eet", 2.0),
    ("eest", 3.0),
    ("msk", 3.0),
    ("sgt", 8.0),
    ("hkt", 8.0),
    ("jst", 9.0),
    ("kst", 9.0),
    ("acst", 9.5),
    ("aest", 10.0),
    ("aedt", 11.0),
    ("nzst", 12.0),
    ("nzdt", 13.0),
    ("est", -5.0),
    ("edt", -4.0),
    ("cst", -6.0),
    ("cdt", -5.0),
    ("mst", -7.0),
    ("mdt", -6.0),
    ("pst", -8.0),
    ("pdt", -7.0),
];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const FILLERS: &[&str] =
    &["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "at", "of"];
/// 1995 to 2065, in days of a spreadsheet and in seconds of Unix.
const SERIAL_DAYS: std::ops::Range<f64> = 34_700.0..60_300.0;
const UNIX_SECONDS: std::ops::Range<f64> = 788e6..3e9;
const SERIAL_DAY_OF_1970: f64 = 25_569.0;

/// A time as written, before the file's date order and zone are applied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrittenTime {
    /// By [`DateOrder`].
    dates: [Option<Date>; 3],
    /// Written like 01/02/2024, in numbers with the year last.
    pub is_short_date: bool,
    pub clock: Option<Time>,
    pub offset: Option<Offset>,
}

impl WrittenTime {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_start_matches('\'');
        if text.len() > 80 {
            return None;
        }
        if let Ok(number) = text.parse() {
            return Self::from_number(number);
        }
        if let Ok(pieces) = Pieces::parse(text) {
            return Some(Self::new(pieces.date(), pieces.time(), pieces.to_numeric_offset()));
        }
        let as_tweet = Timestamp::strptime("%a %b %d %T %z %Y", text);
        as_tweet.map(Self::from).ok().or_else(|| Self::from_words(&text.to_lowercase()))
    }

    fn new(date: Date, clock: Option<Time>, offset: Option<Offset>) -> Self {
        Self { dates: [Some(date); 3], is_short_date: false, clock, offset }
    }

    fn from_unix(second: f64) -> Option<Self> {
        Timestamp::from_second(second as i64).ok().map(Self::from)
    }

    fn from_number(number: f64) -> Option<Self> {
        if SERIAL_DAYS.contains(&number) {
            let time = Self::from_unix(((number - SERIAL_DAY_OF_1970) * 86_400.0).round())?;
            return Some(Self {
                clock: time.clock.filter(|_| number.fract() > 0.0),
                offset: None,
                ..time
            });
        }
        let digits = number.to_string();
        if digits.starts_with("20") && matches!(digits.len(), 8 | 12 | 14) {
            let (date, clock) = digits.split_at(8);
            return Some(Self::new(date.parse().ok()?, clock.parse().ok(), None));
        }
        [1.0, 1e3, 1e6, 1e9]
            .into_iter()
            .map(|unit| number / unit)
            .find(|s| UNIX_SECONDS.contains(s))
            .and_then(Self::from_unix)
    }

    fn from_words(text: &str) -> Option<Self> {
        static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
            let clock =
                r"t?([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:[.,][0-9]+)?)?\s*(?:([ap])\.?m\b\.?)?";
            let zone =
                r"\s*(?:(?:gmt|utc)?([+-][0-9]{1,2}):?([0-9]{2})?\b|([a-z]+)\b)?(?:\s*\(.*\))?";
            Regex::new(&format!("{clock}{zone}")).expect("a valid pattern")
        });
        let Some(found) = CLOCK.captures(text) else { return Self::from_date_words(text) };
        let number = |group| found.get(group).and_then(|digits| digits.as_str().parse::<i8>().ok());
        let hour = match found.get(4).map(|half| half.as_str()) {
            Some("p") => number(1)? % 12 + 12,
            Some(_) => number(1)? % 12,
            None => number(1)?,
        };
        let clock = Time::new(hour, number(2)?, number(3).unwrap_or(0), 0).ok()?;
        let word = found.get(7).map_or("", |word| word.as_str());
        let named = ZONE_NAMES
            .iter()
            .find(|(name, _)| *name == word)
            .map(|(_, hours)| (hours * 60.0) as i32);
        let numeric = found.get(5).zip(number(5)).map(|(sign, hours)| {
            let minutes = i32::from(hours.abs()) * 60 + i32::from(number(6).unwrap_or(0));
            if sign.as_str().starts_with('-') { -minutes } else { minutes }
        });
        let offset = numeric.or(named).and_then(|minutes| Offset::from_seconds(minutes * 60).ok());
        let whole = found.get(0)?;
        let month = if month_number(word).is_some() { word } else { "" };
        let date = Self::from_date_words(&format!(
            "{} {month} {}",
            &text[..whole.start()],
            &text[whole.end()..]
        ))?;
        Some(Self { clock: Some(clock), offset, ..date })
    }

    fn from_date_words(text: &str) -> Option<Self> {
        let mut month = None;
        let mut numbers = Vec::new();
        for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
            let digits = ["st", "nd", "rd", "th"]
                .iter()
                .find_map(|end| word.strip_suffix(end))
                .unwrap_or(word);
            match (digits.parse::<i16>(), month_number(word)) {
                (Ok(number), _) => numbers.push(number),
                (_, Some(number)) => month = Some(number),
                _ if is_filler(word) || ZONE_NAMES.iter().any(|(name, _)| *name == word) => {}
                _ => return None,
            }
        }
        let date = match (month, &numbers[..]) {
            (Some(month), &[year @ 100..=9999, day] | &[day, year])
            | (None, &[year @ 100..=9999, month, day]) => date(year, month, day)?,
            (None, &[first, second, year]) => {
                let dates = [
                    date(year, second, first),
                    date(year, first, second),
                    date(first, second, year).filter(|_| first > 5),
                ];
                dates.into_iter().flatten().next()?;
                return Some(Self { dates, is_short_date: true, clock: None, offset: None });
            }
            _ => return None,
        };
        Some(Self::new(date, None, None))
    }

    pub fn date(self, order: DateOrder) -> Option<Date> {
        self.dates[order as usize]
    }

    /// The instant, cut to the second. `zone` applies if the time names none.
    pub fn resolve(self, order: DateOrder, zone: &TimeZone) -> Option<Timestamp> {
        let date = self.date(order)?;
        let clock = self.clock.unwrap_or_default();
        let civil = DateTime::from_parts(
            date,
            Time::new(clock.hour(), clock.minute(), clock.second(), 0).ok()?,
        );
        self.offset
            .map_or_else(|| zone.to_timestamp(civil), |offset| offset.to_timestamp(civil))
            .ok()
    }

    /// Whether `written`, this time as resolved, is `exact` but for a zone or missing precision.
    pub fn agrees(self, written: Timestamp, exact: Timestamp) -> bool {
        let gap = exact.as_second() - written.as_second();
        // Databases write a plain date as its midnight.
        match self.clock.filter(|&clock| clock != Time::midnight()) {
            Some(clock) => {
                let slack = if clock.second() == 0 { 60 } else { 2 };
                gap.abs() < 15 * 3600 && (gap + slack).rem_euclid(15 * 60) <= 2 * slack
            }
            None => (-15 * 3600..39 * 3600).contains(&gap),
        }
    }
}

impl From<Timestamp> for WrittenTime {
    fn from(time: Timestamp) -> Self {
        let civil = Offset::UTC.to_datetime(time);
        Self::new(civil.date(), Some(civil.time()), Some(Offset::UTC))
    }
}

fn is_filler(word: &str) -> bool {
    word.len() >= 2 && FILLERS.iter().any(|filler| filler.starts_with(word))
}

/// A year of two digits is of this century.
fn date(year: i16, month: i16, day: i16) -> Option<Date> {
    let year = if year < 100 { year + 2000 } else { year };
    if year <= 1900 {
        return None;
    }
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}

fn month_number(word: &str) -> Option<i16> {
    let index = MONTHS.iter().position(|month| word.len() >= 3 && month.starts_with(word))?;
    Some(index as i16 + 1)
}

/// A zone by its IANA name, or a fixed offset such as `+02:00`.
pub fn parse_zone(name: &str) -> Result<TimeZone, Problem> {
    DateTimeParser::new()
        .parse_time_zone(name.trim())
        .map_err(|_| Problem::UnknownZone(name.to_owned()))
}
