//! How a backup differs from the library, and so what restoring it does.

use std::{collections::BTreeMap, path::PathBuf};

use serde::{Deserialize, Serialize};
use twiner_store::{CollectionRecord, UserFile};

use super::work::Work;
use crate::{
    error::{Result, UpkeepError},
    folder::Folder,
    lookup::ABBREVIATIONS,
    upkeep::opening::RECOVERED,
    wording::counted,
};

/// What to restore.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Restore {
    /// `None` only replaces a damaged file of work with an empty one.
    pub backup: Option<PathBuf>,
    /// The one collection to restore, by its name in the backup.
    pub collection: Option<String>,
    /// Goes back to the backup's work even where later work is lost by that.
    pub replace: bool,
}

/// What a restore changes, in phrases such as "2 corrections in “Storm”".
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct RestoreEffect {
    /// The names of all collections in the backup.
    pub collections: Vec<String>,
    pub comes_back: Vec<String>,
    pub lost: Vec<String>,
    /// Later work, which only [`Restore::replace`] would undo.
    pub stays: Vec<String>,
    /// The library's file of work is damaged, and is set aside for a new one.
    pub is_damaged: bool,
}

/// A collection of the backup, and the same one in the library.
pub struct Pair {
    pub saved: CollectionRecord,
    pub saved_work: Work,
    /// `None` if it is gone.
    pub present: Option<CollectionRecord>,
    pub present_work: Work,
    /// The present one has only the posts of the saved one, imported again or recovered. It can
    /// take all of the saved work without loss.
    pub is_stand_in: bool,
}

/// Everything that [`Restore`] would do to one state of the library.
#[derive(Default)]
pub struct Plan {
    pub pairs: Vec<Pair>,
    /// Whether all work goes back to the backup's, or only what is gone comes back.
    pub goes_back: bool,
    /// To store, as JSON.
    pub abbreviations: Option<String>,
    pub effect: RestoreEffect,
}

/// The differences, in words.
#[derive(Default)]
struct Differences {
    /// Collections and samples that only the backup has.
    gone: Vec<String>,
    /// All else that only the backup has. The user may have undone it on purpose.
    undone: Vec<String>,
    /// What only the library has.
    later: Vec<String>,
}

impl Plan {
    /// `user` is `None` for a damaged library, which has no work left.
    pub fn new(
        folder: &Folder,
        backup: &UserFile,
        user: Option<&UserFile>,
        request: &Restore,
    ) -> Result<Self> {
        let all_saved = backup.collections()?;
        let mut chosen = all_saved.clone();
        if let Some(name) = &request.collection {
            chosen.retain(|record| record.name.eq_ignore_ascii_case(name));
            chosen.first().ok_or_else(|| UpkeepError::NotInBackup(name.clone()))?;
        }
        let mut plan = Self::default();
        let mut differences = Differences::default();
        for saved in chosen {
            let saved_work = Work::read(backup, saved.id)?;
            let mut pair = Pair {
                saved,
                saved_work,
                present: None,
                present_work: Work::default(),
                is_stand_in: false,
            };
            if let Some(user) = user {
                pair.find_present(folder, user, &all_saved)?;
            }
            differences.add_collection(folder, &pair);
            plan.pairs.push(pair);
        }

        // The other setting, which online sources are on, is never turned on by a file.
        let saved = backup.setting(ABBREVIATIONS)?.filter(|_| request.collection.is_none());
        let present = match user {
            Some(user) => user.setting(ABBREVIATIONS)?,
            None => None,
        };
        if let Some(saved) = &saved {
            differences.add_abbreviations(saved, present.as_deref())?;
        }

        // Someone who finds a deleted thing in a backup wants that, and no more.
        plan.goes_back =
            request.replace || (differences.gone.is_empty() && differences.later.is_empty());
        plan.abbreviations = saved.filter(|_| plan.goes_back || present.is_none());
        plan.effect = differences.effect(plan.goes_back);
        plan.effect.collections = all_saved.into_iter().map(|record| record.name).collect();
        plan.effect.is_damaged = user.is_none();
        Ok(plan)
    }
}

