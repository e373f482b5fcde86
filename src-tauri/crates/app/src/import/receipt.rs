//! What an import says of itself.

use serde::{Deserialize, Serialize};
use twiner_formats::{Description, Tally};
use twiner_store::{Added, SkippedRow};

use crate::{Library, Result};

/// Accounts for every row: `read` is `added` plus `duplicates` plus `skipped`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Receipt {
    pub import: u32,
    pub imported_at: String,
    pub read: u32,
    pub duplicates: u32,
    pub skipped: u32,
    #[serde(flatten)]
    pub posts: Added,
    /// The first and last day of the added posts, in `timezone`.
    pub days: Option<(String, String)>,
    pub timezone: String,
    pub files: Vec<FileReceipt>,
    /// Files of a folder or zip that hold no posts.
    pub passed_over: Vec<String>,
    /// What the user should know about how the files were read.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct FileReceipt {
    #[serde(flatten)]
    pub description: Description,
    pub sha256: String,
    #[serde(flatten)]
    pub tally: Tally,
}

impl Library {
    /// Newest first.
    pub fn receipts(&self, collection: u32) -> Result<Vec<Receipt>> {
        let stored = self.open_collection(collection)?.1.receipts()?;
        stored.iter().map(|receipt| Ok(serde_json::from_str(receipt)?)).collect()
    }

    pub fn skipped_rows(
        &self,
        collection: u32,
        import: u32,
        limit: u32,
    ) -> Result<Vec<SkippedRow>> {
        Ok(self.open_collection(collection)?.1.skipped_rows(import, limit)?)
    }
}

pub fn notes(receipt: &Receipt) -> Vec<String> {
    let total =
        |count: fn(&Tally) -> u32| receipt.files.iter().map(|file| count(&file.tally)).sum::<u32>();
    let without_zone = receipt.files.iter().find(|file| file.tally.times_without_zone > 0);
    let zone = without_zone
        .and_then(|file| file.description.options.file_zone.as_deref())
        .unwrap_or("UTC");
    let notes = [
        (
            total(|tally| tally.times_without_zone),
            format!("Times that name no zone, read as {zone}"),
        ),
        (
            total(|tally| tally.plain_dates),
            "Dates without a time, placed at the start of their day".into(),
        ),
        (total(|tally| tally.times_from_ids), "Times taken from the posts’ ids".into()),
        (receipt.posts.undated, "Posts without a time, ranked together as “undated”".into()),
        (
            total(|tally| tally.rounded_ids),
            "Ids that are rounded or shared by different posts, and so not used".into(),
        ),
        (
            total(|tally| tally.undecodable),
            "Posts with undecodable bytes, shown as \u{fffd} (choosing the encoding may mend them)"
                .into(),
        ),
        (receipt.passed_over.len() as u32, "Files without posts, passed over".into()),
    ];
    notes
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, note)| format!("{note}: {}", crate::grouped(count)))
        .collect()
}
