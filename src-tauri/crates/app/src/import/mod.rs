//! Importing files, all or nothing, with a receipt.

mod preview;
mod receipt;
mod undo;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use jiff::Timestamp;
pub use preview::Preview;
pub use receipt::Receipt;
use receipt::{FileReceipt, notes};
use serde::Deserialize;
use twiner_engine::Monitor;
use twiner_formats::{
    Description, FilePlan, Plan, ReadError, ReadOptions, Row, Tally, labels::LabelFile, parse_zone,
};
use twiner_store::{CollectionFile, ImportWriter, SkippedRow};
use twiner_text::Post;
pub use undo::UndoEffect;

use crate::{
    Error, LabelImport, Library, Progress, Result,
    collections::{checked_name, checked_zone, day_range},
    read_ahead::{Pass, read_ahead},
};

/// Rows pass from the reading thread to the writing one in bundles of about this much text.
const BUNDLE_BYTES: usize = 200_000;
const DEMO: &[u8] = include_bytes!("../../../../../assets/demo.csv");
const DEMO_NAME: &str = "Demo (invented posts)";

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ImportRequest {
    pub paths: Vec<PathBuf>,
    /// Created if it is new.
    pub collection: String,
    /// The zone of the collection's days. `None` keeps it, or gives a new collection UTC.
    pub timezone: Option<String>,
    /// For every file.
    pub options: ReadOptions,
    /// For the files of one shape, in place of what the collection remembers.
    pub options_by_shape: BTreeMap<String, ReadOptions>,
}

impl Library {
    /// The collection's id, and the receipt. On any error the library is as it was.
    pub fn import(&self, request: &ImportRequest, progress: &Progress) -> Result<(u32, Receipt)> {
        checked_name(&request.collection)?;
        if let Some(saved) =
            request.paths.iter().find(|path| path.extension() == Some("twiner".as_ref()))
        {
            return Err(Error::failed(format!(
                "{} is a saved collection. Drop it on the window by itself, or use `twiner collections open`.",
                saved.display()
            )));
        }
        let timezone = self.import_zone(request)?;
        progress.begin("Looking at the files", 0);
        let mut remembered = self.options_by_shape(request)?;
        let plan = Plan::new(&request.paths, &request.options, &remembered)?;
        let files = plan
            .files
            .into_iter()
            .map(|(description, file)| Ok((description, file?)))
            .collect::<Result<Vec<_>>>()?;
        let existing = self.record_named(&request.collection)?;
        let earlier =
            existing.map(|record| self.receipts(record.id)).transpose()?.unwrap_or_default();
        let receipt = Receipt { timezone, passed_over: plan.passed_over, ..Receipt::default() };

        let (id, receipt) =
            self.write_import(&request.collection, receipt, progress, |writer, receipt| {
                progress
                    .begin("Reading posts", files.iter().map(|(_, plan)| plan.source.bytes).sum());
                for (description, plan) in &files {
                    let sha256 = plan
                        .source
                        .sha256()
                        .map_err(|problem| ReadError { file: description.name.clone(), problem })?;
                    refuse_another_reading(&earlier, &sha256, description)?;
                    let tally = copy_rows(plan, &sha256, writer, receipt, progress)?;
                    receipt.files.push(FileReceipt {
                        description: description.clone(),
                        sha256,
                        tally,
                    });
                }
                Ok(())
            })?;
        remembered.extend(files.into_iter().map(|(file, _)| (file.shape, file.options)));
        remembered.retain(|_, options| *options != ReadOptions::default());
        self.user.lock().set_read_options(id, &serde_json::to_string(&remembered)?)?;
        Ok((id, receipt))
    }

    /// The zone that the collection's days will have.
    pub(crate) fn import_zone(&self, request: &ImportRequest) -> Result<String> {
        let own = self.record_named(&request.collection)?.map(|record| record.timezone);
        checked_zone(request.timezone.as_deref().or(own.as_deref()).unwrap_or("UTC"))
    }

    pub(crate) fn options_by_shape(
        &self,
        request: &ImportRequest,
    ) -> Result<BTreeMap<String, ReadOptions>> {
        let stored = self
            .record_named(&request.collection)?
            .map(|record| serde_json::from_str(&record.read_options));
        let mut options: BTreeMap<_, _> = stored.transpose()?.unwrap_or_default();
        options.extend(request.options_by_shape.clone());
        Ok(options)
    }

    /// Adds the posts of a file of labels that the collection does not have yet.
    pub(crate) fn add_labelled_posts(
        &self,
        request: &LabelImport,
        file: &LabelFile,
        posts: &[Post],
        progress: &Progress,
    ) -> Result<u32> {
        let timezone =
            self.record_named(&request.collection)?.map_or("UTC".into(), |record| record.timezone);
        let name = request.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let description = Description {
            name,
            format: format!("Labels, {}", file.format),
            ..Description::default()
        };
        let read = posts.len() as u32;
        let files = vec![FileReceipt {
            description,
            sha256: file.sha256.clone(),
            tally: Tally { posts: read, ..Tally::default() },
        }];
        let written = self.write_import(
            &request.collection,
            Receipt { read, timezone, files, ..Receipt::default() },
            progress,
            |writer, receipt| {
                for post in posts {
                    receipt.duplicates += u32::from(!writer.add(post)?);
                }
                Ok(())
            },
        );
        Ok(written?.0)
    }

