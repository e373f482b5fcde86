//! `twiner rank`.

use std::{io::Write, path::PathBuf};

use clap::{ArgGroup, Args};
use twiner_app::{
    Collection, EntityType, Failure, Library, Method, Order, RankChange, TableFormat, TableWriter,
    browse::{EntityRow, Ranking, each_ranking},
    counted, grouped,
};

use super::import::import_and_report_skips;
use crate::{
    options::{FileOptions, FilterOptions, MethodOptions, OrderOptions, analyze, one_of},
    output::{line, note, optional, stdout, table},
    result::{OpenLibrary, Result},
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
    filters: FilterOptions,
    #[command(flatten)]
    method: MethodOptions,
    #[command(flatten)]
    reading: FileOptions,
}

impl Rank {
    pub fn run(mut self, library: OpenLibrary) -> Result<()> {
        let collection = match &self.collection {
            Some(_) if self.reading != FileOptions::default() => {
                return Err(Failure::invalid(
                    "The options for reading files do nothing with --collection. Give them to `twiner import`.",
                ));
            }
            Some(name) => Collection::named(&library()?, name)?,
            None => self.import_files(library)?,
        };
        let (collection, method) = self.method.applied(collection)?;
        let query = self.order.applied(self.filters.query(&collection, method)?, !self.whole);
        analyze(&collection, &method)?;

        let Some(format) = self.format else {
            return each_ranking(&collection, &query, self.whole, |ranking| {
                print_table(ranking, query.order)
            });
        };
        let mut writer = TableWriter::new(stdout(), format, EntityRow::COLUMNS)?;
        each_ranking(&collection, &query, self.whole, |ranking| {
            write_rows(&mut writer, ranking, query.order)
        })?;
        Ok(writer.finish()?)
    }

    /// Into a library that is removed afterwards. The zone becomes that of the collection's days.
    fn import_files(&mut self, library: OpenLibrary) -> Result<Collection> {
        let is_lookup = matches!(self.method.method()?, Method::Lookup(_));
        let sources = if is_lookup { Some(library()?) } else { None };
        let files = std::mem::take(&mut self.files);
        let request = std::mem::take(&mut self.reading).request(
            files,
            "files".into(),
            self.filters.timezone.take(),
        );
        let (collection, receipt) = import_and_report_skips(&Library::scratch()?, &request)?;
        receipt.notes.iter().for_each(note);
        Ok(match sources {
            Some(sources) => collection.with_sources_of(sources),
            None => collection,
        })
    }
}

fn write_rows(
    writer: &mut TableWriter<impl Write + Send>,
    ranking: Ranking,
    order: Order,
) -> Result<()> {
    if let Some(lookups) = ranking.lookups {
        note(format!("{}: {lookups}.", ranking.label));
    }
    if order == Order::Rise && !ranking.has_baseline {
        note(format!("{}: {NO_BASELINE}", ranking.label));
    }
    for row in ranking.rows {
        writer.write(&row.cells(&ranking.label))?;
    }
    Ok(())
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
        RankChange::New => "new".into(),
        RankChange::Back => "back".into(),
        RankChange::Up(0) => "=".into(),
        RankChange::Up(places) => format!("{places:+}"),
    });
    let spellings = other_spellings(&row);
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

/// The first few that differ from the name, and from each other, in more than letter case.
fn other_spellings(row: &EntityRow) -> Vec<String> {
    let mut seen = vec![row.name.to_lowercase()];
    let mut spellings = Vec::new();
    for alias in &row.aliases {
        if spellings.len() < SHOWN_SPELLINGS && !seen.contains(&alias.to_lowercase()) {
            seen.push(alias.to_lowercase());
            spellings.push(alias.clone());
        }
    }
    spellings
}
