//! Carrying a plan out. No name, zone or other setting of what is present ever changes.

use std::collections::HashMap;

use twiner_store::{
    CollectionFile, CollectionId, CollectionRecord, LabelType, LabelTypeId, Sample, SampleId,
    UserFile, UserWriter,
};

use super::{
    plan::{Pair, Plan},
    work::SampleWork,
};
use crate::{
    error::Result, folder::Folder, lookup::ABBREVIATIONS, names::free_name,
    upkeep::opening::RECOVERED,
};

/// Copies from `backup` what the plan says.
pub fn apply(plan: &Plan, folder: &Folder, backup: &UserFile, user: &UserWriter) -> Result<()> {
    for pair in &plan.pairs {
        let collection = match &pair.present {
            Some(present) => present.id,
            None => add_collection(pair, folder, user)?,
        };
        if plan.goes_back || pair.present.is_none() || pair.is_stand_in {
            go_back(pair, collection, backup, user)?;
        } else {
            for sample in pair.saved_work.samples_beyond(&pair.present_work) {
                let copy = add_sample(sample, &sample.sample.name, collection, backup, user)?;
                fit_types(sample, &pair.saved_work.types, copy, collection, user)?;
            }
        }
        if pair.is_stand_in
            && pair.present.as_ref().is_some_and(|it| it.name.starts_with(RECOVERED))
        {
            user.rename_collection(collection, &free_collection_name(&pair.saved.name, user)?)?;
        }
    }
    if let Some(abbreviations) = &plan.abbreviations {
        user.set_setting(ABBREVIATIONS, abbreviations)?;
    }
    for path in backup.imported_files()? {
        user.add_imported_file(&path)?;
    }
    Ok(())
}

fn add_collection(pair: &Pair, folder: &Folder, user: &UserWriter) -> Result<CollectionId> {
    if !pair.has_posts(folder) {
        CollectionFile::create(&folder.collections().join(&pair.saved.file))?;
    }
    let name = free_collection_name(&pair.saved.name, user)?;
    Ok(user.add_record(&CollectionRecord { name, ..pair.saved.clone() })?)
}

fn free_collection_name(wanted: &str, user: &UserFile) -> Result<String> {
    let taken = user.collections()?;
    Ok(free_name(wanted, taken.iter().map(|record| record.name.as_str())))
}

/// Gives a collection exactly the work that it has in the backup.
fn go_back(
    pair: &Pair,
    collection: CollectionId,
    backup: &UserFile,
    user: &UserWriter,
) -> Result<()> {
    user.replace_work(backup, pair.saved.id, collection)?;
    let counterparts = pair.saved_work.counterparts(&pair.present_work);
    // Those that are present go first, so that they keep their names.
    for sample in &pair.saved_work.samples {
        if let Some(present) = counterparts.get(&sample.sample.id) {
            add_sample(sample, &present.sample.name, collection, backup, user)?;
        }
    }
    for sample in pair.saved_work.samples_beyond(&pair.present_work) {
        add_sample(sample, &sample.sample.name, collection, backup, user)?;
    }
    Ok(())
}

/// Its name gets a number if it is taken.
fn add_sample(
    saved: &SampleWork,
    name: &str,
    collection: CollectionId,
    backup: &UserFile,
    user: &UserWriter,
) -> Result<SampleId> {
    let mut others = user.samples()?;
    others.retain(|other| other.collection == collection);
    let name = free_name(name, others.iter().map(|other| other.name.as_str()));
    Ok(user.copy_sample(backup, &Sample { name, collection, ..saved.sample.clone() })?)
}

/// Labels hold the ids of their types, and an id may mean another type by now. So each type is
/// found by its name, and added again if that is gone.
fn fit_types(
    saved: &SampleWork,
    saved_types: &[LabelType],
    copy: SampleId,
    collection: CollectionId,
    user: &UserWriter,
) -> Result<()> {
    let mut new_ids = HashMap::new();
    for kind in saved_types {
        let mut labels = saved.annotations.values().flat_map(|annotation| &annotation.labels);
        if labels.any(|label| label.kind == Some(kind.id)) {
            new_ids.extend(find_or_add_type(kind, collection, user)?.map(|new| (kind.id, new)));
        }
    }
    if new_ids.iter().any(|(old, new)| old != new) {
        user.renumber_types(copy, &new_ids)?;
    }
    Ok(())
}

fn find_or_add_type(
    saved: &LabelType,
    collection: CollectionId,
    user: &UserWriter,
) -> Result<Option<LabelTypeId>> {
    // This adds nothing if the name is there.
    user.save_label_type(collection, &LabelType::new(&saved.name, saved.scored_as))?;
    let present = user.label_types(collection)?;
    Ok(present.iter().find(|kind| kind.name == saved.name).map(|kind| kind.id))
}
