//! `twiner check`, `twiner backup` and `twiner restore`.

use std::path::{Path, PathBuf};

use clap::Args;
use twiner_app::{
    Failure, Library, collections, counted,
    upkeep::{
        backups::{self, ListedBackup},
        check::{Finding, check},
        open_library,
        restore::{self, RestoreEffect},
    },
};

use crate::{
    OpenLibrary, Result,
    output::{json_lines, line, note, table},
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
        let report = cancellable(|progress| check(&library, self.repair, progress))?;
        if self.json {
            json_lines(&report.findings)?;
        } else if report.findings.is_empty() {
            line(format!("Checked {}, and found no faults.", counted(report.files, "file")))?;
        } else {
            for finding in &report.findings {
                line(described(finding))?;
            }
        }
        let left: Vec<_> = report.findings.iter().filter(|found| !found.is_repaired).collect();
        if left.is_empty() {
            return Ok(());
        }
        let mut message = format!("The library has {}.", counted(left.len() as u32, "fault"));
        if left.iter().any(|found| found.can_be_repaired) {
            message += " Use `twiner check --repair`.";
        }
        Err(Failure::failed(message))
    }
}

fn described(finding: &Finding) -> String {
    let mut words = format!("{}: {}", finding.place, finding.fault);
    if let Some(advice) = finding.advice {
        words += &format!(" {advice}");
    }
    if finding.is_repaired {
        words += " Repaired.";
    }
    words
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
        let library = open_library(folder)?;
        warn_if_empty(&library)?;
        line(backups::back_up(&library, self.file.as_deref())?.to_string_lossy())
    }
}

/// Its name may have been mistyped, which makes a new library.
fn warn_if_empty(library: &Library) -> Result<()> {
    if collections::list(library)?.is_empty() {
        note(format!("The library in {} has no collections.", library.path().display()));
    }
    Ok(())
}

fn list(folder: Option<&Path>) -> Result<()> {
    let backups = backups::list(folder)?;
    if backups.is_empty() {
        note("The library has no backups yet.");
        return Ok(());
    }
    table(&["File", "Holds"], backups.into_iter().map(backup_row))
}

fn backup_row(listed: ListedBackup) -> Vec<String> {
    let holds = match listed.contents {
        Some(held) => format!(
            "{}: {}, {}",
            held.collections.join(", "),
            counted(held.labelled_posts, "labelled post"),
            counted(held.corrections, "correction")
        ),
        None => "damaged".into(),
    };
    vec![listed.backup.path.display().to_string(), holds]
}

/// It prints what changes. Deleted collections and samples come back, and later work stays unless
/// you add --replace. Names and zones never change. The present state is backed up first.
#[derive(Args)]
pub struct Restore {
    /// From `twiner backup` [default: the newest sound one, if the library is damaged]
    file: Option<PathBuf>,
    /// Restore only this collection
    #[arg(long, short, value_name = "NAME", requires = "file")]
    collection: Option<String>,
    /// Give each collection exactly the work that it has in the backup, and lose what came later
    #[arg(long, requires = "file")]
    replace: bool,
    /// Print what would change, and change nothing
    #[arg(long)]
    preview: bool,
    /// Open a damaged library again with its posts, but without labels and corrections
    #[arg(long, conflicts_with = "file")]
    without_backup: bool,
}

impl Restore {
    pub fn run(self, folder: Option<&Path>) -> Result<()> {
        let backup = match self.file {
            Some(file) => Some(file),
            None if self.without_backup => None,
            None => Some(backup_for_damaged_library(folder)?),
        };
        let request =
            restore::Restore { backup, collection: self.collection, replace: self.replace };
        let effect = restore::preview(folder, &request)?;
        print_effect(&effect)?;
        if self.preview {
            return Ok(());
        }
        line(restore::restore(folder, &request)?)?;
        if !effect.stays.is_empty() {
            note("Later work stays. Add --replace to go back on it too.");
        }
        // Opening it finds, and names, the posts that the backup did not know.
        backups::before_closing(&open_library(folder)?);
        Ok(())
    }
}

fn print_effect(effect: &RestoreEffect) -> Result<()> {
    if effect.is_damaged {
        line("Set aside: the damaged file of labels and corrections.")?;
    }
    let groups =
        [("Comes back", &effect.comes_back), ("Lost", &effect.lost), ("Stays", &effect.stays)];
    for (heading, parts) in groups {
        for part in parts {
            line(format!("{heading}: {part}."))?;
        }
    }
    Ok(())
}

/// The newest sound one. A sound library needs its backup named.
fn backup_for_damaged_library(folder: Option<&Path>) -> Result<PathBuf> {
    if !restore::is_damaged(folder)? {
        return Err(Failure::invalid(
            "Name the backup to restore. `twiner backup --list` shows them.",
        ));
    }
    let newest = backups::list(folder)?.into_iter().find(|listed| listed.contents.is_some());
    let Some(ListedBackup { backup, .. }) = newest else {
        return Err(Failure::failed(
            "The library has no sound backup. Name one that you kept elsewhere, or use --without-backup.",
        ));
    };
    note(format!("Restoring the backup of {:.0}.", backup.time));
    Ok(backup.path)
}
