//! From a request to a file.

use std::path::Path;

use twiner_store::ImportId;

use super::{
    charts, report,
    request::{Export, ExportKind},
    tables,
};
use crate::{
    collection::Collection, error::Result, import, loading, output::write_file, progress::Progress,
    view::View,
};

/// A table's format follows the ending of `path`.
pub fn write(
    collection: &Collection,
    export: &Export,
    path: &Path,
    progress: &Progress,
) -> Result<()> {
    progress.begin("Exporting", 0);
    write_file(collection.library(), path, |file| {
        loading::refresh(collection)?;
        let view = &View::new(collection, &export.query)?;
        match export.kind {
            ExportKind::Rankings => tables::rankings(view, export, file, path, progress),
            ExportKind::Timelines => tables::timelines(view, file, path),
            ExportKind::Mentions => tables::mentions(view, export, file, path, progress),
            ExportKind::Graph => charts::write_graph(view, file),
            ExportKind::Chart => charts::write_chart(view, file),
            ExportKind::Report => report::write(view, file, progress),
        }
    })
}

/// The rows that an import skipped, as a table.
pub fn write_skipped_rows(collection: &Collection, id: ImportId, path: &Path) -> Result<()> {
    write_file(collection.library(), path, |file| {
        let mut table = tables::table(file, path, &["file", "line", "reason"])?;
        for row in import::skipped_rows(collection, id, u32::MAX)? {
            table.write(&[row.file.into(), row.line.into(), row.reason.into()])?;
        }
        Ok(table.finish()?)
    })
}

/// An import's receipt, as JSON.
pub fn write_receipt(collection: &Collection, id: ImportId, path: &Path) -> Result<()> {
    let receipt = import::receipts(collection)?.into_iter().find(|receipt| receipt.import == id);
    write_file(collection.library(), path, |file| Ok(serde_json::to_writer_pretty(file, &receipt)?))
}
