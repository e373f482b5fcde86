//! The numbers on a file's receipt.

use serde::{Deserialize, Serialize};

/// What reading noticed, over duplicates too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ReadCounts {
    pub posts: u32,
    pub times_from_ids: u32,
    pub times_without_zone: u32,
    pub plain_dates: u32,
    /// Ids that a spreadsheet rounded or that different posts share, and that no link gave back.
    pub rounded_ids: u32,
    /// Posts with bytes that are no text in the file's encoding.
    pub undecodable: u32,
}
