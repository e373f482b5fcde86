//! `twiner import` and `twiner imports`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use twiner_app::{ImportRequest, Library, Receipt, Result, SkippedRow, counted, grouped};

use crate::{
    OpenLibrary,
    options::{CollectionOption, FileOptions},
    output::{json_lines, line, note, optional, table},
    progress::cancellable,
};

const SHOWN_SKIPS: u32 = 20;
const SKIPS_IN_JSON: u32 = 1_000;

#[derive(Args)]
pub struct Import {
    /// Files, folders or zips; see docs/formats.md for what they may hold
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The collection to add to, created if it is new
    #[arg(long, short, value_name = "NAME")]
    collection: String,
    /// The zone of the collection's days, such as Europe/Paris [default: UTC]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    timezone: Option<String>,
    /// Show how the files would be read, and import nothing
    #[arg(long)]
    preview: bool,
    /// Print the receipt as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    files: FileOptions,
}

impl Import {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let (library, request) =
            (library()?, self.files.request(self.paths, self.collection, self.timezone));
        if self.preview {
            return preview(&library, &request, self.json);
        }
        let (collection, receipt) = import_and_report_skips(&library, &request)?;
        if self.json {
            json_lines([with_skips(&library, collection, receipt, SKIPS_IN_JSON)?])
        } else {
            print_receipt(&receipt)
        }
    }
}

pub fn import_and_report_skips(
    library: &Library,
    request: &ImportRequest,
) -> Result<(u32, Receipt)> {
    let (collection, receipt) = cancellable(|progress| library.import(request, progress))?;
    for row in library.skipped_rows(collection, receipt.import, SHOWN_SKIPS)? {
        note(format!("{}, line {}: skipped. {}.", row.file, row.line, row.reason));
    }
    if receipt.skipped > SHOWN_SKIPS {
        note(format!(
            "{} skipped in all. `twiner imports --skipped` lists those of a collection.",
            counted(receipt.skipped, "row")
        ));
    }
    Ok((collection, receipt))
}

fn preview(library: &Library, request: &ImportRequest, as_json: bool) -> Result<()> {
    let preview = library.preview(request)?;
    if as_json {
        return json_lines([preview]);
    }
    for file in preview.samples {
        line(format!("{}: {}", file.description.name, file.description.format))?;
        for (field, column) in file.description.columns {
            line(format!("  {field:?}: {}", column.as_deref().unwrap_or("no column")))?;
        }
        file.problem.map_or(Ok(()), Err)?;
        let rows = file.rows.into_iter().map(|row| {
            let text = format!("{}{:.70}", if row.is_skipped { "Skipped: " } else { "" }, row.text);
            vec![row.line.to_string(), optional(row.time), optional(row.author), text]
        });
        table(&[">Line", "Time", "Author", "Text"], rows)?;
    }
    Ok(())
}

#[derive(Serialize)]
struct FullReceipt {
    #[serde(flatten)]
    receipt: Receipt,
    skipped_rows: Vec<SkippedRow>,
}

fn with_skips(
    library: &Library,
    collection: u32,
    receipt: Receipt,
    limit: u32,
) -> Result<FullReceipt> {
    Ok(FullReceipt {
        skipped_rows: library.skipped_rows(collection, receipt.import, limit)?,
        receipt,
    })
}

fn print_receipt(receipt: &Receipt) -> Result<()> {
    let posts = &receipt.posts;
    for file in &receipt.files {
        line(format!("{}: {}", file.description.name, file.description.format))?;
    }
    let (added, duplicates, skipped) =
        (grouped(posts.added), counted(receipt.duplicates, "duplicate"), grouped(receipt.skipped));
    line(format!(
        "Read {}: {added} added, {duplicates}, {skipped} skipped.",
        counted(receipt.read, "row")
    ))?;
    if let Some((first, last)) = &receipt.days {
        line(format!("Days: {first} to {last} ({})", receipt.timezone))?;
    }
    let foreign = posts.other_languages.values().sum();
    let among = [
        ("Retweets", posts.retweets),
        ("Cut texts", posts.cut_texts),
        ("Ids repaired from links", posts.repaired_ids),
        ("Not in English, left out of rankings by default", foreign),
    ];
    among
        .iter()
        .filter(|(_, count)| *count > 0)
        .try_for_each(|(name, count)| line(format!("{name}: {}", grouped(*count))))?;
    receipt.notes.iter().try_for_each(line)
}

#[derive(Args)]
pub struct Imports {
    #[command(flatten)]
    collection: CollectionOption,
    /// List every skipped row too
    #[arg(long)]
    skipped: bool,
    /// Print the receipts as JSON Lines
    #[arg(long)]
    json: bool,
    /// Say what undoing this import would remove; with --yes, remove it
    #[arg(long, value_name = "NUMBER", conflicts_with_all = ["skipped", "json"])]
    undo: Option<u32>,
    /// Confirm --undo
    #[arg(long, requires = "undo")]
    yes: bool,
}

impl Imports {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let (library, collection) = self.collection.open(library)?;
        if let Some(import) = self.undo {
            let effect = library.undo_effect(collection.id, import)?;
            let rest = format!(
                "{}. Later imports keep {} more. {} keep their labels, and corrections stay.",
                counted(effect.removed, "post"),
                grouped(effect.kept),
                counted(effect.labelled, "labelled post")
            );
            if !self.yes {
                return line(format!("This would remove {rest} Add --yes to do it."));
            }
            cancellable(|progress| library.undo_import(collection.id, import, progress))?;
            return line(format!("Removed {rest}"));
        }
        for receipt in library.receipts(collection.id)?.into_iter().rev() {
            let full = with_skips(
                &library,
                collection.id,
                receipt,
                if self.skipped { u32::MAX } else { 0 },
            )?;
            if self.json {
                json_lines([full])?;
                continue;
            }
            line(format!("Import {}, {}", full.receipt.import, full.receipt.imported_at))?;
            print_receipt(&full.receipt)?;
            full.skipped_rows.iter().try_for_each(|row| {
                line(format!("{}, line {}: {}", row.file, row.line, row.reason))
            })?;
            line("")?;
        }
        Ok(())
    }
}
