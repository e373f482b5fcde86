//! Looking at an analysed collection. Nothing here tags or writes.

mod entity;
mod overview;
mod posts;
mod ranking;
mod reason;

use std::sync::Arc;

pub use entity::{BriefEntity, EntityDetail, Timelines};
pub use overview::{Overview, OverviewQuery};
pub(crate) use posts::PostList;
pub use posts::{PostPage, PostQuery};
pub(crate) use ranking::Ranker;
pub use ranking::{Change, EntityRow, Order, Ranking, Selection};
use serde::{Deserialize, Serialize};
use twiner_engine::{
    Method,
    entities::{Entities, EntityId},
    ranking::{Calendar, Counter, Filter, Languages, Period, Unit},
};
use twiner_store::{CollectionFile, CollectionRecord};

use twiner_text::LookupStats;

use crate::{Error, Library, Result, collections::calendar};

/// A collection as the user has chosen to see it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct View {
    pub collection: u32,
    pub method: Method,
    /// `None` for the collection's own.
    pub zone: Option<String>,
    pub unit: Unit,
    pub filter: Filter,
}

/// The periods from the one that holds `first` to the one that holds `last`.
/// With neither, the whole collection, its undated posts included.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Span {
    pub first: Option<String>,
    pub last: Option<String>,
}

/// What every answer about a [`View`] starts from.
pub(crate) struct Lens<'a> {
    pub library: &'a Library,
    pub view: &'a View,
    pub record: CollectionRecord,
    pub file: CollectionFile,
    pub calendar: Calendar,
    pub entities: &'a Arc<Entities>,
    pub counter: &'a Counter,
    pub watched: Vec<EntityId>,
}

impl Library {
    pub(crate) fn look<T>(
        &self,
        view: &View,
        answer: impl FnOnce(&Lens) -> Result<T>,
    ) -> Result<T> {
        let mut filter = view.filter.clone();
        if filter.languages == Languages::Other(self.language(view.collection, &view.method)?) {
            filter.languages = Languages::Own;
        }
        let counter = &*self.counter(view.collection, &view.method, &filter)?;
        let entities = &counter.entities;
        let (record, file) = self.open_collection(view.collection)?;
        let calendar = calendar(view.zone.as_ref().unwrap_or(&record.timezone), view.unit)?;
        let watched = self
            .watchlist(view.collection)?
            .iter()
            .filter_map(|name| entities.find(name))
            .collect();
        answer(&Lens { library: self, view, record, file, calendar, entities, counter, watched })
    }
}

impl Lens<'_> {
    pub fn zone_name(&self) -> &str {
        self.view.zone.as_ref().unwrap_or(&self.record.timezone)
    }

    /// Over the batches that reach into `period`.
    pub fn lookups(&self, period: Period) -> Result<Option<LookupStats>> {
        let is_lookup = matches!(self.view.method, Method::Lookup(_));
        let key = is_lookup
            .then(|| self.library.analysis_key(&self.record, &self.view.method))
            .transpose()?;
        let Some(analysis) = key.map(|key| self.file.find_analysis(&key)).transpose()?.flatten()
        else {
            return Ok(None);
        };
        let batches =
            self.file.batches(analysis)?.into_iter().zip(self.file.batch_stats(analysis)?);
        let within = batches.filter(|((_, extent), _)| {
            let times = extent.times.clone().unwrap_or(Period::UNDATED.start..Period::UNDATED.end);
            times.start < period.end && period.start < times.end
        });
        Ok(LookupStats::sum(within.filter_map(|(_, stats)| stats.lookups)))
    }

    pub fn period(&self, span: &Span) -> Result<Period> {
        let parse =
            |label: &Option<String>| label.as_deref().map(|label| self.parse(label)).transpose();
        let period = match (parse(&span.first)?, parse(&span.last)?) {
            (None, None) => return Ok(Period::ALL),
            (first, last) => Period {
                start: first.unwrap_or(Period::DATED).start,
                end: last.unwrap_or(Period::DATED).end,
            },
        };
        if period.start < period.end {
            Ok(period)
        } else {
            Err(Error::invalid("The range ends before it starts."))
        }
    }

    /// A plain date means its whole day, also when the unit is hours.
    fn parse(&self, label: &str) -> Result<Period> {
        let unit = if self.view.unit == Unit::Hour && !label.contains(':') {
            Unit::Day
        } else {
            self.view.unit
        };
        let period = Calendar { unit, ..self.calendar.clone() }.parse(label);
        period.ok_or_else(|| {
            Error::invalid(format!(
                "“{label}” is not a day or an hour. Write it like 2014-08-15 or 2014-08-15T13:00."
            ))
        })
    }

    pub fn span(&self, period: Period) -> Span {
        let label = |time| self.calendar.label(self.calendar.period_at(time));
        let last = (period.end != Period::DATED.end && period != Period::ALL)
            .then(|| label(period.end - 1));
        Span { first: (period.start > i64::MIN).then(|| label(period.start)), last }
    }

    /// `2014-08-15`, `2014-08-09/2014-08-15` or `all`.
    pub fn label(&self, period: Period) -> String {
        match self.span(period) {
            Span { first: None, last: None } => "all".into(),
            Span { first: Some(first), last: Some(last) } if first == last => first,
            Span { first, last } => {
                format!("{}/{}", first.as_deref().unwrap_or(".."), last.as_deref().unwrap_or(".."))
            }
        }
    }

    /// A time in the viewing zone, with its offset.
    pub fn local_time(&self, time: i64) -> Option<String> {
        Some(self.calendar.local_time(jiff::Timestamp::from_second(time).ok()?))
    }

    /// The part of `period` from the first dated post in it to the last, in whole units of `calendar`.
    pub fn occupied(&self, calendar: &Calendar, period: Period) -> Option<Period> {
        let first =
            self.counter.period_after(calendar, period.start).filter(|first| first.is_dated())?;
        let last = self.counter.period_before(calendar, period.end.min(Period::DATED.end))?;
        (first.start <= last.start).then_some(Period { start: first.start, end: last.end })
    }
}

/// `first` and the periods after it, empty ones too.
pub(crate) fn periods_from(calendar: &Calendar, first: Period) -> impl Iterator<Item = Period> {
    std::iter::successors(Some(first), |&period| Some(calendar.next(period)))
        .take_while(|period| period.is_dated())
}
