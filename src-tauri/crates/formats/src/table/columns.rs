//! A sample of each column, and which column looks most like each part of a post.

use std::collections::{HashMap, HashSet};

use jiff::tz::TimeZone;
use twiner_text::starts_alike;

use super::{
    header::Header,
    names::{self, Name},
};
use crate::{ids, options::DateOrder, time::WrittenTime};

pub struct Column {
    pub index: usize,
    pub name: Name,
    /// One for each row of the sample.
    pub cells: Vec<Option<String>>,
}

impl Column {
    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().flatten().map(String::as_str)
    }

    /// The share of the filled cells that pass `test`, or 0 if there are none.
    pub fn share(&self, test: impl Fn(&str) -> bool) -> f64 {
        self.values().filter(|value| test(value)).count() as f64
            / self.values().count().max(1) as f64
    }

    pub fn filled(&self) -> f64 {
        self.values().count() as f64 / self.cells.len() as f64
    }

    pub fn distinct(&self) -> f64 {
        self.values().collect::<HashSet<_>>().len() as f64 / self.cells.len() as f64
    }

    pub fn holds_words(&self) -> bool {
        let is_data = |value: &str| {
            value.starts_with("{'")
                || value.starts_with("{\"")
                || value.starts_with("<a href")
                || WrittenTime::parse(value).is_some()
        };
        let is_code =
            |value: &str| ids::is_number(ids::unwrapped(value)) || value.parse::<f64>().is_ok();
        self.share(|value| !is_data(value) && !is_code(value)) >= 0.5
    }

    pub fn holds_prose(&self) -> bool {
        // Scripts without spaces have long "words".
        let is_prose = |value: &str| {
            value.split_whitespace().nth(3).is_some() || (!value.is_ascii() && value.len() > 30)
        };
        self.holds_words() && self.share(is_prose) >= 0.5 && self.filled() >= 0.5
    }
}

/// The column with the highest score, and of equals the first.
pub fn best<Score: PartialOrd>(
    columns: &[Column],
    score: impl Fn(&Column) -> Option<Score>,
) -> Option<usize> {
    let scored = columns.iter().filter_map(|column| Some((score(column)?, column.index)));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, index)| index)
}

pub fn text_column(columns: &[Column]) -> Option<usize> {
    let is_only_column = columns.len() == 1;
    best(columns, |column| {
        let rank = column.name.rank(names::TEXT);
        // "status" and "comment" may be a label beside the real text.
        let is_trusted = rank >= Name::new("message").rank(names::TEXT);
        let has_text_word = column.name.has_any(names::TEXT_WORDS) && column.name.is_of_the_post();
        let tier = match rank {
            Some(_)
                if column.holds_words()
                    && column.filled() >= 0.5
                    && (is_trusted || column.holds_prose()) =>
            {
                4
            }
            _ if has_text_word && column.holds_prose() => 3,
            _ if column.name.is_of_the_post()
                && column.holds_prose()
                && (column.distinct() > 0.2 || is_only_column) =>
            {
                2
            }
            Some(_) if column.holds_words() || (is_trusted && column.filled() == 0.0) => 1,
            _ => return None,
        };
        let size: usize =
            column.values().collect::<HashSet<_>>().iter().map(|value| value.len()).sum();
        Some((tier, !column.name.has_any(names::OF_PROCESSED_TEXT), rank.unwrap_or(0), size))
    })
}

pub fn id_column(columns: &[Column]) -> Option<usize> {
    let is_written_time =
        |value: &str| value.parse::<f64>().is_err() && WrittenTime::parse(value).is_some();
    let has_written_times = columns.iter().any(|column| column.share(is_written_time) > 0.8);
    best(columns, |column| {
        let is_long =
            |id: &str| (ids::is_number(id) && id.len() > 8) || ids::as_float(id).is_some();
        let is_long = column.share(|id| is_long(ids::unwrapped(id))) > 0.9;
        let is_tweets = column.share(|id| {
            ids::unwrapped(id).len() > 16 && ids::tweet_time(ids::unwrapped(id)).is_some()
        }) > 0.9;
        let is_unnamed = column.name.has_any(&["column"])
            && column.share(|id| {
                ids::is_number(id) && (has_written_times || WrittenTime::parse(id).is_none())
            }) > 0.9;
        let fits_unnamed = column.name.is_of_the_post()
            && !column.name.has_any(names::TIME_WORDS)
            && column.distinct() > 0.8
            && (is_tweets || is_unnamed);
        let rank = column.name.rank(names::ID).or(fits_unnamed.then_some(0))?;
        (column.filled() > 0.5).then_some((is_long, is_tweets, rank))
    })
}

/// How many of a column's times are those in the ids.
pub fn agreement(times: &Column, id: &Column) -> f64 {
    let agrees = |(time, id): (&Option<String>, &Option<String>)| {
        let (written, exact) =
            (WrittenTime::parse(time.as_ref()?)?, ids::tweet_time(ids::unwrapped(id.as_ref()?))?);
        let orders = [DateOrder::DayFirst, DateOrder::MonthFirst];
        orders
            .iter()
            .filter_map(|&order| written.resolve(order, &TimeZone::UTC))
            .find(|&time| written.agrees(time, exact))
    };
    times.cells.iter().zip(&id.cells).filter_map(agrees).count() as f64
        / times.values().count().max(1) as f64
}