impl Pair {
    /// A collection is known by its file of posts, whose random name never changes.
    fn find_present(
        &mut self,
        folder: &Folder,
        user: &UserFile,
        all_saved: &[CollectionRecord],
    ) -> Result<()> {
        let records = user.collections()?;
        if let Some(same) = records.iter().find(|record| record.file == self.saved.file) {
            self.present_work = Work::read(user, same.id)?;
            self.is_stand_in = same.name.starts_with(RECOVERED)
                && !self.saved.name.starts_with(RECOVERED)
                && self.present_work.is_within(&self.saved_work);
            self.present = Some(same.clone());
            return Ok(());
        }
        let namesake =
            records.iter().find(|record| record.name.eq_ignore_ascii_case(&self.saved.name));
        if let Some(namesake) = namesake
            && all_saved.iter().all(|saved| saved.file != namesake.file)
            && !self.has_posts(folder)
        {
            let work = Work::read(user, namesake.id)?;
            if work.is_within(&self.saved_work) {
                self.present = Some(namesake.clone());
                self.present_work = work;
                self.is_stand_in = true;
            }
        }
        Ok(())
    }

    /// Whether the saved collection's own file of posts is in the library.
    pub fn has_posts(&self, folder: &Folder) -> bool {
        folder.collections().join(&self.saved.file).exists()
    }
}

impl Differences {
    fn add_collection(&mut self, folder: &Folder, pair: &Pair) {
        let Pair { saved, saved_work, present_work, .. } = pair;
        let Some(present) = &pair.present else {
            let mut words = format!("the collection “{}” ({})", saved.name, saved_work.in_words());
            if !pair.has_posts(folder) {
                words += "; a backup holds no posts, so import them into it again";
            }
            self.gone.push(words);
            return;
        };
        let name = &present.name;
        if pair.is_stand_in {
            if !saved_work.is_within(present_work) || name.starts_with(RECOVERED) {
                self.gone.push(format!(
                    "the work on “{}” ({}), into “{name}”",
                    saved.name,
                    saved_work.in_words()
                ));
            }
            return;
        }
        for sample in saved_work.samples_beyond(present_work) {
            let mut words = format!("{} in “{name}”", sample.in_words());
            if present_work.has_sample_called(&sample.sample.name) {
                words += ", with a number after its name";
            }
            self.gone.push(words);
        }
        for part in saved_work.rest_beyond(present_work) {
            self.undone.push(format!("{part} in “{name}”"));
        }
        for sample in present_work.samples_beyond(saved_work) {
            self.later.push(format!("{} in “{name}”", sample.in_words()));
        }
        for part in present_work.rest_beyond(saved_work) {
            self.later.push(format!("{part} in “{name}”"));
        }
    }

    fn add_abbreviations(&mut self, saved: &str, present: Option<&str>) -> Result<()> {
        let Some(present) = present else {
            self.gone.extend(abbreviations_beyond(saved, "{}")?);
            return Ok(());
        };
        self.undone.extend(abbreviations_beyond(saved, present)?);
        self.later.extend(abbreviations_beyond(present, saved)?);
        Ok(())
    }

    fn effect(self, goes_back: bool) -> RestoreEffect {
        let mut effect = RestoreEffect { comes_back: self.gone, ..RestoreEffect::default() };
        if goes_back {
            effect.comes_back.extend(self.undone);
            effect.lost = self.later;
        } else {
            effect.stays = self.later;
            effect
                .stays
                .extend(self.undone.iter().map(|part| format!("the change or removal of {part}")));
        }
        effect
    }
}

/// In words, how many of one table's abbreviations the other lacks. Both are JSON.
fn abbreviations_beyond(own: &str, other: &str) -> Result<Option<String>> {
    let own: BTreeMap<String, String> = serde_json::from_str(own)?;
    let other: BTreeMap<String, String> = serde_json::from_str(other)?;
    let count = own.iter().filter(|(short, long)| other.get(*short) != Some(long)).count();
    Ok((count > 0).then(|| counted(count as u32, "abbreviation")))
}
