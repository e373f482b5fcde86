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
    error::{Result, StoreError},
    sql::{all, check_structure, copy_into},
    topics::{Revision, work_revision},
};

const TIME_IN_NAME: &str = "%Y-%m-%d-%H%M%S%.3f";
/// Of the automatic backups, the last 12 are kept, and the latest of this many hours, days, weeks and months.
const KEPT: [(&str, usize); 5] =
    [(TIME_IN_NAME, 12), ("%F %H", 12), ("%F", 14), ("%G %V", 8), ("%Y %m", 12)];

/// Why a backup is made.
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
    /// As it stands in a backup's file name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Automatic => "automatic",
            Self::Manual => "manual",
            Self::Deletion => "before-deleting",
            Self::Repair => "before-repairing",
            Self::Restore => "before-restoring",
            Self::Upgrade => "before-upgrading",
        }
    }
}

/// A backup in the library's own folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Backup {
    #[cfg_attr(feature = "specta", specta(type = String))]
    pub time: Timestamp,
    /// Such as `automatic` or `before-deleting`.
    pub occasion: String,
    pub path: PathBuf,
}

/// How much a backup holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct BackupContents {
    pub collections: Vec<String>,
    pub labelled_posts: u32,
    pub corrections: u32,
}

impl Backup {
    /// `None` if the file is not named like a backup.
    fn at(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?.strip_suffix(".sqlite")?;
        let (time, occasion) = name.split_once('_')?;
        let time = TimeZone::UTC.to_timestamp(DateTime::strptime(TIME_IN_NAME, time).ok()?).ok()?;
        Some(Self { time, occasion: occasion.into(), path })
    }

    /// That of the last change to the work in it. `None` if it is damaged, or too old to say.
    pub fn work_revision(&self) -> Option<Revision> {
        work_revision(&self.open().ok()?).ok()
    }

    fn open(&self) -> Result<Connection> {
        Ok(Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY)?)
    }

    /// Checks the file, without upgrading it. Every version has the tables that are read.
    pub fn contents(&self) -> Result<BackupContents> {
        let file = self.open()?;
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
    let Ok(files) = fs::read_dir(user_file.with_file_name("backups")) else { return Vec::new() };
    let mut backups: Vec<_> = files.flatten().filter_map(|file| Backup::at(file.path())).collect();
    backups.sort_by_key(|backup| std::cmp::Reverse(backup.time));
    backups
}

/// A damaged file gives no backup, so it cannot push the good ones out.
pub fn back_up(connection: &Connection, user_file: &Path, occasion: Occasion) -> Result<PathBuf> {
    let folder = user_file.with_file_name("backups");
    let time = Timestamp::now().strftime(TIME_IN_NAME);
    let path = folder.join(format!("{time}_{}.sqlite", occasion.name()));
    fs::create_dir_all(&folder).map_err(StoreError::unwritable(&folder))?;
    let drafts = tempfile::tempdir_in(user_file.with_file_name(""))
        .map_err(StoreError::unwritable(&folder))?;
    let draft = drafts.path().join("backup");
    copy_into(connection, &draft)?;
    check_structure(&Connection::open(&draft)?)?;
    fs::rename(&draft, &path).map_err(StoreError::unwritable(&folder))?;
    for old in outdated(backups_of(user_file)) {
        // Another program may have removed it already.
        let _ = fs::remove_file(&old.path);
    }
    Ok(path)
}

/// `backups` are newest first. Only automatic ones go.
fn outdated(mut backups: Vec<Backup>) -> Vec<Backup> {
    backups.retain(|backup| backup.occasion == Occasion::Automatic.name());
    let mut kept = HashSet::new();
    for (period, most) in KEPT {
        let mut periods = HashSet::new();
        for backup in &backups {
            if periods.len() < most && periods.insert(backup.time.strftime(period).to_string()) {
                kept.insert(backup.time);
            }
        }
    }
    backups.retain(|backup| !kept.contains(&backup.time));
    backups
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