pub fn time_column(columns: &[Column], id: Option<usize>) -> Option<usize> {
    best(columns, |column| {
        let (name, share) = (&column.name, |test: fn(WrittenTime) -> bool| {
            column.share(|time| WrittenTime::parse(time).is_some_and(test))
        });
        let is_named = name.rank(names::TIME).is_some() || name.has_any(names::TIME_WORDS);
        let needed = if is_named { 0.3 } else { 0.8 };
        let is_bare_number = !is_named && column.share(|time| time.parse::<f64>().is_ok()) > 0.5;
        if Some(column.index) == id || !name.is_of_the_post() || share(|_| true) < needed {
            return None;
        }
        let agrees = id.is_some_and(|id| agreement(column, &columns[id]) > 0.5);
        let has_own_clock =
            share(|time| time.clock.is_some()) > 0.5 || clock_column(columns, column).is_some();
        let quality = (
            agrees,
            column.filled() > 0.5,
            is_named,
            has_own_clock,
            share(|time| time.offset.is_some()) > 0.5,
        );
        (agrees || !is_bare_number).then(|| (quality, name.rank(names::TIME)))
    })
}

pub fn clock_column(columns: &[Column], dates: &Column) -> Option<usize> {
    let has_clock = |time: &str| WrittenTime::parse(time).is_some_and(|time| time.clock.is_some());
    let is_clock = |value: &str| {
        value.contains(':') && !has_clock(value) && has_clock(&format!("2020-01-01 {value}"))
    };
    let fits = |column: &Column| {
        column.name.is_of_the_post()
            && !column.name.has_any(&["duration", "length"])
            && column.share(is_clock) > 0.8
    };
    (dates.share(has_clock) == 0.0).then(|| {
        best(columns, |column| fits(column).then(|| column.name.has_any(names::TIME_WORDS)))
    })?
}

/// With more than summer and winter time in it, a column of zones is the accounts'.
pub fn zone_column(columns: &[Column], times: &Column) -> Option<usize> {
    let has_offset =
        |time: &str| WrittenTime::parse(time).is_some_and(|time| time.offset.is_some());
    let fits = |column: &Column| {
        column.filled() > 0.9
            && column.values().collect::<HashSet<_>>().len() <= 2
            && column
                .values()
                .all(|zone| !zone.contains(' ') && has_offset(&format!("2020-01-01 10:00 {zone}")))
    };
    best(columns, |column| {
        column.name.rank(names::ZONE).filter(|_| times.share(has_offset) == 0.0 && fits(column))
    })
}

pub fn has_shared_ids(id: &Column, text: &Column) -> bool {
    let mut openings = HashMap::new();
    let rows =
        id.cells.iter().zip(&text.cells).filter_map(|(id, text)| id.as_ref().zip(text.as_ref()));
    let clashes =
        rows.filter(|&(id, text)| !starts_alike(openings.entry(id).or_insert(text), text));
    10 * clashes.count() > id.cells.len()
}

pub fn author_column(
    columns: &[Column],
    header: &Header,
    taken: [Option<usize>; 3],
) -> Option<usize> {
    best(columns, |column| {
        let is_name = |value: &str| value.len() < 100 && !value.starts_with(['{', '[']);
        let is_handle = |value: &str| {
            let name = value.trim_start_matches('@');
            name.len() <= 20
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
                && name.parse::<f64>().is_err()
                && !["true", "false"].contains(&name.to_lowercase().as_str())
        };
        let handles = column.share(is_handle) > 0.9;
        let is_hinted = column.name.has_any(names::AUTHOR_WORDS)
            && !column.name.has_any(names::OF_OTHER_POST)
            && !column.name.has_any(&[
                "lang", "language", "location", "timezone", "type", "category", "color", "gender",
            ]);
        let is_unnamed = (!header.is_in_file && column.distinct() > 0.5)
            || (column.name.is_of_the_post() && column.share(|value| value.starts_with('@')) > 0.9);
        let rank = column
            .name
            .rank(names::AUTHOR)
            .or((handles && (is_hinted || is_unnamed)).then_some(0))?;
        (!taken.contains(&Some(column.index)) && column.share(is_name) > 0.9)
            .then(|| (rank, column.distinct()))
    })
}

pub fn has_tweet_ids(columns: &[Column], id: &Column, text: &Column, time: Option<usize>) -> bool {
    if id.share(|id| ids::tweet_time(ids::unwrapped(id)).is_some()) < 0.5 {
        return false;
    }
    if let Some(time) = time {
        return agreement(&columns[time], id) > 0.5;
    }
    let any_name = |words| columns.iter().any(|column| column.name.has_any(words));
    let shows_twitter = any_name(&["tweet", "tweetid", "tid", "twitter", "retweet"])
        || text.share(|text| text.contains("://t.co/") || text.starts_with("RT @")) > 0.0;
    shows_twitter
        || !(any_name(names::OF_OTHER_NETWORK)
            || id.share(|id| ids::may_be_another_networks(ids::unwrapped(id))) > 0.5)
}
