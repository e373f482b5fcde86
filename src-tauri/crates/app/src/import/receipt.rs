//! What an import says of itself.

use serde::{Deserialize, Serialize};
use twiner_formats::{Description, ReadCounts};
use twiner_store::{Added, ImportId, SkippedRow};

use crate::{collection::Collection, error::Result, wording::grouped};

/// Accounts for every row: `read` is `added` plus `duplicates` plus `skipped`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Receipt {
    pub import: ImportId,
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

/// How one file was read.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct FileReceipt {
    #[serde(flatten)]
    pub description: Description,
    pub sha256: String,
    #[serde(flatten)]
    pub tally: ReadCounts,
}

/// Newest first.
pub fn receipts(collection: &Collection) -> Result<Vec<Receipt>> {
    let stored = collection.file()?.receipts()?;
    stored.iter().map(|receipt| Ok(serde_json::from_str(receipt)?)).collect()
}

/// The first `limit` rows that an import skipped.
pub fn skipped_rows(
    collection: &Collection,
    import: ImportId,
    limit: u32,
) -> Result<Vec<SkippedRow>> {
    Ok(collection.file()?.skipped_rows(import, limit)?)
}

impl Receipt {
    /// For an import that has read nothing yet.
    pub(super) fn new(import: ImportId, timezone: &str) -> Self {
        Self {
            import,
            imported_at: String::new(),
            read: 0,
            duplicates: 0,
            skipped: 0,
            posts: Added::default(),
            days: None,
            timezone: timezone.into(),
            files: Vec::new(),
            passed_over: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Words what reading its files noticed.
    pub(super) fn add_notes(&mut self) {
        let without_zone = self.files.iter().find(|file| file.tally.times_without_zone > 0);
        let zone = without_zone.and_then(|file| file.description.options.file_zone.as_deref());
        let read_as = format!("Times that name no zone, read as {}", zone.unwrap_or("UTC"));
        let notes = [
            (self.total(|tally| tally.times_without_zone), read_as.as_str()),
            (
                self.total(|tally| tally.plain_dates),
                "Dates without a time, placed at the start of their day",
            ),
            (self.total(|tally| tally.times_from_ids), "Times taken from the posts’ ids"),
            (self.posts.undated, "Posts without a time, ranked together as “undated”"),
            (
                self.total(|tally| tally.rounded_ids),
                "Ids that are rounded or shared by different posts, and so not used",
            ),
            (
                self.total(|tally| tally.undecodable),
                "Posts with undecodable bytes, shown as \u{fffd} (choosing the encoding may mend them)",
            ),
            (self.passed_over.len() as u32, "Files without posts, passed over"),
        ];
        for (count, note) in notes {
            if count > 0 {
                self.notes.push(format!("{note}: {}", grouped(count)));
            }
        }
    }

    fn total(&self, count: fn(&ReadCounts) -> u32) -> u32 {
        self.files.iter().map(|file| count(&file.tally)).sum()
    }
}

impl FileReceipt {
    /// For a file that is read without any options.
    pub(super) fn plain(name: &str, format: &str, posts: u32) -> Self {
        let description =
            Description { name: name.into(), format: format.into(), ..Description::default() };
        Self {
            description,
            sha256: String::new(),
            tally: ReadCounts { posts, ..ReadCounts::default() },
        }
    }
}
