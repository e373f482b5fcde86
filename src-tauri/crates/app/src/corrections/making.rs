//! Making and undoing corrections.

use twiner_engine::{
    Method,
    entities::{Correction, Entities, RecordedCorrection, record},
};
use twiner_store::{CorrectionId, Topic};

use super::stored::{StoredCorrection, described, list, store};
use crate::{
    collection::Collection,
    error::{CollectionError, Result},
    loading,
    names::checked_name,
};

/// What becomes of a correction that was asked for.
enum Plan {
    Store(RecordedCorrection),
    InForce(StoredCorrection),
}

/// [`correct_all`] for one correction.
pub fn correct(
    collection: &Collection,
    method: &Method,
    correction: Correction,
) -> Result<StoredCorrection> {
    Ok(correct_all(collection, method, vec![correction])?.remove(0))
}

/// Stores all of `corrections` or none. Each is about the entities that `method` gives now.
/// What is asked for again, as by a double click, is stored once.
pub fn correct_all(
    collection: &Collection,
    method: &Method,
    mut corrections: Vec<Correction>,
) -> Result<Vec<StoredCorrection>> {
    corrections.iter_mut().try_for_each(check_name)?;
    let earlier = list(collection)?;
    if let Some(repeated) = latest_if_equal(&earlier, &corrections) {
        return Ok(repeated);
    }
    let entities = &loading::snapshot_of(collection, method)?.entities;
    let mut plans = Vec::new();
    for correction in corrections {
        plans.push(plan(collection, entities, &earlier, correction)?);
    }
    collection.write(Topic::Corrections, |user| {
        // The second of two clicks may have got this far while the first was being stored.
        let mut meanwhile = described(user, collection.id())?;
        meanwhile.retain(|stored| earlier.last().is_none_or(|last| stored.id > last.id));
        let mut stored = Vec::new();
        for plan in plans {
            stored.push(match plan {
                Plan::InForce(same) => same,
                Plan::Store(new) => {
                    match meanwhile.iter().find(|old| old.correction == new.correction) {
                        Some(same) => same.clone(),
                        None => store(user, collection.id(), new)?,
                    }
                }
            });
        }
        Ok(stored)
    })
}

/// Trims the name that a correction gives, if it is fit to be one.
pub(super) fn check_name(correction: &mut Correction) -> Result<()> {
    if let Correction::Rename { name, .. }
    | Correction::Add { name, .. }
    | Correction::Ignore { name } = correction
    {
        *name = checked_name(name)?.into();
    }
    Ok(())
}

fn latest_if_equal(
    earlier: &[StoredCorrection],
    asked: &[Correction],
) -> Option<Vec<StoredCorrection>> {
    let latest = &earlier[earlier.len().checked_sub(asked.len())?..];
    latest.iter().map(|stored| &stored.correction).eq(asked).then(|| latest.to_vec())
}

fn plan(
    collection: &Collection,
    entities: &Entities,
    earlier: &[StoredCorrection],
    correction: Correction,
) -> Result<Plan> {
    if let Correction::Add { name, .. } = &correction
        && !loading::is_in_any_post(&collection.file()?, name)?
    {
        return Err(CollectionError::NameInNoPost(name.clone()).into());
    }
    let recorded = record(entities, correction)?;
    match earlier.iter().rfind(|old| old.correction == recorded.correction) {
        Some(same) if entities.are_as(&same.correction) => Ok(Plan::InForce(same.clone())),
        _ => Ok(Plan::Store(recorded)),
    }
}

/// Undoes the correction with this id, or else the latest, and gives it back.
pub fn undo(collection: &Collection, id: Option<CorrectionId>) -> Result<StoredCorrection> {
    let id = match id {
        Some(id) => id,
        None => list(collection)?.pop().ok_or(CollectionError::NothingToUndo)?.id,
    };
    Ok(undo_all(collection, &[id])?.remove(0))
}

/// Undoes those of `ids` that are in force, and gives them back. It is an error if none is.
pub fn undo_all(collection: &Collection, ids: &[CorrectionId]) -> Result<Vec<StoredCorrection>> {
    collection.write(Topic::Corrections, |user| {
        let mut undone = described(user, collection.id())?;
        undone.retain(|stored| ids.contains(&stored.id));
        if undone.is_empty() {
            return Err(CollectionError::NothingToUndo.into());
        }
        for stored in &undone {
            user.delete_correction(stored.id)?;
        }
        Ok(undone)
    })
}
