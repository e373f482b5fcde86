//! `twiner check`, `twiner backup` and `twiner restore`.

use std::path::{Path, PathBuf};

use clap::Args;
use twiner_app::{Error, ErrorCode, Library, ListedBackup, Result, backups, counted, restore};

use crate::{
    OpenLibrary,
    output::{json_lines, line, note, optional, table},
    progress::cancellable,
};

#[derive(Args)]
pub struct Check {
    /// Repair what can be. Your work is backed up first, and a file that is replaced is kept
    #[arg(long)]
    repair: bool,
    /// Print a line of JSON for each fault
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let library = library()?;
        warn_if_empty(&library)?;
        let report = cancellable(|progress| library.check(self.repair, progress))?;
        if self.json {
            json_lines(&report.findings)?;
        } else if report.findings.is_empty() {
            line(format!("Checked {}, and found no faults.", counted(report.files, "file")))?;
        } else {
            for found in &report.findings {
                let (advice, ending) = (
                    found.advice.map(|advice| format!(" {advice}")),
                    found.is_repaired.then_some(" Repaired."),
                );
                line(format!(
                    "{}: {}{}{}",
                    found.place,
                    found.fault,
                    optional(advice),
                    optional(ending)
                ))?;
            }
        }
        let left: Vec<_> = report.findings.iter().filter(|found| !found.is_repaired).collect();
        let hint = left
            .iter()
            .any(|found| found.can_be_repaired)
            .then_some(" Use `twiner check --repair`.");
        match left.len() as u32 {
            0 => Ok(()),
            count => Err(Error::failed(format!(
                "The library has {}.{}",
                counted(count, "fault"),
                optional(hint)
            ))),
        }
    }
}

/// A backup holds labels, samples, corrections, watchlists and settings, but no posts: `twiner
/// collections save` writes those too. Backups are also made automatically.
#[derive(Args)]
pub struct Backup {
    /// Where to write a copy, such as on another disk
    file: Option<PathBuf>,
    /// List the library's backups instead
    #[arg(long, conflicts_with = "file")]
    list: bool,
}

impl Backup {
    pub fn run(self, folder: Option<&Path>) -> Result<()> {
        if self.list {
            return list(folder);
        }
        let library = Library::open(folder)?;
        warn_if_empty(&library)?;
        line(library.back_up(self.file.as_deref())?.to_string_lossy())
    }
}

/// Its name may have been mistyped, which makes a new library.
fn warn_if_empty(library: &Library) -> Result<()> {
    if library.collections()?.is_empty() {
        note(format!("The library in {} has no collections.", library.folder().display()));
    }
    Ok(())
}

fn list(folder: Option<&Path>) -> Result<()> {
    let backups = backups(folder)?;
    if backups.is_empty() {
        note("The library has no backups yet.");
        return Ok(());
    }
    let row = |ListedBackup { backup, contents }| {
        let contents = contents.map_or("damaged".into(), |held| {
            format!(
                "{}: {}, {}",
                held.collections.join(", "),
                counted(held.labelled_posts, "labelled post"),
                counted(held.corrections, "correction")
            )
        });
        vec![backup.path.display().to_string(), contents]
    };
    table(&["File", "Holds"], backups.into_iter().map(row))
}

/// Each collection in the backup gets the work that it had then; other collections stay as they
/// are. A backup from before a deletion only brings back what is gone. The present state is backed
/// up first.
#[derive(Args)]
pub struct Restore {
    /// From `twiner backup` [default: the newest sound one, if the library cannot be opened]
    file: Option<PathBuf>,
    /// Restore only this collection
    #[arg(long, short, value_name = "NAME", requires = "file")]
    collection: Option<String>,
    /// Open a damaged library again with its posts, but without labels and corrections
    #[arg(long, conflicts_with = "file")]
    without_backup: bool,
}

impl Restore {
    pub fn run(self, folder: Option<&Path>) -> Result<()> {
        let backup = match self.file {
            Some(file) => Some(file),
            None if self.without_backup => None,
            None if Library::open(folder)
                .is_err_and(|error| error.code == ErrorCode::NeedsRestoring) =>
            {
                let newest = backups(folder)?.into_iter().find(|listed| listed.contents.is_some());
                let newest = newest.ok_or_else(|| Error::failed("The library has no sound backup. Name one that you kept elsewhere, or use --without-backup."))?;
                note(format!("Restoring the backup of {:.0}.", newest.backup.time));
                Some(newest.backup.path)
            }
            None => {
                return Err(Error::invalid(
                    "Name the backup to restore. `twiner backup --list` shows them.",
                ));
            }
        };
        line(restore(folder, &twiner_app::Restore { backup, collection: self.collection })?)?;
        // Opening it finds, and names, the posts that the backup did not know.
        Library::open(folder).map(drop)
    }
}
