//! Copies of the user's file, in the folder `backups` beside it.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use jiff::{Timestamp, civil::DateTime, tz::TimeZone};
use rusqlite::{Connection, OpenFlags};
use serde::Serialize;

use crate::{
    Result, StoreError, UserFile,
    check::check_structure,
    connection::{all, copy_into},
};

const TIME_IN_NAME: &str = "%Y-%m-%d-%H%M%S%.3f";
/// Of the automatic backups, the latest is kept for this many minutes, days, weeks and months.
const KEPT: [(&str, usize); 4] = [("%F %R", 12), ("%F", 14), ("%G %V", 8), ("%Y %m", 12)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Automatic,
    Manual,
    Deletion,
    Repair,
    Restore,
    Upgrade,
}

impl Occasion {
    pub fn name(self) -> &'static str {
        [
            "automatic",
            "manual",
            "before-deleting",
            "before-repairing",
            "before-restoring",
            "before-upgrading",
        ][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Backup {
    #[cfg_attr(feature = "specta", specta(type = String))]
    pub time: Timestamp,
    /// Such as `automatic` or `before-deleting`.
    pub occasion: String,
    pub path: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct BackupContents {
    pub collections: Vec<String>,
    pub labelled_posts: u32,
    pub corrections: u32,
}

impl Backup {
    /// Checks the file, without upgrading it. Every version has the tables that are read.
    pub fn contents(&self) -> Result<BackupContents> {
        let file = Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        check_structure(&file)?;
        let sql = "SELECT (SELECT count(*) FROM annotations WHERE annotation ->> 'status' = 'done'), (SELECT count(*) FROM corrections)";
        let (labelled_posts, corrections) = file.query_one(sql, [], |row| row.try_into())?;
        let collections =
            all(&file, "SELECT name FROM collections ORDER BY name", [], |row| row.get(0))?;
        Ok(BackupContents { collections, labelled_posts, corrections })
    }
}

/// Newest first.
pub fn backups_of(user_file: &Path) -> Vec<Backup> {
    let named = |path: PathBuf| {
        let (time, occasion) =
            path.file_name()?.to_str()?.strip_suffix(".sqlite")?.split_once('_')?;
        let time = TimeZone::UTC.to_timestamp(DateTime::strptime(TIME_IN_NAME, time).ok()?).ok()?;
        Some(Backup { time, occasion: occasion.into(), path })
    };
    let files = fs::read_dir(user_file.with_file_name("backups")).into_iter().flatten().flatten();
    let mut backups: Vec<_> = files.filter_map(|file| named(file.path())).collect();
    backups.sort_by_key(|backup| std::cmp::Reverse(backup.time));
    backups
}

/// A damaged file gives no backup, so it cannot push the good ones out.
pub fn back_up(connection: &Connection, user_file: &Path, occasion: Occasion) -> Result<PathBuf> {
    let folder = user_file.with_file_name("backups");
    let path = folder.join(format!(
        "{}_{}.sqlite",
        Timestamp::now().strftime(TIME_IN_NAME),
        occasion.name()
    ));
    let unwritable = |_| StoreError::Unwritable(folder.clone());
    fs::create_dir_all(&folder).map_err(unwritable)?;
    let drafts = tempfile::tempdir_in(user_file.with_file_name("")).map_err(unwritable)?;
    let draft = drafts.path().join("backup");
    copy_into(connection, &draft)?;
    check_structure(&Connection::open(&draft)?)?;
    fs::rename(&draft, &path).map_err(unwritable)?;
    outdated(backups_of(user_file))
        .iter()
        .try_for_each(|old| fs::remove_file(&old.path))
        .map_err(unwritable)?;
    Ok(path)
}

/// `backups` are newest first. Only automatic ones go.
fn outdated(mut backups: Vec<Backup>) -> Vec<Backup> {
    let mut seen = KEPT.map(|_| HashSet::new());
    backups.retain(|backup| backup.occasion == Occasion::Automatic.name());
    backups.retain(|backup| {
        let claims = KEPT.iter().zip(&mut seen).map(|((period, most), seen)| {
            seen.len() < *most && seen.insert(backup.time.strftime(period).to_string())
        });
        claims.filter(|&is_latest| is_latest).count() == 0
    });
    backups
}

impl UserFile {
    pub fn copy_into(&self, path: &Path) -> Result<()> {
        copy_into(&self.0, path)
    }

    /// `path` is this file's own.
    pub fn back_up(&self, path: &Path, occasion: Occasion) -> Result<PathBuf> {
        back_up(&self.0, path, occasion)
    }
}

#[cfg(test)]
mod tests {
    use jiff::SignedDuration;

    use super::*;

    #[test]
    fn old_backups_thin_out() {
        let (start, mut kept): (Timestamp, Vec<Backup>) =
            ("2023-01-01T00:00Z".parse().unwrap(), Vec::new());
        for hour in 0..2 * 366 * 24 - 24 {
            let occasion = if hour == 5 { Occasion::Manual } else { Occasion::Automatic };
            kept.insert(
                0,
                Backup {
                    time: start + SignedDuration::from_hours(hour),
                    occasion: occasion.name().into(),
                    path: PathBuf::new(),
                },
            );
            let old = outdated(kept.clone());
            kept.retain(|backup| !old.contains(backup));
        }
        let has = |time: &str| kept.iter().any(|backup| backup.time.to_string().starts_with(time));
        assert!(
            ["2024-12-31T12", "2024-12-18T23", "2024-11-17T23", "2024-01-31T23", "2023-01-01T05"]
                .into_iter()
                .all(has)
        );
        assert!(!["2024-12-31T11", "2024-12-17", "2024-11-10", "2023-12"].into_iter().any(has));
    }
}
