//! `twiner entity`.

use clap::Args;
use twiner_app::{
    Query,
    browse::{self, EntityDetail, Timelines},
    counted, grouped,
};

use crate::{
    options::{CollectionOption, FilterOptions, MethodOptions},
    output::{json_lines, line, optional, table},
    result::{OpenLibrary, Result},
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
    filters: FilterOptions,
    #[command(flatten)]
    method: MethodOptions,
}

impl Entity {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let (collection, method) = self.method.analysed(self.collection.open(library)?)?;
        let query = Query { entities: self.names, ..self.filters.query(&collection, method)? };
        let mut details = Vec::new();
        for name in &query.entities {
            details.push(browse::entity(&collection, &query, name)?);
        }
        if self.json {
            return json_lines(details);
        }
        let timelines = browse::timelines(&collection, &query)?;
        details.into_iter().try_for_each(print_detail)?;
        print_timelines(&timelines)
    }
}

fn print_detail(detail: EntityDetail) -> Result<()> {
    let row = detail.row;
    let entity_type = optional(row.entity_type.map(|known| format!(" ({})", known.code())));
    let posts = counted(row.posts, "post");
    let authors =
        optional(row.authors.map(|authors| format!(" by {}", counted(authors, "author"))));
    let first_seen = optional(detail.first_seen.map(|time| format!("; first seen {time}")));
    line(format!("{}{entity_type}: {posts}{authors}{first_seen}", row.name))?;
    line(format!("  Spellings: {}", with_counts(detail.spellings)))?;
    let related = detail.related.into_iter().map(|other| (other.name, other.posts));
    line(format!("  Related: {}", with_counts(related)))?;
    let dated = detail.timeline.series.iter().flat_map(|(_, counts)| counts).sum();
    let undated = row.posts.saturating_sub(dated);
    if undated > 0 {
        line(format!("  Not in the timeline: {}", counted(undated, "undated post")))?;
    }
    line("")
}

fn with_counts(items: impl IntoIterator<Item = (String, u32)>) -> String {
    let items = items.into_iter().map(|(name, count)| format!("{name} ({})", grouped(count)));
    items.collect::<Vec<_>>().join(", ")
}

fn print_timelines(timelines: &Timelines) -> Result<()> {
    let names: Vec<_> = timelines.series.iter().map(|(name, _)| format!(">{name}")).collect();
    let mut header = vec!["Period", ">All posts"];
    header.extend(names.iter().map(String::as_str));
    let mut rows = Vec::new();
    for (step, label) in timelines.labels.iter().enumerate() {
        let mut row = vec![label.clone(), grouped(timelines.totals[step].0)];
        row.extend(timelines.series.iter().map(|(_, counts)| grouped(counts[step])));
        rows.push(row);
    }
    table(&header, rows)
}
