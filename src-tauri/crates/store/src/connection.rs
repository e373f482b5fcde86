//! Opens a file, refuses one that is not ours or is newer, and migrates it.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use include_dir::{Dir, include_dir};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};
use rusqlite_migration::Migrations;

use crate::Result;

/// Long enough for another process to finish importing a few million posts.
const LONGEST_WAIT: Duration = Duration::from_secs(300);

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{} is from a newer version of TwiNER. Update TwiNER to open it.", .0.display())]
    Newer(PathBuf),
    #[error("{} is not a TwiNER file. Choose another folder for the library.", .0.display())]
    Foreign(PathBuf),
    #[error("{} cannot be opened. Check that it exists and that you may write to its folder.", .0.display())]
    Unopenable(PathBuf),
    #[error("{}", explain(.0))]
    Sqlite(#[from] rusqlite::Error),
    #[error("The library could not be upgraded, and is unchanged: {0}")]
    Migration(#[from] rusqlite_migration::Error),
    #[error("A stored analysis is damaged ({0}). Analyse the collection again from the start.")]
    Damaged(#[from] postcard::Error),
}

fn explain(error: &rusqlite::Error) -> String {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => {
            "The disk is full. Nothing was changed; free some space and try again.".into()
        }
        Some(ErrorCode::ReadOnly) => {
            "The library is read-only. Check the permissions of its folder.".into()
        }
        Some(ErrorCode::DatabaseBusy) => {
            "Another import is still writing to this collection. Try again when it ends.".into()
        }
        Some(ErrorCode::DatabaseCorrupt) => "A file of the library is damaged.".into(),
        _ => format!("The library could not be read or written: {error}"),
    }
}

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

pub fn open(path: &Path, schema: &'static Schema, may_create: bool) -> Result<Connection> {
    let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    flags.set(OpenFlags::SQLITE_OPEN_CREATE, may_create);
    let mut connection = Connection::open_with_flags(path, flags)
        .map_err(|_| StoreError::Unopenable(path.into()))?;
    connection.busy_timeout(LONGEST_WAIT)?;
    connection.set_transaction_behavior(TransactionBehavior::Immediate);

    // Nothing is written before these checks, not even the journal mode.
    let latest = schema.migrations.dirs().count() as u32;
    let version = check_identity(&connection, path, schema, latest)?;
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
         PRAGMA journal_size_limit = 16000000; PRAGMA cache_size = -64000;",
    )?;
    if version < latest {
        // Two programs may meet here on a new library, and SQLite does not make them take turns.
        let lock = std::fs::File::create(path.with_file_name(".upgrade.lock"));
        let _turn = lock
            .and_then(|lock| lock.lock().map(|()| lock))
            .map_err(|_| StoreError::Unopenable(path.into()))?;
        connection.pragma_update(None, "application_id", schema.application_id)?;
        connection.pragma_update(None, "journal_mode", "WAL")?;
        Migrations::from_directory(&schema.migrations)?.to_latest(&mut connection)?;
    }
    Ok(connection)
}

fn check_identity(
    connection: &Connection,
    path: &Path,
    schema: &Schema,
    latest: u32,
) -> Result<u32> {
    let identity = connection.query_one(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| <(i32, u32, u32)>::try_from(row),
    );
    match identity {
        Ok((0, 0, 0)) => Ok(0),
        Ok((id, _, _)) if id != schema.application_id => Err(StoreError::Foreign(path.into())),
        Ok((_, version, _)) if version > latest => Err(StoreError::Newer(path.into())),
        Ok((_, version, _)) => Ok(version),
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => {
            Err(StoreError::Foreign(path.into()))
        }
        Err(error) => Err(error.into()),
    }
}

pub fn all<T>(
    connection: &Connection,
    sql: &str,
    parameters: impl rusqlite::Params,
    read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
) -> Result<Vec<T>> {
    Ok(connection
        .prepare_cached(sql)?
        .query_map(parameters, read)?
        .collect::<rusqlite::Result<_>>()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commits_are_durable() {
        let folder = tempfile::tempdir().unwrap();
        for (name, schema) in [("user", &USER), ("collection", &COLLECTION)] {
            drop(open(&folder.path().join(name), schema, true).unwrap());
            let reopened = open(&folder.path().join(name), schema, false).unwrap();
            let sql = "SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys";
            let settings = reopened.query_one(sql, [], |row| <(String, u8, u8)>::try_from(row));
            assert_eq!(settings.unwrap(), ("wal".into(), 2, 1));
        }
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
