//! Checking every file of the library, and repairing what can be.

use std::path::Path;

use serde::Serialize;
use twiner_engine::Monitor;
use twiner_store::{
    AnswerFile, CollectionFile, CollectionRecord, Faults, Occasion, SentenceFile, StoreError,
    backups_of,
};

use crate::{Error, Library, Progress, Result, counted, folder::move_database, grouped, read_pack};

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct CheckReport {
    pub files: u32,
    pub findings: Vec<Finding>,
}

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

type Checked = std::result::Result<Faults, StoreError>;

struct Check<'a> {
    library: &'a Library,
    repair: bool,
    progress: &'a Progress,
    report: CheckReport,
}

impl Library {
    /// Repairing backs up the user's work first, and keeps each file that it replaces.
    pub fn check(&self, repair: bool, progress: &Progress) -> Result<CheckReport> {
        let mut check = Check { library: self, repair, progress, report: CheckReport::default() };
        progress.begin("Checking the library", 0);
        let user = self.folder.user_file()?;
        let mut own = user.check(false);
        if repair && own.as_ref().is_ok_and(|faults| !faults.is_empty()) {
            self.back_up_for(Occasion::Repair)?;
            own = user.check(true);
        }
        if let Some(damage) = check.note("Your labels and corrections", own)? {
            check.add("Your labels and corrections", damage, Some("Restore a backup."), false);
            return Ok(check.report);
        }
        user.collections()?.iter().try_for_each(|record| check.collection(record))?;
        check.backups()?;
        check.lookup_files()?;
        if check.report.findings.iter().any(|found| found.is_repaired) {
            self.snapshot.lock().take();
            user.note_change()?;
        }
        Ok(check.report)
    }
}

impl Check<'_> {
    fn collection(&mut self, record: &CollectionRecord) -> Result<()> {
        let (library, place) = (self.library, format!("Collection “{}”", record.name));
        let path = library.folder.collections().join(&record.file);
        let checked = CollectionFile::open(&path).and_then(|file| file.check(self.repair));
        let Some(mut damage) = self.note(&place, checked)? else { return Ok(()) };
        if self.repair {
            let mut new = library.new_collection_file()?;
            let posts = library.salvage(&path, &new.path, &record.timezone, self.progress)?;
            damage += &format!(" {} could still be read.", counted(posts, "post"));
            // Under its old name, which backups know it by.
            library.folder.set_aside(&path)?;
            new.is_listed = true;
            move_database(&new.path, &path)?;
        }
        let advice = "Repairing keeps its labels and corrections, and the posts that can be read. Import its files again for the rest.";
        self.add(&place, damage, Some(advice), true);
        Ok(())
    }

    fn backups(&mut self) -> Result<()> {
        for backup in backups_of(&self.library.folder.user_path()) {
            let checked = backup
                .contents()
                .map(|_| Faults::new())
                .map_err(|_| StoreError::Unreadable(backup.path.clone()));
            self.replaceable(
                "A backup",
                &backup.path,
                "Repairing takes it off the list.",
                checked,
            )?;
        }
        Ok(())
    }

    fn lookup_files(&mut self) -> Result<()> {
        let (library, repair) = (self.library, self.repair);
        let (index, answers) = (library.index_path(), library.answers_path());
        if index.exists() {
            let checked = SentenceFile::open(&index).and_then(|file| file.check(repair));
            self.replaceable(
                "The index of sentences",
                &index,
                "Repairing empties it. Then add its files again.",
                checked,
            )?;
        }
        if answers.exists() {
            let checked = AnswerFile::open(&answers).and_then(|file| file.check(repair));
            self.replaceable("The stored look-ups", &answers, "Repairing forgets them.", checked)?;
        }
        for pack in library.packs()? {
            self.report.files += 1;
            if let Err(Error { message, .. }) = read_pack(&library.folder.packs().join(pack.file)) {
                self.add(
                    &format!("Pack “{}”", pack.name),
                    message,
                    Some("Add the pack again, or delete that file."),
                    false,
                );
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
            self.library.folder.set_aside(path)?;
        }
        self.add(place, damage, Some(advice), true);
        Ok(())
    }

    /// Reports a file's faults, or gives the damage to its structure.
    fn note(&mut self, place: &str, checked: Checked) -> Result<Option<String>> {
        self.progress.check()?;
        self.report.files += 1;
        match checked {
            Ok(faults) => faults.into_iter().for_each(|(fault, count)| {
                self.add(place, format!("{fault}: {}.", grouped(count as u32)), None, true)
            }),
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
