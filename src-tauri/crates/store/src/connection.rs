//! Opens a file, refuses one that is not ours or is newer, and migrates it.

use std::{
    fs::{self, File},
    path::Path,
    time::Duration,
};

use include_dir::{Dir, include_dir};
use rusqlite::{Connection, OpenFlags, TransactionBehavior};
use rusqlite_migration::Migrations;

use crate::{
    backups::{Occasion, back_up},
    error::{Result, StoreError},
};

/// Long enough for another process to finish importing a few million posts.
const LONGEST_WAIT: Duration = Duration::from_secs(300);

/// One kind of file.
pub struct Schema {
    application_id: i32,
    migrations: Dir<'static>,
}

pub static USER: Schema = Schema {
    application_id: i32::from_be_bytes(*b"TwNu"),
    migrations: include_dir!("$CARGO_MANIFEST_DIR/../../../migrations/user"),
};
pub static COLLECTION: Schema = Schema {
    application_id: i32::from_be_bytes(*b"TwNc"),
    migrations: include_dir!("$CARGO_MANIFEST_DIR/../../../migrations/collection"),
};

pub static SENTENCES: Schema = Schema {
    application_id: i32::from_be_bytes(*b"TwNs"),
    migrations: include_dir!("$CARGO_MANIFEST_DIR/../../../migrations/sentences"),
};
pub static ANSWERS: Schema = Schema {
    application_id: i32::from_be_bytes(*b"TwNa"),
    migrations: include_dir!("$CARGO_MANIFEST_DIR/../../../migrations/answers"),
};

impl Schema {
    /// Runs the migrations that a file has not had yet, all or none.
    pub fn apply(&'static self, connection: &mut Connection) -> Result<()> {
        Ok(Migrations::from_directory(&self.migrations)?.to_latest(connection)?)
    }
}

/// With `may_create`, a missing or empty file becomes a new one.
pub fn open(path: &Path, schema: &'static Schema, may_create: bool) -> Result<Connection> {
    let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    flags.set(OpenFlags::SQLITE_OPEN_CREATE, may_create);
    let mut connection =
        Connection::open_with_flags(path, flags).map_err(|_| match path.try_exists() {
            Ok(false) if !may_create => StoreError::Missing(path.into()),
            _ => StoreError::Unwritable(path.into()),
        })?;
    connection.busy_timeout(LONGEST_WAIT)?;
    connection.set_transaction_behavior(TransactionBehavior::Immediate);

    // Nothing is written before these checks, not even the journal mode.
    let latest = schema.migrations.dirs().count() as u32;
    let (version, has_log) = check_identity(&connection, path, schema, latest)?;
    if version == 0 && !may_create {
        return Err(StoreError::Unreadable(path.into()));
    }
    if is_cut_short(&connection, path)? {
        return Err(StoreError::Unreadable(path.into()));
    }
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
         PRAGMA journal_size_limit = 16000000;",
    )?;
    if version < latest || !has_log {
        let _turn = turn_to_upgrade(path).map_err(StoreError::unwritable(path))?;
        // Another program may have had its turn first.
        let (version, _) = check_identity(&connection, path, schema, latest)?;
        if (1..latest).contains(&version) && schema.application_id == USER.application_id {
            back_up(&connection, path, Occasion::Upgrade)?;
        }
        if schema.application_id == COLLECTION.application_id {
            // A large import then needs a quarter of the system calls.
            connection.pragma_update(None, "page_size", 16_384)?;
        }
        connection.pragma_update(None, "application_id", schema.application_id)?;
        connection.pragma_update(None, "journal_mode", "WAL")?;
        schema.apply(&mut connection)?;
    }
    // After the page size, since SQLite turns it into a number of pages.
    connection.pragma_update(None, "cache_size", -64_000)?;
    Ok(connection)
}

/// The file's version, and whether it has a write-ahead log. A copy has none.
fn check_identity(
    connection: &Connection,
    path: &Path,
    schema: &Schema,
    latest: u32,
) -> Result<(u32, bool)> {
    let identity = connection.query_one(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema), journal_mode = 'wal'
         FROM pragma_application_id, pragma_user_version, pragma_journal_mode",
        [],
        |row| <(i32, u32, u32, bool)>::try_from(row),
    );
    match identity.map_err(StoreError::from) {
        Ok((0, 0, 0, has_log)) => Ok((0, has_log)),
        Ok((id, ..)) if id != schema.application_id => Err(StoreError::Foreign(path.into())),
        Ok((_, version, ..)) if version > latest => Err(StoreError::Newer(path.into())),
        Ok((_, version, _, has_log)) => Ok((version, has_log)),
        Err(error) if error.is_damage() => Err(StoreError::Unreadable(path.into())),
        Err(error) => Err(error),
    }
}

