//! `twiner rank`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use twiner_app::{
    Change, EntityRow, EntityType, Error, Library, Method, Order, Ranking, Result, TableFormat,
    TableWriter, Unit, counted, grouped,
};

use super::import::import_and_report_skips;
use crate::{
    OpenLibrary,
    options::{FileOptions, MethodOptions, OrderOptions, ViewOptions, one_of},
    output::{line, note, optional, stdout, table},
    progress::cancellable,
};

const FORMATS: &[(&str, Option<TableFormat>)] =
    &[("table", None), ("csv", Some(TableFormat::Csv)), ("json", Some(TableFormat::Jsonl))];
const SHOWN_SPELLINGS: usize = 3;

#[derive(Args)]
#[command(group(ArgGroup::new("posts").required(true).args(["files", "collection"])))]
pub struct Rank {
    /// Files to import, analyse and rank in one step, keeping nothing
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A collection to rank, after analysing whatever is new in it
    #[arg(long, short, value_name = "NAME")]
    collection: Option<String>,
    #[command(flatten)]
    order: OrderOptions,
    /// Give one ranking for the range or the whole collection, not one for each period
    #[arg(long)]
    whole: bool,
    /// How to print the ranking
    #[arg(long, default_value = "table", value_parser = one_of(FORMATS))]
    format: std::option::Option<TableFormat>,
    #[command(flatten)]
    view: ViewOptions,
    #[command(flatten)]
    method: MethodOptions,
    #[command(flatten)]
    reading: FileOptions,
}

impl Rank {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let is_lookup = matches!(self.method.resolve()?.0, Method::Lookup(_));
        let (library, collection) = if let Some(name) = &self.collection {
            if self.reading != FileOptions::default() {
                return Err(Error::invalid(
                    "The options for reading files do nothing with --collection. Give them to `twiner import`.",
                ));
            }
            let library = library()?;
            let collection = library.collection_named(name)?.id;
            (library, collection)
        } else {
            let library = Library::scratch(is_lookup.then(library).transpose()?)?;
            let (collection, receipt) = import_and_report_skips(
                &library,
                &self.reading.request(self.files, "files".into(), self.view.timezone.clone()),
            )?;
            receipt.notes.iter().for_each(note);
            (library, collection)
        };
        let (library, method) = self.method.applied(library, Some(collection))?;
        let (mut view, span) = (self.view.view(collection, method)?, self.view.span());
        view.zone = view.zone.filter(|_| self.collection.is_some());
        let selection = self
            .order
            .selection(method, !self.whole && view.unit == Unit::Day && view.zone.is_none());
        cancellable(|progress| library.analyze(collection, &method, progress))?;

        let mut writer = self
            .format
            .map(|format| TableWriter::new(stdout(), format, EntityRow::COLUMNS))
            .transpose()?;
        library.each_ranking(
            &view,
            &span,
            self.whole,
            &selection,
            |ranking| match &mut writer {
                Some(writer) => {
                    ranking
                        .lookups
                        .inspect(|lookups| note(format!("{}: {lookups}.", ranking.label)));
                    if selection.order == Order::Rise && !ranking.has_baseline {
                        note(format!("{}: {NO_BASELINE}", ranking.label));
                    }
                    Ok(ranking
                        .rows
                        .into_iter()
                        .try_for_each(|row| writer.write(&row.cells(&ranking.label)))?)
                }
                None => print_table(ranking, selection.order),
            },
        )?;
        Ok(writer.map_or(Ok(()), TableWriter::finish)?)
    }
}

const NO_BASELINE: &str = "There are no earlier posts to compare with.";

fn print_table(ranking: Ranking, order: Order) -> Result<()> {
    let coverage = ranking.coverage;
    let remarks = [
        (
            coverage.other_languages > 0,
            format!("; {} in other languages left out", grouped(coverage.other_languages)),
        ),
        (ranking.lookups.is_some(), format!("; {}", optional(ranking.lookups))),
        (coverage.is_partial, "; partly covered".into()),
        (coverage.is_gap, "; possible gap in the collection".into()),
    ];
    let remarks: String =
        remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark)).collect();
    line(format!("{}: {}{remarks}", ranking.label, counted(coverage.posts, "post")))?;
    match (ranking.rows.is_empty(), order) {
        (true, Order::Rise) => line(format!(
            " {}",
            if ranking.has_baseline { "Nothing unusual." } else { NO_BASELINE }
        ))?,
        (true, _) => line(" No entities.")?,
        (false, _) => {
            let header = [
                ">#",
                "Change",
                "Entity",
                "Type",
                ">Posts",
                ">Authors",
                ">Score",
                if order == Order::Rise { "Why" } else { "Also spelled" },
            ];
            table(&header, ranking.rows.into_iter().map(|row| cells(row, order)))?;
        }
    }
    line("")
}

fn cells(row: EntityRow, order: Order) -> Vec<String> {
    let change = row.change.map(|change| match change {
        Change::New => "new".into(),
        Change::Back => "back".into(),
        Change::Up(0) => "=".into(),
        Change::Up(places) => format!("{places:+}"),
    });
    let mut seen = vec![row.name.to_lowercase()];
    let is_new = |alias: &&String| {
        !seen.contains(&alias.to_lowercase()) && {
            seen.push(alias.to_lowercase());
            true
        }
    };
    let spellings: Vec<_> =
        row.aliases.iter().filter(is_new).take(SHOWN_SPELLINGS).cloned().collect();
    let suggestion = row.suggestion.map(|(_, name)| format!(" (same as {name}?)"));
    vec![
        row.rank.to_string(),
        optional(change),
        row.name + if row.is_watched { " *" } else { "" },
        optional(row.entity_type.map(EntityType::code)),
        grouped(row.posts),
        optional(row.authors.map(grouped)),
        optional(row.score.map(|score| format!("{score:.3e}"))),
        if order == Order::Rise {
            optional(row.reason)
        } else {
            (spellings.join(", ") + &optional(suggestion)).trim().to_owned()
        },
    ]
}
