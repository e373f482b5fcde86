//! Ways to run SQL that every file of the library needs.

use std::{path::Path, sync::Arc};

use rusqlite::{Connection, Params, Row};

use crate::error::{Result, StoreError};

/// SQLite runs this many steps in about a millisecond.
const STEPS_BETWEEN_QUESTIONS: i32 = 10_000;

/// Every row of a query.
pub fn all<T>(
    connection: &Connection,
    sql: &str,
    parameters: impl Params,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> Result<Vec<T>> {
    let mut statement = connection.prepare_cached(sql)?;
    let rows = statement.query_map(parameters, read)?;
    Ok(rows.collect::<rusqlite::Result<_>>()?)
}

/// Writes a consistent copy to a new or empty file. What was deleted is not in it.
pub fn copy_into(connection: &Connection, path: &Path) -> Result<()> {
    connection.execute("VACUUM INTO CAST(? AS TEXT)", [path.as_os_str().as_encoded_bytes()])?;
    Ok(())
}

/// Runs `work` as one transaction, which fails and is rolled back as soon as `is_cancelled` says so.
pub fn cancellable_transaction(
    connection: &mut Connection,
    is_cancelled: impl Fn() -> bool + Send + Sync + 'static,
    work: impl FnOnce(&Connection) -> Result<()>,
) -> Result<()> {
    let is_cancelled = Arc::new(is_cancelled);
    let question = Arc::downgrade(&is_cancelled);
    connection.progress_handler(
        STEPS_BETWEEN_QUESTIONS,
        Some(move || question.upgrade().is_some_and(|is_cancelled| is_cancelled())),
    )?;
    let transaction = connection.transaction()?;
    let outcome = work(&transaction);
    // SQLite must not ask any more: it could report a finished commit as interrupted.
    drop(is_cancelled);
    outcome?;
    Ok(transaction.commit()?)
}

/// Reads the whole file, and fails if its structure is damaged.
pub fn check_structure(connection: &Connection) -> Result<()> {
    let sql = "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok' LIMIT 1";
    let reports: Vec<String> = all(connection, sql, [], |row| row.get(0))?;
    match reports.first().and_then(|report| report.lines().last()) {
        Some(damage) => Err(StoreError::Damaged(damage.into())),
        None => Ok(()),
    }
}
