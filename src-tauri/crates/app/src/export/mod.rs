//! Results as files. A file appears whole or not at all.

mod report;
mod tables;

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use serde::Deserialize;
use twiner_engine::{entities::EntityId, ranking::Period};
use twiner_formats::write::{Chart, Edge, Node, Series, TableFormat, TableWriter, write_gexf};
use twiner_text::EntityType;

use crate::{Error, Library, Progress, Result, Selection, Span, Timelines, View, browse::Lens};

/// How many lines a chart has if no entities are named.
const CHARTED_ENTITIES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum ExportKind {
    Rankings,
    Timelines,
    Mentions,
    Graph,
    Chart,
    Report,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Export {
    pub kind: ExportKind,
    pub view: View,
    pub span: Span,
    pub selection: Selection,
    /// For timelines, mentions and charts. Empty for the top entities, or for all mentions.
    pub entities: Vec<String>,
    /// Leaves out the authors, and the post ids that lead to them.
    pub without_authors: bool,
}

impl Library {
    /// A table's format follows the ending of `path`.
    pub fn export(&self, export: &Export, path: &Path, progress: &Progress) -> Result<()> {
        progress.begin("Exporting", 0);
        write_whole(path, |file| {
            self.look(&export.view, |lens| {
                let period = lens.period(&export.span)?;
                match export.kind {
                    ExportKind::Rankings => tables::rankings(
                        lens,
                        period,
                        export,
                        table(file, path, tables::RANKING_COLUMNS)?,
                        progress,
                    ),
                    ExportKind::Timelines => tables::timelines(
                        lens,
                        period,
                        export,
                        table(file, path, tables::TIMELINE_COLUMNS)?,
                    ),
                    ExportKind::Mentions => tables::mentions(
                        lens,
                        period,
                        export,
                        table(file, path, tables::mention_columns(export))?,
                        progress,
                    ),
                    ExportKind::Graph => graph(lens, period, export, file),
                    ExportKind::Chart => {
                        let ids = chosen(lens, period, export, CHARTED_ENTITIES)?;
                        Ok(write!(file, "{}", chart(lens, chart_timelines(lens, period, &ids)?))?)
                    }
                    ExportKind::Report => report::write(lens, period, export, file),
                }
            })
        })
    }

    pub fn export_skipped_rows(&self, collection: u32, import: u32, path: &Path) -> Result<()> {
        write_whole(path, |file| {
            let mut table = table(file, path, &["file", "line", "reason"])?;
            for row in self.skipped_rows(collection, import, u32::MAX)? {
                table.write(&[row.file.into(), row.line.into(), row.reason.into()])?;
            }
            Ok(table.finish()?)
        })
    }

    pub fn export_receipt(&self, collection: u32, import: u32, path: &Path) -> Result<()> {
        let receipt =
            self.receipts(collection)?.into_iter().find(|receipt| receipt.import == import);
        write_whole(path, |file| Ok(serde_json::to_writer_pretty(file, &receipt)?))
    }
}

type Output<'a> = BufWriter<&'a File>;

pub(crate) fn folder_of(path: &Path) -> PathBuf {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .map_or_else(|| ".".into(), Path::to_owned)
}

pub(crate) fn write_whole<T>(
    path: &Path,
    write: impl FnOnce(&mut Output) -> Result<T>,
) -> Result<T> {
    let failed = Error::cannot("write", path);
    let folder = folder_of(path);
    // Created like any other file, so that it gets the usual permissions.
    let draft =
        tempfile::Builder::new().make_in(folder, |path| File::create_new(path)).map_err(&failed)?;
    let mut output = BufWriter::new(draft.as_file());
    let outcome = write(&mut output)?;
    output
        .into_inner()
        .map_err(|error| error.into_error())
        .and_then(File::sync_all)
        .map_err(&failed)?;
    draft.persist(path).map_err(|error| failed(error.error))?;
    Ok(outcome)
}

fn table<W: Write + Send>(mut file: W, path: &Path, columns: &[&str]) -> Result<TableWriter<W>> {
    let format =
        match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
            Some("csv") => TableFormat::Csv,
            Some("jsonl" | "ndjson") => TableFormat::Jsonl,
            Some("xlsx") => TableFormat::Xlsx,
            _ => {
                return Err(Error::invalid(
                    "End the file’s name in .csv, .jsonl or .xlsx, to choose its format.",
                ));
            }
        };
    if format == TableFormat::Csv {
        // Without this mark, Excel reads UTF-8 as a Windows code page.
        file.write_all("\u{feff}".as_bytes())?;
    }
    Ok(TableWriter::new(file, format, columns)?)
}

/// The entities that the export names, or else the `top` by posts.
fn chosen(lens: &Lens, period: Period, export: &Export, top: usize) -> Result<Vec<EntityId>> {
    if export.entities.is_empty() {
        Ok(lens.counter.most_named(
            &lens.counter.tally(period),
            top,
            lens.selected(&export.selection),
        ))
    } else {
        lens.find_all(&export.entities)
    }
}

/// In the view's unit, unless that would give a single point.
fn chart_timelines(lens: &Lens, period: Period, ids: &[EntityId]) -> Result<Timelines> {
    let timelines = lens.timelines(&lens.calendar, period, ids)?;
    if timelines.labels.len() > 1 { Ok(timelines) } else { lens.fitted_timelines(period, ids) }
}

/// A chart of the timelines' entities, or of all posts if there are none.
fn chart(lens: &Lens, timelines: Timelines) -> Chart {
    let (totals, gaps): (Vec<_>, Vec<_>) = timelines.totals.into_iter().unzip();
    let subject = match timelines.series.as_slice() {
        [(name, _)] => format!(" that name {name}"),
        _ => String::new(),
    };
    let series =
        if timelines.series.is_empty() { vec![(String::new(), totals)] } else { timelines.series };
    let labels = timelines.labels.into_iter().map(|label| format!("{label:.16}").replace('T', " "));
    Chart {
        title: format!(
            "Posts{subject} per {} ({})",
            format!("{:?}", timelines.unit).to_lowercase(),
            lens.zone_name()
        ),
        periods: labels.zip(gaps).collect(),
        series: series.into_iter().map(|(name, counts)| Series { name, counts }).collect(),
    }
}

fn graph(lens: &Lens, period: Period, export: &Export, file: &mut Output) -> Result<()> {
    let (tally, ids) =
        (lens.counter.tally(period), chosen(lens, period, export, export.selection.top as usize)?);
    let node = |&id: &EntityId| Node {
        name: lens.entities.name(id).into(),
        entity_type: lens.entities.entity_type(id).map_or("", EntityType::code),
        posts: tally.by_entity[id as usize],
    };
    let weights = lens.counter.graph(period, &ids);
    let edges = weights
        .triplet_iter()
        .filter(|(a, b, _)| a < b)
        .map(|(a, b, &weight)| Edge { ends: (a, b), weight });
    let description = format!(
        "{}, {}. Weights are Jaccard indexes of shared posts.",
        lens.record.name,
        lens.label(period)
    );
    Ok(write_gexf(
        file,
        &description,
        &ids.iter().map(node).collect::<Vec<_>>(),
        &edges.collect::<Vec<_>>(),
    )?)
}
