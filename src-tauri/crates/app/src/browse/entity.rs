//! One entity's panel, and the timelines of several.

use serde::Serialize;
use twiner_engine::{
    entities::{EntityId, Kind},
    ranking::{Calendar, Filter, Period, Unit},
};
use twiner_text::{EntityType, fold};

use super::{EntityRow, Lens, Ranker, Span, View, periods_from};
use crate::{Error, Library, Result, corrections::find_entity};

const MOST_RELATED: usize = 6;
const MOST_SPELLINGS: usize = 200;
/// A small chart uses the finest unit that gives at most this many bars.
const MOST_PANEL_PERIODS: i64 = 120;
const MOST_PERIODS: usize = 200_000;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct EntityDetail {
    pub row: EntityRow,
    pub first_seen: Option<String>,
    /// With their uses on all days.
    pub spellings: Vec<(String, u32)>,
    /// With the posts that they share with it.
    pub related: Vec<BriefEntity>,
    /// Over the span, and over the whole collection.
    pub timeline: Timelines,
    pub whole_timeline: Timelines,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct BriefEntity {
    pub entity: String,
    pub name: String,
    pub entity_type: Option<EntityType>,
    pub posts: u32,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Timelines {
    pub unit: Unit,
    pub labels: Vec<String>,
    /// All posts in each period, and whether some seem to be missing.
    pub totals: Vec<(u32, bool)>,
    /// Each entity's name, and its posts in each period.
    pub series: Vec<(String, Vec<u32>)>,
}

impl Library {
    pub fn entity(&self, view: &View, span: &Span, name: &str) -> Result<EntityDetail> {
        self.look(view, |lens| {
            let (entities, period) = (lens.entities, lens.period(span)?);
            let id = find_entity(entities, name)?;
            let related = |(other, shared_posts)| lens.brief(other, shared_posts);
            let spellings = entities.spellings(id).into_iter().take(MOST_SPELLINGS);
            Ok(EntityDetail {
                row: Ranker::new(lens, period).row(id),
                first_seen: lens
                    .local_time(entities.index().posts[entities.first_post(id) as usize].time),
                spellings: spellings.map(|(typed, uses)| (typed.to_owned(), uses)).collect(),
                related: lens
                    .counter
                    .related(period, id, MOST_RELATED)
                    .into_iter()
                    .map(related)
                    .collect(),
                timeline: lens.fitted_timelines(period, &[id])?,
                whole_timeline: lens.fitted_timelines(Period::DATED, &[id])?,
            })
        })
    }

    /// The commonest names with `typed` in a spelling, over the whole collection.
    pub fn find_entities(&self, view: &View, typed: &str) -> Result<Vec<BriefEntity>> {
        let names = View {
            filter: Filter { kind: Kind::of(typed), types: Vec::new(), ..view.filter.clone() },
            ..view.clone()
        };
        self.look(&names, |lens| {
            let (tally, matching) =
                (lens.counter.tally(Period::ALL), lens.entities.matching(&fold(typed.trim())));
            let ids = lens.counter.most_named(&tally, MOST_RELATED, |id| matching[id as usize]);
            Ok(ids.into_iter().map(|id| lens.brief(id, tally.by_entity[id as usize])).collect())
        })
    }

    /// The posts of several entities in each period of `span`.
    pub fn timelines(&self, view: &View, span: &Span, names: &[String]) -> Result<Timelines> {
        self.look(view, |lens| {
            lens.timelines(&lens.calendar, lens.period(span)?, &lens.find_all(names)?)
        })
    }
}

impl Lens<'_> {
    fn brief(&self, id: EntityId, posts: u32) -> BriefEntity {
        let entities = self.entities;
        BriefEntity {
            entity: entities.reference(id).into(),
            name: entities.name(id).into(),
            entity_type: entities.entity_type(id),
            posts,
        }
    }

    pub fn find_all(&self, names: &[String]) -> Result<Vec<EntityId>> {
        let mut ids = names
            .iter()
            .map(|name| find_entity(self.entities, name))
            .collect::<Result<Vec<_>>>()?;
        if let Some(&hidden) = ids.iter().find(|&&id| self.entities.is_hidden(id)) {
            return Err(Error::failed(format!(
                "“{}” is marked as not an entity. Undo that correction to see its posts.",
                self.entities.name(hidden)
            )));
        }
        let mut seen = foldhash::HashSet::default();
        ids.retain(|&id| seen.insert(id));
        Ok(ids)
    }

    pub fn fitted_timelines(&self, period: Period, ids: &[EntityId]) -> Result<Timelines> {
        let hours = Calendar { unit: Unit::Hour, ..self.calendar.clone() };
        let covered = if period.is_dated() { Some(period) } else { self.occupied(&hours, period) };
        let unit = match covered.map_or(0, Period::seconds) / MOST_PANEL_PERIODS {
            0..=1800 => Unit::Hour,
            1801..=86_400 => Unit::Day,
            _ => Unit::Week,
        };
        self.timelines(&Calendar { unit, ..hours }, period, ids)
    }

    pub fn timelines(
        &self,
        calendar: &Calendar,
        period: Period,
        ids: &[EntityId],
    ) -> Result<Timelines> {
        let covered =
            if period.is_dated() { Some(period) } else { self.occupied(calendar, period) };
        let all = covered.into_iter().flat_map(|covered| {
            let periods = periods_from(calendar, calendar.period_at(covered.start));
            periods.take_while(move |next| next.start < covered.end)
        });
        let periods: Vec<_> = all.take(MOST_PERIODS + 1).collect();
        if periods.len() > MOST_PERIODS {
            return Err(Error::failed(
                "That is too many periods for a timeline. Choose days or weeks, or a shorter range.",
            ));
        }
        let total = |&period: &Period| {
            let coverage = self.counter.coverage(calendar, period);
            (coverage.posts, coverage.is_gap)
        };
        // A week at the edge may reach outside the span.
        let clipped: Vec<_> = periods
            .iter()
            .map(|part| Period {
                start: part.start.max(period.start),
                end: part.end.min(period.end),
            })
            .collect();
        let names = ids.iter().map(|&id| self.entities.name(id).to_owned());
        Ok(Timelines {
            unit: calendar.unit,
            labels: periods.iter().map(|&period| calendar.label(period)).collect(),
            totals: clipped.iter().map(total).collect(),
            series: names.zip(self.counter.timelines(&clipped, ids)).collect(),
        })
    }
}
