//! Reading files of posts into a collection.

use std::{
    fs,
    path::{Path, PathBuf},
};

use twiner_engine::Monitor;
use twiner_formats::{
    Description, FilePlan, Plan, ReadCounts, ReadError, ReadOptions, Row, labels::LabelFile,
    parse_zone,
};
use twiner_store::{Change, ImportWriter, SkippedRow, Topic};
use twiner_text::Post;

use super::{
    receipt::{FileReceipt, Receipt, receipts},
    request::{ImportRequest, OptionsByShape, present_zone},
    writing::write_import,
};
use crate::{
    collection::Collection,
    error::{Error, ImportError, Result},
    library::Library,
    names::checked_name,
    output::remember_imported,
    progress::Progress,
    read_ahead::read_ahead,
};

/// Rows pass from the reading thread to the writing one in bundles of about this much text.
const BUNDLE_BYTES: usize = 200_000;
/// About what a row holds besides its text.
const ROW_BYTES: usize = 100;
const DEMO: &[u8] = include_bytes!("../../../../../assets/demo.csv");
const DEMO_NAME: &str = "Demo (invented posts)";

/// Imports every file of the request. On any error the library is as it was.
pub fn import(
    library: &Library,
    request: &ImportRequest,
    progress: &Progress,
) -> Result<(Collection, Receipt)> {
    let (collection, receipt, paths) = import_files(library, request, progress)?;
    remember_imported(
        library,
        Change { topic: Topic::Posts, collection: Some(collection.id()) },
        &paths,
    )?;
    Ok((collection, receipt))
}

/// Also gives the paths of the files that held posts.
fn import_files(
    library: &Library,
    request: &ImportRequest,
    progress: &Progress,
) -> Result<(Collection, Receipt, Vec<PathBuf>)> {
    checked_name(&request.collection)?;
    for path in &request.paths {
        if path.extension() == Some("twiner".as_ref()) {
            return Err(ImportError::SavedCollection(path.clone()).into());
        }
    }
    let zone = request.zone(library)?;
    progress.begin("Looking at the files", 0);
    let mut options = request.all_options_by_shape(library)?;
    let plan = Plan::new(&request.paths, &request.options, &options)?;
    let mut files = Vec::new();
    for (description, file) in plan.files {
        options.insert(description.shape.clone(), description.options.clone());
        files.push((description, file?));
    }
    let paths = files.iter().map(|(_, file)| file.source.path().into()).collect();
    let earlier = match Collection::find(library, &request.collection)? {
        Some(collection) => receipts(&collection)?,
        None => Vec::new(),
    };
    let (collection, receipt) =
        write_import(library, &request.collection, &zone, progress, |writer, receipt| {
            receipt.passed_over = plan.passed_over;
            copy_files(files, &earlier, writer, receipt, progress)
        })?;
    remember_options(&collection, options)?;
    Ok((collection, receipt, paths))
}

/// Imports the built-in collection of invented posts. Doing it again adds nothing.
pub fn import_demo(library: &Library, progress: &Progress) -> Result<(Collection, Receipt)> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("demo.csv");
    fs::write(&path, DEMO).map_err(Error::cannot("write", &path))?;
    let request = ImportRequest {
        paths: vec![path],
        collection: DEMO_NAME.into(),
        ..ImportRequest::default()
    };
    let (collection, receipt, _) = import_files(library, &request, progress)?;
    Ok((collection, receipt))
}

/// Adds the posts of a file of labels that the collection does not have yet.
pub fn add_labelled_posts(
    library: &Library,
    collection_name: &str,
    path: &Path,
    file: &LabelFile,
    posts: &[Post],
    progress: &Progress,
) -> Result<Collection> {
    let zone = present_zone(library, collection_name)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let format = format!("Labels, {}", file.format);
    let (collection, _) =
        write_import(library, collection_name, &zone, progress, |writer, receipt| {
            for post in posts {
                progress.check()?;
                receipt.read += 1;
                receipt.duplicates += u32::from(!writer.add(post)?);
            }
            let plain = FileReceipt::plain(&name, &format, receipt.read);
            receipt.files.push(FileReceipt { sha256: file.sha256.clone(), ..plain });
            Ok(())
        })?;
    Ok(collection)
}

fn remember_options(collection: &Collection, mut options: OptionsByShape) -> Result<()> {
    options.retain(|_, options| *options != ReadOptions::default());
    let options = serde_json::to_string(&options)?;
    if collection.record()?.read_options == options {
        return Ok(());
    }
    collection
        .write(Topic::Collections, |user| Ok(user.set_read_options(collection.id(), &options)?))
}

fn copy_files(
    files: Vec<(Description, FilePlan)>,
    earlier: &[Receipt],
    writer: &mut ImportWriter,
    receipt: &mut Receipt,
    progress: &Progress,
) -> Result<()> {
    progress.begin("Reading posts", files.iter().map(|(_, plan)| plan.source.bytes).sum());
    for (description, plan) in files {
        let sha256 = plan
            .source
            .sha256()
            .map_err(|problem| ReadError { file: description.name.clone(), problem })?;
        refuse_another_reading(earlier, &sha256, &description)?;
        let tally = copy_rows(&plan, &sha256, writer, receipt, progress)?;
        receipt.files.push(FileReceipt { description, sha256, tally });
    }
    Ok(())
}

/// Read in two ways, a file would give each post twice, or keep its wrong text.
fn refuse_another_reading(earlier: &[Receipt], sha256: &str, file: &Description) -> Result<()> {
    for receipt in earlier {
        for old in &receipt.files {
            let has_options = !old.description.shape.is_empty();
            if old.sha256 == sha256 && has_options && !are_read_alike(&old.description, file) {
                let file = file.name.clone();
                return Err(ImportError::ReadAnotherWay { file, import: receipt.import }.into());
            }
        }
    }
    Ok(())
}

fn are_read_alike(a: &Description, b: &Description) -> bool {
    a.format == b.format
        && a.columns == b.columns
        && a.date_order == b.date_order
        && a.options.file_zone.as_deref().unwrap_or("UTC")
            == b.options.file_zone.as_deref().unwrap_or("UTC")
}

fn copy_rows(
    plan: &FilePlan,
    sha256: &str,
    writer: &mut ImportWriter,
    receipt: &mut Receipt,
    progress: &Progress,
) -> Result<ReadCounts> {
    let zone = parse_zone(&receipt.timezone).map_err(|error| Error::Setting(error.to_string()))?;
    let start = progress.amounts().0;
    let tally = read_ahead(
        BUNDLE_BYTES,
        |pass| {
            Ok(plan.read(sha256, &zone, &mut |row: Row| {
                let bytes = ROW_BYTES + row.post.as_ref().map_or(0, |post| post.text.len());
                pass(row, bytes)
            })?)
        },
        |bundles| {
            for bundle in bundles {
                progress.set(start + plan.source.position());
                progress.check()?;
                for row in bundle {
                    store_row(row, &plan.source.name, writer, receipt)?;
                }
            }
            Ok(())
        },
    )?;
    progress.set(start + plan.source.bytes);
    Ok(tally)
}

fn store_row(row: Row, file: &str, writer: &mut ImportWriter, receipt: &mut Receipt) -> Result<()> {
    receipt.read += 1;
    match row.post {
        Ok(post) => receipt.duplicates += u32::from(!writer.add(&post)?),
        Err(reason) => {
            receipt.skipped += 1;
            let line = row.line.try_into().unwrap_or(u32::MAX);
            writer.skip(&SkippedRow { file: file.into(), line, reason })?;
        }
    }
    Ok(())
}
