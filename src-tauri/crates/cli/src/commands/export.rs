//! `twiner export`.

use std::path::PathBuf;

use clap::Args;
use twiner_app::{
    Query,
    export::{self, ExportKind},
};

use crate::{
    options::{CollectionOption, FilterOptions, MethodOptions, OrderOptions, one_of},
    progress::cancellable,
    result::{OpenLibrary, Result},
};

const KINDS: &[(&str, ExportKind)] = &[
    ("rankings", ExportKind::Rankings),
    ("timelines", ExportKind::Timelines),
    ("mentions", ExportKind::Mentions),
    ("graph", ExportKind::Graph),
    ("chart", ExportKind::Chart),
    ("report", ExportKind::Report),
];

#[derive(Args)]
pub struct Export {
    /// What to write
    #[arg(value_parser = one_of(KINDS))]
    what: ExportKind,
    /// Where: .csv, .jsonl or .xlsx for the three tables; a graph is GEXF, a chart SVG, a report HTML
    file: PathBuf,
    #[command(flatten)]
    collection: CollectionOption,
    /// Only this entity, in all but rankings; may be repeated [default: the top ones, or all mentions]
    #[arg(long = "entity", value_name = "NAME")]
    entities: Vec<String>,
    /// Give one ranking for the range or the whole collection, not one for each period
    #[arg(long)]
    whole: bool,
    /// Leave out the posts' texts, which a table of mentions repeats for each mention
    #[arg(long)]
    no_texts: bool,
    /// Leave out authors and post ids
    #[arg(long)]
    no_authors: bool,
    #[command(flatten)]
    order: OrderOptions,
    #[command(flatten)]
    filters: FilterOptions,
    #[command(flatten)]
    method: MethodOptions,
}

impl Export {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let (collection, method) = self.method.analysed(self.collection.open(library)?)?;
        let query = Query { entities: self.entities, ..self.filters.query(&collection, method)? };
        let is_by_unit = self.what == ExportKind::Rankings && !self.whole;
        let request = export::Export {
            kind: self.what,
            query: self.order.applied(query, is_by_unit),
            is_whole: self.whole,
            without_authors: self.no_authors,
            without_texts: self.no_texts,
        };
        Ok(cancellable(|progress| export::write(&collection, &request, &self.file, progress))?)
    }
}
