//! Settles from a file's dates and ids how its short dates are read.

use std::collections::HashSet;

use jiff::{civil::Date, tz::TimeZone};

use crate::{draft::Draft, error::Problem, ids, options::DateOrder, time::WrittenTime};

/// Enough rows to show that a column needs no order, or that it keeps to one.
const TELLING_ROWS: usize = 2_000;
/// The other order may fit this share of the dates, which are then slips.
const MOST_SLIPS: f64 = 0.05;
const ORDERS: [DateOrder; 2] = [DateOrder::DayFirst, DateOrder::MonthFirst];

#[derive(Default)]
pub struct DateEvidence {
    rows: usize,
    /// For each of [`ORDERS`], the dates that fit only it.
    votes: [u32; 2],
    has_ids: bool,
    /// The first date that depends on the order, and its line.
    example: Option<(String, u64)>,
    /// The years, if they come first and if they come last.
    years: [HashSet<i16>; 2],
    rules_out_year_first: bool,
}

impl DateEvidence {
    pub fn add(&mut self, line: u64, draft: Draft, zone: &TimeZone) {
        let written = draft.time.as_deref().and_then(WrittenTime::parse);
        let Some(written) = written.filter(|written| written.is_short_date) else {
            self.rows += usize::from(written.is_some() || draft.time.is_none());
            return;
        };
        let [day_first, month_first] = ORDERS.map(|order| written.date(order));
        let year_first = written.date(DateOrder::YearFirst);
        self.rules_out_year_first |= year_first.is_none();
        self.years[0].extend(year_first.map(Date::year));
        self.years[1].extend(day_first.or(month_first).map(Date::year));
        let exact = draft.id.as_deref().filter(|_| !draft.is_id_rounded).and_then(ids::tweet_time);
        let mut fits = ORDERS.map(|order| {
            let times = written.resolve(order, zone).zip(exact);
            times.is_some_and(|(time, exact)| written.agrees(time, exact))
        });
        if fits.contains(&true) {
            self.has_ids = true;
        } else {
            fits = [day_first.is_some(), month_first.is_some()];
        }
        match fits {
            [true, false] => self.votes[0] += 1,
            [false, true] => self.votes[1] += 1,
            _ => {}
        }
        self.rows += usize::from(self.votes != [0, 0]);
        if day_first != month_first || self.may_have_year_first() {
            self.example.get_or_insert((draft.time.unwrap_or_default(), line));
        }
    }

    pub fn is_enough(&self) -> bool {
        self.rows >= TELLING_ROWS && (self.example.is_none() || self.votes != [0, 0])
    }

    /// In 20-03-14, 20-03-15 the number that changes less is likelier to be the year.
    fn may_have_year_first(&self) -> bool {
        !self.rules_out_year_first && !self.has_ids && self.years[0].len() < self.years[1].len()
    }

    /// `None` if the dates read the same either way.
    pub fn order(self, given: Option<DateOrder>) -> Result<Option<DateOrder>, Problem> {
        let total = f64::from(self.votes[0] + self.votes[1]);
        let mut clear = ORDERS.into_iter().zip(self.votes);
        let settled = clear.find(|&(_, votes)| f64::from(votes) > (1.0 - MOST_SLIPS) * total);
        let settled = settled.map(|(order, _)| order).filter(|_| !self.may_have_year_first());
        let order = given.filter(|&given| given == DateOrder::YearFirst).or(settled).or(given);
        let cause = if self.may_have_year_first() {
            "the year first or last, and nothing in the file settles it"
        } else if total > 0.0 {
            "the day or the month first, and the file has dates of both kinds"
        } else {
            "the day or the month first, and nothing in the file settles it"
        };
        match (order, self.example) {
            (None, Some((value, line))) => Err(Problem::AmbiguousDates { value, line, cause }),
            (order, example) => Ok(order.filter(|_| example.is_some() || given.is_some())),
        }
    }
}
