//! Checking every file of the library, and repairing what can be.

use std::path::Path;

use serde::Serialize;
use twiner_engine::Monitor;
use twiner_store::{
    AnswerFile, Change, CollectionFile, CollectionRecord, Faults, Occasion, SentenceFile,
    StoreError, Topic, backups_of,
};

use super::backups;
use crate::{
    error::Result,
    folder::move_database,
    import::salvage,
    knowledge::{packs, read_pack},
    library::Library,
    progress::Progress,
    wording::{counted, grouped},
};

const WORK: &str = "Your labels and corrections";

/// How many files were checked, and what is wrong with them.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct CheckReport {
    pub files: u32,
    pub findings: Vec<Finding>,
}

/// One fault.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Finding {
    pub place: String,
    pub fault: String,
    /// What the user must do about it themselves.
    pub advice: Option<&'static str>,
    pub can_be_repaired: bool,
    pub is_repaired: bool,
}

type Checked = Result<Faults, StoreError>;

struct Check<'a> {
    library: &'a Library,
    repair: bool,
    progress: &'a Progress,
    report: CheckReport,
}

/// Checks every file. Repairing backs up the user's work first, and keeps each file that it replaces.
pub fn check(library: &Library, repair: bool, progress: &Progress) -> Result<CheckReport> {
    progress.begin("Checking the library", 0);
    let mut check = Check { library, repair, progress, report: CheckReport::default() };
    let outcome = check.all_files();
    // Also after a cancelled check, whose repairs stay.
    if check.report.findings.iter().any(|found| found.is_repaired) {
        library.note(Change::of_library(Topic::Everything))?;
    }
    outcome.map(|()| check.report)
}

impl Check<'_> {
    fn all_files(&mut self) -> Result<()> {
        let library = self.library;
        let checked = library.folder().user_file()?.check();
        if self.repair && checked.as_ref().is_ok_and(|faults| !faults.is_empty()) {
            backups::make(library, Occasion::Repair)?;
            library.write(Change::of_library(Topic::Everything), |user| Ok(user.repair()?))?;
        }
        if let Some(damage) = self.note(WORK, checked)? {
            self.add(WORK, damage, Some("Restore a backup."), false);
            return Ok(());
        }
        for record in library.records()? {
            self.collection(&record)?;
        }
        self.backups()?;
        self.lookup_files()?;
        self.packs()
    }

    fn collection(&mut self, record: &CollectionRecord) -> Result<()> {
        let folder = self.library.folder();
        let place = format!("Collection “{}”", record.name);
        let path = folder.collections().join(&record.file);
        let checked = CollectionFile::open(&path).and_then(|file| file.check(self.repair));
        let Some(mut damage) = self.note(&place, checked)? else { return Ok(()) };
        if self.repair {
            let mut new = folder.new_collection_file()?;
            let posts = salvage(self.library, &path, &new.path, &record.timezone, self.progress)?;
            damage += &format!(" {} could still be read.", counted(posts, "post"));
            // Under its old name, which backups know it by.
            folder.set_aside(&path)?;
            new.is_listed = true;
            move_database(&new.path, &path)?;
        }
        let advice = "Repairing keeps its labels and corrections, and the posts that can be read. Import its files again for the rest.";
        self.add(&place, damage, Some(advice), true);
        Ok(())
    }

    fn backups(&mut self) -> Result<()> {
        for backup in backups_of(&self.library.folder().user_path()) {
            let checked = match backup.contents() {
                Ok(_) => Ok(Faults::new()),
                Err(_) => Err(StoreError::Unreadable(backup.path.clone())),
            };
            let advice = "Repairing takes it off the list.";
            self.replaceable("A backup", &backup.path, advice, checked)?;
        }
        Ok(())
    }

    fn lookup_files(&mut self) -> Result<()> {
        let index = self.library.folder().sentences_path();
        if index.exists() {
            let checked = SentenceFile::open(&index).and_then(|file| file.check(self.repair));
            let advice = "Repairing empties it. Then add its files again.";
            self.replaceable("The index of sentences", &index, advice, checked)?;
        }
        let answers = self.library.folder().answers_path();
        if answers.exists() {
            let checked = AnswerFile::open(&answers).and_then(|file| file.check());
            self.replaceable("The stored look-ups", &answers, "Repairing forgets them.", checked)?;
        }
        Ok(())
    }

    fn packs(&mut self) -> Result<()> {
        for pack in packs(self.library)? {
            self.report.files += 1;
            if let Err(error) = read_pack(&self.library.folder().packs().join(pack.file)) {
                let advice = "Add the pack again, or delete that file.";
                self.add(&format!("Pack “{}”", pack.name), error.to_string(), Some(advice), false);
            }
        }
        Ok(())
    }

    /// For a file that can be made again.
    fn replaceable(
        &mut self,
        place: &str,
        path: &Path,
        advice: &'static str,
        checked: Checked,
    ) -> Result<()> {
        let Some(damage) = self.note(place, checked)? else { return Ok(()) };
        if self.repair {
            self.library.folder().set_aside(path)?;
        }
        self.add(place, damage, Some(advice), true);
        Ok(())
    }

    /// Reports a file's faults, or gives the damage to its structure.
    fn note(&mut self, place: &str, checked: Checked) -> Result<Option<String>> {
        self.progress.check()?;
        self.report.files += 1;
        match checked {
            Ok(faults) => {
                for (fault, count) in faults {
                    self.add(place, format!("{fault}: {}.", grouped(count as u32)), None, true);
                }
            }
            Err(error) if error.is_damage() => return Ok(Some(error.to_string())),
            Err(error) => self.add(place, error.to_string(), None, false),
        }
        Ok(None)
    }

    fn add(
        &mut self,
        place: &str,
        fault: String,
        advice: Option<&'static str>,
        can_be_repaired: bool,
    ) {
        let is_repaired = can_be_repaired && self.repair;
        self.report.findings.push(Finding {
            place: place.into(),
            fault,
            advice,
            can_be_repaired,
            is_repaired,
        });
    }
}
