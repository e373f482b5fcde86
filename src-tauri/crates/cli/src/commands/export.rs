//! `twiner export`.

use std::path::PathBuf;

use clap::Args;
use twiner_app::{ExportKind, Result, Unit};

use crate::{
    OpenLibrary,
    options::{CollectionOption, MethodOptions, OrderOptions, ViewOptions, one_of},
    progress::cancellable,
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
    /// Leave out authors and post ids
    #[arg(long)]
    no_authors: bool,
    #[command(flatten)]
    order: OrderOptions,
    #[command(flatten)]
    view: ViewOptions,
    #[command(flatten)]
    method: MethodOptions,
}

impl Export {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let (library, collection) = self.collection.open(library)?;
        let (library, method) = self.method.analysed(library, collection.id)?;
        let view = self.view.view(collection.id, method)?;
        let selection = self.order.selection(method, view.unit == Unit::Day && view.zone.is_none());
        let export = twiner_app::Export {
            kind: self.what,
            view,
            span: self.view.span(),
            selection,
            entities: self.entities,
            without_authors: self.no_authors,
        };
        cancellable(|progress| library.export(&export, &self.file, progress))
    }
}
