//! Corrections as a table, to take them to another collection.

use std::{io::Write, path::Path};

use serde::Serialize;
use twiner_engine::{
    Method,
    entities::{Correction, CorrectionError, Entities, RecordedCorrection, record},
};
use twiner_formats::{
    NamedRow, read_named_rows,
    write::{TableFormat, TableWriter},
};
use twiner_store::{CorrectionId, Topic};
use twiner_text::EntityType;

use super::{making::check_name, stored::store};
use crate::{
    collection::Collection,
    error::{CollectionError, Result},
    loading,
    output::write_file,
    wording::{counted, grouped},
};

/// A file that is typed needs only the first two, and `value` where its actions take one.
const COLUMNS: [&str; 5] = ["action", "entity", "value", "spellings", "except"];
const REQUIRED_COLUMNS: usize = 2;
const LIST_SEPARATOR: &str = " | ";

/// What became of a file of corrections.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct CorrectionsReceipt {
    pub summary: String,
    /// Those that were added.
    pub ids: Vec<CorrectionId>,
    /// For each row that could not be used, its line and why.
    pub left_out: Vec<String>,
}

/// Writes the collection's corrections as CSV, oldest first.
pub fn save_file(collection: &Collection, path: &Path) -> Result<()> {
    let corrections =
        collection.read(|user| loading::recorded_corrections(user, collection.id()))?;
    write_file(collection.library(), path, |file| {
        // Without this mark, Excel reads UTF-8 as a Windows code page.
        file.write_all("\u{feff}".as_bytes())?;
        let mut table = TableWriter::new(file, TableFormat::Csv, &COLUMNS)?;
        for (_, RecordedCorrection { correction, spellings, except }) in corrections {
            let (action, value) = action_and_value(&correction);
            let cells = [action, correction.subject(), value, &joined(spellings), &joined(except)];
            table.write(&cells.map(Into::into))?;
        }
        Ok(table.finish()?)
    })
}

fn action_and_value(correction: &Correction) -> (&'static str, &str) {
    match correction {
        Correction::Merge { into, .. } => ("merge", into),
        Correction::KeepApart { other, .. } => ("keep apart", other),
        Correction::Split { .. } => ("split", ""),
        Correction::Rename { name, .. } => ("rename", name),
        Correction::SetType { entity_type, .. } => ("type", entity_type.code()),
        Correction::Hide { .. } => ("hide", ""),
        Correction::Add { entity_type, .. } => ("add", entity_type.map_or("", EntityType::code)),
        Correction::Ignore { .. } => ("ignore", ""),
    }
}

fn joined(mut spellings: Vec<String>) -> String {
    spellings.retain(|spelling| !spelling.contains(LIST_SEPARATOR));
    spellings.join(LIST_SEPARATOR)
}

fn split(cell: &str) -> Vec<String> {
    let spellings = cell.split(LIST_SEPARATOR).map(str::trim);
    spellings.filter(|spelling| !spelling.is_empty()).map(str::to_owned).collect()
}

/// Adds the corrections of a file after the collection's own. Those that it has already are passed
/// over. One about a name that no post has yet is kept, and applies when a post does.
pub fn apply_file(
    collection: &Collection,
    method: &Method,
    path: &Path,
) -> Result<CorrectionsReceipt> {
    let entities = &loading::snapshot_of(collection, method)?.entities;
    let mut receipt = CorrectionsReceipt::default();
    let mut corrections = Vec::new();
    for row in read_named_rows(path, COLUMNS, REQUIRED_COLUMNS)? {
        match from_row(entities, &row) {
            Ok(correction) => corrections.push(correction),
            Err(error) => receipt.left_out.push(format!("Line {}: {error}", row.line)),
        }
    }
    let readable = corrections.len() as u32;
    let mut waiting = 0;
    collection.write(Topic::Corrections, |user| {
        let known = loading::recorded_corrections(user, collection.id())?;
        corrections.retain(|new| known.iter().all(|(_, old)| old.correction != new.correction));
        corrections.dedup();
        for correction in corrections {
            waiting += u32::from(is_waiting(entities, &correction));
            receipt.ids.push(store(user, collection.id(), correction)?.id);
        }
        Ok(())
    })?;

    let added = receipt.ids.len() as u32;
    receipt.summary = format!("Added {}.", counted(added, "correction"));
    for (count, remark) in [
        (waiting, "About names that this collection lacks so far"),
        (readable - added, "Here already"),
        (receipt.left_out.len() as u32, "Left out"),
    ] {
        if count > 0 {
            receipt.summary += &format!(" {remark}: {}.", grouped(count));
        }
    }
    Ok(receipt)
}

fn is_waiting(entities: &Entities, recorded: &RecordedCorrection) -> bool {
    let needs_entity =
        !matches!(recorded.correction, Correction::Add { .. } | Correction::Ignore { .. });
    needs_entity && recorded.named().all(|spelling| entities.find(spelling).is_none())
}

/// A row that lists spellings changes only those. Any other is about its entity as it is now.
fn from_row(entities: &Entities, row: &NamedRow<5>) -> Result<RecordedCorrection> {
    let [action, entity, value, spellings, except] = &row.cells;
    let mut correction = parse(action, entity.clone(), value.clone())?;
    check_name(&mut correction)?;
    let mut saved =
        RecordedCorrection { correction, spellings: split(spellings), except: split(except) };
    if saved.spellings.is_empty() {
        match record(entities, saved.correction.clone()) {
            Ok(recorded) => return Ok(recorded),
            // It may not be so after the next import.
            Err(
                CorrectionError::UnknownEntity(_)
                | CorrectionError::AlreadyMerged(..)
                | CorrectionError::OnlySpelling(_),
            ) => {
                saved.spellings.push(entity.clone());
            }
            Err(error) => return Err(error.into()),
        }
    }
    if let Correction::Rename { name, .. } = &saved.correction
        && let Some(holder) = entities.find(name)
        && saved.named().all(|spelling| entities.find(spelling) != Some(holder))
    {
        return Err(CorrectionError::NameTaken(name.clone()).into());
    }
    Ok(saved)
}

fn parse(action: &str, entity: String, value: String) -> Result<Correction> {
    let action = action.to_lowercase().replace(['-', '_'], " ");
    let needs_value = ["merge", "keep apart", "rename", "type"].contains(&action.as_str());
    if entity.is_empty() || (needs_value && value.is_empty()) {
        return Err(
            CollectionError::EmptyCell(if entity.is_empty() { "entity" } else { "value" }).into()
        );
    }
    Ok(match action.as_str() {
        "merge" => Correction::Merge { entity, into: value },
        "keep apart" => Correction::KeepApart { entity, other: value },
        "split" => Correction::Split { spelling: entity },
        "rename" => Correction::Rename { entity, name: value },
        "type" => Correction::SetType { entity, entity_type: parse_type(value)? },
        "hide" => Correction::Hide { entity },
        "add" if value.is_empty() => Correction::Add { name: entity, entity_type: None },
        "add" => Correction::Add { name: entity, entity_type: Some(parse_type(value)?) },
        "ignore" => Correction::Ignore { name: entity },
        _ => return Err(CollectionError::UnknownAction(action).into()),
    })
}

fn parse_type(code: String) -> Result<EntityType> {
    let known = EntityType::ALL.into_iter().find(|known| known.code().eq_ignore_ascii_case(&code));
    Ok(known.ok_or(CollectionError::UnknownType(code))?)
}
