//! `twiner entity`.

use clap::Args;
use twiner_app::{EntityType, Result, counted, grouped};

use crate::{
    OpenLibrary,
    options::{CollectionOption, MethodOptions, ViewOptions},
    output::{json_lines, line, optional, table},
};

#[derive(Args)]
pub struct Entity {
    /// Any spelling of each entity
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,
    #[command(flatten)]
    collection: CollectionOption,
    /// Print a line of JSON for each entity
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    view: ViewOptions,
    #[command(flatten)]
    method: MethodOptions,
}

impl Entity {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let (library, collection) = self.collection.open(library)?;
        let (library, method) = self.method.analysed(library, collection.id)?;
        let (view, span) = (self.view.view(collection.id, method)?, self.view.span());
        let details = self
            .names
            .iter()
            .map(|name| library.entity(&view, &span, name))
            .collect::<Result<Vec<_>>>()?;
        if self.json {
            return json_lines(details);
        }
        for detail in details {
            let row = detail.row;
            let entity_type =
                optional(row.entity_type.map(|known| format!(" ({})", EntityType::code(known))));
            let authors =
                optional(row.authors.map(|authors| format!(" by {}", counted(authors, "author"))));
            let first_seen = optional(detail.first_seen.map(|time| format!("; first seen {time}")));
            line(format!(
                "{}{entity_type}: {}{authors}{first_seen}",
                row.name,
                counted(row.posts, "post")
            ))?;
            let list = |items: Vec<(String, u32)>| {
                items
                    .into_iter()
                    .map(|(name, count)| format!("{name} ({})", grouped(count)))
                    .collect::<Vec<_>>()
                    .join(", ")
            };
            line(format!("  Spellings: {}", list(detail.spellings)))?;
            line(format!(
                "  Related: {}",
                list(detail.related.into_iter().map(|other| (other.name, other.posts)).collect())
            ))?;
            let undated = row
                .posts
                .saturating_sub(detail.timeline.series.iter().flat_map(|(_, counts)| counts).sum());
            if undated > 0 {
                line(format!("  Not in the timeline: {}", counted(undated, "undated post")))?;
            }
            line("")?;
        }
        let timelines = library.timelines(&view, &span, &self.names)?;
        let names: Vec<_> = timelines.series.iter().map(|(name, _)| format!(">{name}")).collect();
        let header: Vec<_> =
            ["Period", ">All posts"].into_iter().chain(names.iter().map(String::as_str)).collect();
        let rows = timelines.labels.iter().enumerate().map(|(at, label)| {
            let counts = [timelines.totals[at].0]
                .into_iter()
                .chain(timelines.series.iter().map(|(_, counts)| counts[at]));
            [label.clone()].into_iter().chain(counts.map(grouped)).collect()
        });
        table(&header, rows)
    }
}
