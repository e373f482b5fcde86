//! `twiner import` and `twiner imports`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use twiner_app::{
    Collection, ImportId, Library, SkippedRow, counted, grouped,
    import::{self, ImportRequest, Receipt},
};

use crate::{
    OpenLibrary, Result,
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
        let library = library()?;
        let request = self.files.request(self.paths, self.collection, self.timezone);
        if self.preview {
            return preview(&library, &request, self.json);
        }
        let (collection, receipt) = import_and_report_skips(&library, &request)?;
        if self.json {
            json_lines([with_skips(&collection, receipt, SKIPS_IN_JSON)?])
        } else {
            print_receipt(&receipt)
        }
    }
}

/// Imports, and names the first skipped rows on standard error.
pub fn import_and_report_skips(
    library: &Library,
    request: &ImportRequest,
) -> Result<(Collection, Receipt)> {
    let (collection, receipt) = cancellable(|progress| import::import(library, request, progress))?;
    for row in import::skipped_rows(&collection, receipt.import, SHOWN_SKIPS)? {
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
    let preview = import::preview(library, request)?;
    if as_json {
        return json_lines([preview]);
    }
    for file in preview.samples {
        line(format!("{}: {}", file.description.name, file.description.format))?;
        for (field, column) in file.description.columns {
            line(format!("  {field:?}: {}", column.as_deref().unwrap_or("no column")))?;
        }
        if let Some(problem) = file.problem {
            return Err(problem);
        }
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

fn with_skips(collection: &Collection, receipt: Receipt, limit: u32) -> Result<FullReceipt> {
    let skipped_rows = import::skipped_rows(collection, receipt.import, limit)?;
    Ok(FullReceipt { receipt, skipped_rows })
}

fn print_receipt(receipt: &Receipt) -> Result<()> {
    let posts = &receipt.posts;
    for file in &receipt.files {
        line(format!("{}: {}", file.description.name, file.description.format))?;
    }
    line(format!(
        "Read {}: {} added, {}, {} skipped.",
        counted(receipt.read, "row"),
        grouped(posts.added),
        counted(receipt.duplicates, "duplicate"),
        grouped(receipt.skipped)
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
    for (name, count) in among {
        if count > 0 {
            line(format!("{name}: {}", grouped(count)))?;
        }
    }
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
    undo: Option<ImportId>,
    /// Confirm --undo
    #[arg(long, requires = "undo")]
    yes: bool,
}

impl Imports {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let collection = self.collection.open(library)?;
        if let Some(import) = self.undo {
            return undo(&collection, import, self.yes);
        }
        let most_skips = if self.skipped { u32::MAX } else { 0 };
        for receipt in import::receipts(&collection)?.into_iter().rev() {
            let full = with_skips(&collection, receipt, most_skips)?;
            if self.json {
                json_lines([full])?;
                continue;
            }
            line(format!("Import {}, {}", full.receipt.import, full.receipt.imported_at))?;
            print_receipt(&full.receipt)?;
            for row in &full.skipped_rows {
                line(format!("{}, line {}: {}", row.file, row.line, row.reason))?;
            }
            line("")?;
        }
        Ok(())
    }
}

fn undo(collection: &Collection, import: ImportId, is_confirmed: bool) -> Result<()> {
    let effect = import::undo_effect(collection, import)?;
    let removed = format!(
        "{}. Later imports keep {} more. {} keep their labels, and corrections stay.",
        counted(effect.removed, "post"),
        grouped(effect.kept),
        counted(effect.labelled, "labelled post")
    );
    if !is_confirmed {
        return line(format!("This would remove {removed} Add --yes to do it."));
    }
    cancellable(|progress| import::undo(collection, import, progress))?;
    line(format!("Removed {removed}"))
}