/// SQLite notices when whole pages are missing, but reads zeros for a missing part of one.
fn is_cut_short(connection: &Connection, path: &Path) -> Result<bool> {
    let page_size: u32 = connection.pragma_query_value(None, "page_size", |row| row.get(0))?;
    let ends_within_page = !length(path).is_multiple_of(page_size.into());
    // After a full disk, the log holds the rest of that page.
    let log = format!("{}-wal", connection.path().unwrap_or_default());
    Ok(ends_within_page && length(log.as_ref()) == 0)
}

fn length(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |file| file.len())
}

/// Two programs may meet on a new library, and SQLite does not make them take turns.
fn turn_to_upgrade(path: &Path) -> std::io::Result<File> {
    let turn = File::create(path.with_file_name(".upgrade.lock"))?;
    turn.lock()?;
    Ok(turn)
}

#[cfg(test)]
mod tests {
    use include_dir::{DirEntry, File};

    use super::*;

    #[test]
    fn commits_are_durable() {
        let folder = tempfile::tempdir().unwrap();
        for (name, schema) in [("user", &USER), ("collection", &COLLECTION)] {
            drop(open(&folder.path().join(name), schema, true).unwrap());
            let reopened = open(&folder.path().join(name), schema, false).unwrap();
            let sql = "SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys, pragma_fullfsync";
            let settings = reopened.query_one(sql, [], |row| <(String, u8, u8, u8)>::try_from(row));
            assert_eq!(settings.unwrap(), ("wal".into(), 2, 1, 1));
        }
    }

    #[test]
    fn an_upgrade_is_backed_up_first_and_happens_wholly_or_not_at_all() {
        let schema = |steps: &[&'static str]| -> &'static Schema {
            let step = |(sql, number): (&&'static str, u32)| {
                let file = File::new(format!("{number}-step/up.sql").leak(), sql.as_bytes());
                DirEntry::Dir(Dir::new(
                    format!("{number}-step").leak(),
                    vec![DirEntry::File(file)].leak(),
                ))
            };
            let migrations = Dir::new("", Vec::from_iter(steps.iter().zip(1..).map(step)).leak());
            Box::leak(Box::new(Schema { migrations, ..USER }))
        };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("library.sqlite");
        let state = |path: &Path| {
            let sql = "SELECT user_version, note FROM pragma_user_version, notes";
            Connection::open(path)
                .unwrap()
                .query_one(sql, [], |row| <(u32, String)>::try_from(row))
                .unwrap()
        };
        let (first, second) =
            ("CREATE TABLE notes AS SELECT 'old' AS note", "UPDATE notes SET note = 'new'");
        open(&path, schema(&[first]), true).unwrap();
        assert!(open(&path, schema(&[first, second, "no SQL"]), false).is_err());
        assert_eq!(state(&path), (1, "old".into()));
        open(&path, schema(&[first, second]), false).unwrap();
        assert_eq!(state(&path), (2, "new".into()));
        assert_eq!(state(&crate::backups::backups_of(&path)[0].path), (1, "old".into()));
    }

    #[test]
    fn sqlite_has_the_fix_for_concurrent_checkpoints() {
        assert!(rusqlite::version_number() >= 3_051_003);
    }

    #[test]
    fn a_newer_or_foreign_file_is_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let [newer, other, text] = ["newer", "other", "text"].map(|name| folder.path().join(name));
        open(&newer, &USER, true).unwrap().pragma_update(None, "user_version", 99).unwrap();
        Connection::open(&other).unwrap().execute_batch("CREATE TABLE notes (text)").unwrap();
        std::fs::write(&text, "These are my notes, and no database at all.").unwrap();
        for (path, message) in
            [(newer, "newer version"), (other, "not a TwiNER"), (text, "not a TwiNER")]
        {
            let before = std::fs::read(&path).unwrap();
            assert!(open(&path, &USER, true).unwrap_err().to_string().contains(message));
            assert_eq!(std::fs::read(&path).unwrap(), before);
        }
    }
}