    /// Lets `fill` add posts to a collection, which is created only if all goes well.
    fn write_import(
        &self,
        name: &str,
        receipt: Receipt,
        progress: &Progress,
        fill: impl FnOnce(&mut ImportWriter, &mut Receipt) -> Result<()>,
    ) -> Result<(u32, Receipt)> {
        // Two imports into one new collection must not both create it.
        let turn = self
            .record_named(name)?
            .is_none()
            .then(|| self.folder.turn_to_create(name))
            .transpose()?;
        if let Some(record) = self.record_named(name)? {
            drop(turn);
            let receipt = self.write_posts(self.file(&record)?, receipt, progress, fill)?;
            self.set_timezone(record.id, &receipt.timezone)?;
            self.user.lock().note_change()?;
            return Ok((record.id, receipt));
        }
        let file = self.new_collection_file()?;
        let receipt =
            self.write_posts(CollectionFile::create(&file.path)?, receipt, progress, fill)?;
        Ok((self.register(name, &receipt.timezone, file)?, receipt))
    }

    /// Copies what can still be read of a damaged file into a new one, and says how many posts.
    pub(crate) fn salvage(
        &self,
        damaged: &Path,
        new: &Path,
        timezone: &str,
        progress: &Progress,
    ) -> Result<u32> {
        let new = CollectionFile::create(new)?;
        let Ok(damaged) = CollectionFile::open(damaged) else { return Ok(0) };
        let receipt = Receipt { timezone: timezone.into(), ..Receipt::default() };
        let receipt = self.write_posts(new, receipt, progress, |writer, receipt| {
            for post in damaged.readable_posts() {
                progress.check()?;
                receipt.read += u32::from(writer.add(&post)?);
            }
            let description = Description {
                name: "A damaged file".into(),
                format: "Salvaged posts".into(),
                ..Description::default()
            };
            let tally = Tally { posts: receipt.read, ..Tally::default() };
            receipt.files.push(FileReceipt { description, sha256: String::new(), tally });
            Ok(())
        });
        Ok(receipt?.read)
    }

    fn write_posts(
        &self,
        mut file: CollectionFile,
        mut receipt: Receipt,
        progress: &Progress,
        fill: impl FnOnce(&mut ImportWriter, &mut Receipt) -> Result<()>,
    ) -> Result<Receipt> {
        let mut writer = file.begin_import()?;
        fill(&mut writer, &mut receipt)?;
        let (added, times) = writer.added()?;
        if !self.is_scratch() {
            progress.begin("Indexing for search", added.added.into());
            while let indexed @ 1.. = writer.index_more()? {
                progress.advance(indexed as u64)?;
            }
        }
        receipt.import = writer.id;
        receipt.imported_at = Timestamp::now().strftime("%FT%TZ").to_string();
        receipt.days = day_range(&receipt.timezone, times)?;
        receipt.posts = added;
        receipt.notes = notes(&receipt);
        progress.check()?;
        writer.commit(receipt.posts.added, &serde_json::to_string(&receipt)?)?;
        Ok(receipt)
    }

    /// Imports the built-in collection of invented posts. Doing it again adds nothing.
    pub fn import_demo(&self, progress: &Progress) -> Result<(u32, Receipt)> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("demo.csv");
        fs::write(&path, DEMO).map_err(Error::cannot("write", &path))?;
        self.import(
            &ImportRequest {
                paths: vec![path],
                collection: DEMO_NAME.into(),
                ..ImportRequest::default()
            },
            progress,
        )
    }
}

/// Read in two ways, a file would give each post twice, or keep its wrong text.
fn refuse_another_reading(earlier: &[Receipt], sha256: &str, file: &Description) -> Result<()> {
    let reading = |file: &Description| {
        let zone = file.options.file_zone.clone().filter(|zone| zone != "UTC");
        (file.format.clone(), file.columns.clone(), file.date_order, zone)
    };
    let conflicts = |old: &FileReceipt| {
        old.sha256 == sha256
            && !old.description.shape.is_empty()
            && reading(&old.description) != reading(file)
    };
    earlier.iter().find(|receipt| receipt.files.iter().any(conflicts)).map_or(Ok(()), |receipt| {
        Err(Error::failed(format!(
            "{} is in this collection already, read with other options. Undo import {} first, or use a new collection.",
            file.name, receipt.import
        )))
    })
}

fn copy_rows(
    plan: &FilePlan,
    sha256: &str,
    writer: &mut ImportWriter,
    receipt: &mut Receipt,
    progress: &Progress,
) -> Result<Tally> {
    let zone = parse_zone(&receipt.timezone).map_err(Error::invalid)?;
    let read = |pass: Pass<_>| {
        let visit = &mut |row: Row| {
            let bytes = 100 + row.post.as_ref().map_or(0, |post| post.text.len());
            pass(row, bytes)
        };
        Ok(plan.read(sha256, &zone, visit)?)
    };
    let start = progress.amounts().0;
    let tally = read_ahead(BUNDLE_BYTES, read, |bundles| {
        for bundle in bundles {
            progress.set(start + plan.source.position());
            progress.check()?;
            for Row { line, post } in bundle {
                receipt.read += 1;
                match post {
                    Ok(post) => receipt.duplicates += u32::from(!writer.add(&post)?),
                    Err(reason) => {
                        receipt.skipped += 1;
                        let line = line.try_into().unwrap_or(u32::MAX);
                        writer.skip(&SkippedRow {
                            file: plan.source.name.clone(),
                            line,
                            reason,
                        })?;
                    }
                }
            }
        }
        Ok(())
    })?;
    progress.set(start + plan.source.bytes);
    Ok(tally)
}
