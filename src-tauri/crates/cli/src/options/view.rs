//! Which posts and entities to look at, and in what order.

use clap::Args;
use twiner_app::{
    EntityType, Error, Filter, Kind, Languages, Method, Order, Result, Selection, Span, Unit, View,
};

use super::one_of;

pub const ENTITY_TYPES: &[(&str, EntityType)] = &[
    ("PER", EntityType::Per),
    ("LOC", EntityType::Loc),
    ("ORG", EntityType::Org),
    ("MISC", EntityType::Misc),
];
const UNITS: &[(&str, Unit)] = &[("hour", Unit::Hour), ("day", Unit::Day), ("week", Unit::Week)];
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
pub struct ViewOptions {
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

impl ViewOptions {
    pub fn view(&self, collection: u32, method: Method) -> Result<View> {
        let has_hour = [&self.day, &self.from, &self.to]
            .into_iter()
            .flatten()
            .any(|label| label.contains(':'));
        if has_hour && self.unit.is_some_and(|unit| unit != Unit::Hour) {
            return Err(Error::invalid("A range of hours needs --unit hour."));
        }
        if !self.types.is_empty() && matches!(method, Method::Twiner(_)) {
            return Err(Error::invalid(
                "The twiner method gives no types, so --type would leave nothing.",
            ));
        }
        let languages = match self.language.as_deref().map(str::to_lowercase).as_deref() {
            None => Languages::Own,
            Some("all") => Languages::All,
            Some(code) if (2..=3).contains(&code.len()) => Languages::Other(code.into()),
            Some(other) => {
                return Err(Error::invalid(format!(
                    "“{other}” is not a language code. Use one such as en or es, or “all”."
                )));
            }
        };
        let filter = Filter {
            kind: self.kind.unwrap_or_default(),
            types: self.types.clone(),
            without_retweets: self.no_retweets,
            languages,
        };
        Ok(View {
            collection,
            method,
            zone: self.timezone.clone(),
            unit: self.unit.unwrap_or(if has_hour { Unit::Hour } else { Unit::Day }),
            filter,
        })
    }

    pub fn span(&self) -> Span {
        Span {
            first: self.day.clone().or(self.from.clone()),
            last: self.day.clone().or(self.to.clone()),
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
    /// `is_daily` says that each ranking is of one batch, as scores are.
    pub fn selection(&self, method: Method, is_daily: bool) -> Selection {
        let is_paper = is_daily && matches!(method, Method::Twiner(settings) if settings.paper);
        let order = self.by.unwrap_or(if is_paper { Order::Score } else { Order::Posts });
        Selection {
            order,
            top: self.top,
            search: self.matching.clone().unwrap_or_default(),
            only_watched: self.watched,
        }
    }
}
