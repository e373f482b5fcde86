//! Files of work that come from elsewhere: backups and saved collections. They are read from copies.

use std::path::Path;

use twiner_store::{Change, Topic, UserFile};

use crate::error::{Error, Result, UpkeepError};

/// Opens a copy of a file of work, upgraded and repaired.
pub fn checked_work(copy: &Path) -> Result<UserFile> {
    let file = UserFile::open(copy, false)?;
    file.write(Change::of_library(Topic::Everything), |work| work.repair())?;
    Ok(file)
}

/// Words an error in a temporary `copy` as one in the file that the user named.
pub fn refusal(error: &Error, copy: &Path, original: &Path) -> Error {
    let original = original.display().to_string();
    let message = error
        .to_string()
        .replace(&copy.display().to_string(), &original)
        .replace("A file of the library", &original);
    UpkeepError::UnfitFile(message).into()
}
