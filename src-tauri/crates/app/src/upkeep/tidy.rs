//! What a killed program leaves behind.

use std::fs;

use twiner_store::CollectionFile;

use crate::{
    Error, Library, Receipt, Result,
    collections::free_name,
    folder::{names_in, remove_database},
};

impl Library {
    /// Another program's unfinished files look the same, so this waits for a time when there is none.
    pub(crate) fn tidy(&self) {
        if let Err(error) = self.folder.alone(|| self.remove_drafts().and(self.settle_strays())) {
            log::warn!("The library could not be tidied: {error}");
        }
    }

    fn remove_drafts(&self) -> Result<()> {
        let mut drafts = names_in(self.folder())
            .filter(|name| name.starts_with(".tmp"))
            .map(|name| self.folder().join(name));
        drafts.try_for_each(|path| {
            if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) }
                .map_err(Error::cannot("remove", &path))
        })
    }

    /// A collection's file that is not on the list goes if it is empty, and is listed if it has posts.
    fn settle_strays(&self) -> Result<()> {
        let user = self.user.lock();
        let listed = user.collections()?;
        let is_stray = |name: &String| {
            name.ends_with(".sqlite") && listed.iter().all(|record| record.file != *name)
        };
        for name in names_in(&self.folder.collections()).filter(is_stray) {
            let path = self.folder.collections().join(&name);
            let receipts = CollectionFile::create(&path).and_then(|file| file.receipts());
            match receipts.as_deref() {
                Ok([]) => remove_database(&path)?,
                Ok([latest, ..]) => {
                    let Receipt { timezone, files, .. } = serde_json::from_str(latest)?;
                    let origin = files.first().map_or("", |file| &file.description.name);
                    let title = free_name(&user, &format!("Recovered: {origin:.60}"))?;
                    user.add_collection(&title, &name, &timezone)?;
                    log::warn!("Found posts that were in no collection. They are now “{title}”.");
                }
                Err(error) => log::warn!("{error}"),
            }
        }
        Ok(())
    }
}
