//! One JSON value that holds a whole table: a list under a key, or rows or columns by key, as
//! pandas writes them.

use serde_json::{Map, Value};

use crate::{ids, table::names_the_text};

/// Keys whose lists are the file's records, not part of one.
pub const LIST_KEYS: &[&str] = &[
    "orderedItems",
    "feed",
    "statuses",
    "tweets",
    "posts",
    "items",
    "results",
    "records",
    "rows",
    "messages",
    "data",
];

/// The rows, if `record` is such a table and not one post.
pub fn inner_rows(record: &Value) -> Option<Vec<Value>> {
    let object = record.as_object()?;
    let list = LIST_KEYS.iter().find_map(|key| object.get(*key)?.as_array());
    if let Some(list) = list.filter(|list| list.first().is_some_and(Value::is_object)) {
        return (!object.contains_key("text")).then(|| list.clone());
    }
    if let Some(columns) = object.values().map(Value::as_array).collect::<Option<Vec<_>>>() {
        let rows = columns.iter().map(|cells| cells.len()).max().filter(|_| has_text(object))?;
        return Some((0..rows).map(|row| row_of(object, row)).collect());
    }
    let inner = object.values().map(Value::as_object).collect::<Option<Vec<_>>>()?;
    let first = inner.first().filter(|first| !first.is_empty())?;
    let is_grid = inner.iter().all(|other| other.keys().eq(first.keys()));
    if is_grid && (is_numbered(first) || (has_text(object) && inner.len() > 1)) {
        let mut rows: Vec<_> = first.keys().collect();
        rows.sort_by_key(|key| key.len());
        Some(rows.into_iter().map(|key| with_id(row_of(object, key), key)).collect())
    } else if is_numbered(object) || (is_grid && inner.len() > 1 && has_text(first)) {
        let mut rows: Vec<_> = object.iter().collect();
        rows.sort_by_key(|(key, _)| key.len());
        Some(rows.into_iter().map(|(key, row)| with_id(row.clone(), key)).collect())
    } else {
        None
    }
}

fn has_text(object: &Map<String, Value>) -> bool {
    object.keys().any(|key| names_the_text(key))
}

fn is_numbered(object: &Map<String, Value>) -> bool {
    object.keys().all(|key| ids::is_number(key))
}

fn row_of(columns: &Map<String, Value>, row: impl serde_json::value::Index) -> Value {
    columns.iter().map(|(name, cells)| (name.clone(), cells[&row].clone())).collect()
}

fn with_id(mut row: Value, key: &str) -> Value {
    if let Some(row) = row.as_object_mut().filter(|_| key.len() > 16 && ids::is_number(key)) {
        row.entry("id").or_insert(key.into());
    }
    row
}

/// A value as a table's cell.
pub fn cell(value: &Value) -> std::borrow::Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        Value::Number(number) if number.is_f64() => {
            number.as_f64().map(ids::number_as_text).unwrap_or_default().into()
        }
        Value::Number(_) | Value::Bool(_) => value.to_string().into(),
        _ => "".into(),
    }
}
