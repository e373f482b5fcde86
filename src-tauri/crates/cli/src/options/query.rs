//! Which posts and entities to look at, and in what order.

use clap::Args;
use twiner_app::{
    Collection, EntityType, Failure, Filter, Kind, Languages, Method, Order, Query, Unit,
    browse::period_between,
};

use super::choice::one_of;
use crate::result::Result;

pub const ENTITY_TYPES: &[(&str, EntityType)] = &[
    ("PER", EntityType::Per),
    ("LOC", EntityType::Loc),
    ("ORG", EntityType::Org),
    ("MISC", EntityType::Misc),
];
const UNITS: &[(&str, Unit)] =
    &[("hour", Unit::Hour), ("day", Unit::Day), ("week", Unit::Week), ("month", Unit::Month)];
const KINDS: &[(&str, Kind)] =
    &[("names", Kind::Names), ("accounts", Kind::Accounts), ("cashtags", Kind::Cashtags)];
const ORDERS: &[(&str, Order)] = &[
    ("posts", Order::Posts),
    ("rise", Order::Rise),
    ("central", Order::Central),
    ("score", Order::Score),
];

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Periods and filters")]
pub struct FilterOptions {
    /// One day, such as 2014-08-15, or “undated” [default: every day]
    #[arg(long, conflicts_with_all = ["from", "to"])]
    day: Option<String>,
    /// The first day, or an hour such as 2014-08-15T13:00
    #[arg(long, value_name = "DAY")]
    from: Option<String>,
    /// The last day or hour, included
    #[arg(long, value_name = "DAY")]
    to: Option<String>,
    /// The length of a period [default: day, or hour for a range of hours]
    #[arg(long, value_parser = one_of(UNITS))]
    unit: Option<Unit>,
    /// The zone in which periods start, such as Europe/Paris [default: the collection's, or UTC]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    pub timezone: Option<String>,
    /// What to count [default: names]
    #[arg(long, value_parser = one_of(KINDS))]
    kind: Option<Kind>,
    /// Only names of these types, separated by commas
    #[arg(long = "type", value_name = "TYPE", value_delimiter = ',', ignore_case = true, value_parser = one_of(ENTITY_TYPES))]
    types: Vec<EntityType>,
    /// Leave retweets out
    #[arg(long)]
    no_retweets: bool,
    /// “all”, or a code such as “es” [default: the method's, with the doubtful posts]
    #[arg(long, value_name = "CODE")]
    pub language: Option<String>,
}

impl FilterOptions {
    /// The query for these periods and filters, in the usual order.
    pub fn query(&self, collection: &Collection, method: Method) -> Result<Query> {
        let filter = Filter {
            kind: self.kind.unwrap_or_default(),
            types: self.types.clone(),
            without_retweets: self.no_retweets,
            languages: self.languages()?,
        };
        let zone = self.timezone.clone();
        let mut query = Query { method, zone, unit: self.unit()?, filter, ..Query::default() };
        let first = self.day.as_deref().or(self.from.as_deref());
        let last = self.day.as_deref().or(self.to.as_deref());
        query.period = period_between(collection, &query, first, last)?;
        Ok(query)
    }

    fn unit(&self) -> Result<Unit> {
        let mut labels = [&self.day, &self.from, &self.to].into_iter().flatten();
        match (labels.any(|label| label.contains(':')), self.unit) {
            (true, None | Some(Unit::Hour)) => Ok(Unit::Hour),
            (true, Some(_)) => Err(Failure::invalid("A range of hours needs --unit hour.")),
            (false, unit) => Ok(unit.unwrap_or_default()),
        }
    }

    fn languages(&self) -> Result<Languages> {
        match self.language.as_deref().map(str::to_lowercase).as_deref() {
            None => Ok(Languages::Own),
            Some("all") => Ok(Languages::All),
            Some(code) if (2..=3).contains(&code.len()) => Ok(Languages::Other(code.into())),
            Some(other) => Err(Failure::invalid(format!(
                "“{other}” is not a language code. Use one such as en or es, or “all”."
            ))),
        }
    }
}

#[derive(Args)]
pub struct OrderOptions {
    /// The order; “score” is TwiNER's equation 17 [default: posts; with --paper, score]
    #[arg(long, value_name = "ORDER", value_parser = one_of(ORDERS))]
    by: Option<Order>,
    /// How many entities of each period
    #[arg(long, value_name = "N", default_value_t = 25, value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,
    /// Only entities with this in a spelling
    #[arg(long, value_name = "TEXT")]
    matching: Option<String>,
    /// Only the entities on the watchlist
    #[arg(long)]
    watched: bool,
}

impl OrderOptions {
    /// `is_by_unit` says that each unit of the period is ranked by itself, as scores must be.
    pub fn applied(&self, query: Query, is_by_unit: bool) -> Query {
        let is_paper = matches!(query.method, Method::Twiner(settings) if settings.paper);
        let is_by_batch = is_by_unit && query.unit == Unit::Day && query.zone.is_none();
        let usual = if is_paper && is_by_batch { Order::Score } else { Order::Posts };
        Query {
            order: self.by.unwrap_or(usual),
            top: self.top,
            matching: self.matching.clone().unwrap_or_default(),
            only_watched: self.watched,
            ..query
        }
    }
}
