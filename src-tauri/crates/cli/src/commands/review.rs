//! `twiner review`.

use clap::Args;
use twiner_app::{
    browse::{self, ReviewItem, ReviewKind},
    grouped,
};

use crate::{
    options::{CollectionOption, FilterOptions, MethodOptions},
    output::{json_lines, note, table},
    result::{OpenLibrary, Result},
};

/// Answer a duplicate with `twiner correct merge` or `keep-apart`, and a name that was not counted
/// with `twiner correct add` or `ignore`.
#[derive(Args)]
pub struct Review {
    #[command(flatten)]
    collection: CollectionOption,
    /// Print a line of JSON for each question
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filters: FilterOptions,
    #[command(flatten)]
    method: MethodOptions,
}

impl Review {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let (collection, method) = self.method.analysed(self.collection.open(library)?)?;
        let items = browse::review(&collection, &self.filters.query(&collection, method)?)?;
        if self.json {
            return json_lines(items);
        }
        if items.is_empty() {
            note("There is nothing to review.");
            return Ok(());
        }
        table(&["Question", ">Posts", "Why"], items.into_iter().map(cells))
    }
}

fn cells(item: ReviewItem) -> Vec<String> {
    let question = match (item.kind, item.other) {
        (ReviewKind::Duplicate, Some(other)) => {
            format!("Is “{}” the same as “{other}”?", item.name)
        }
        _ => format!("Count every use of “{}”?", item.name),
    };
    vec![question, grouped(item.posts), item.reason]
}
