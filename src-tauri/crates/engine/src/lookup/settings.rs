//! What a user can choose for the look-up method.

use serde::{Deserialize, Serialize};

/// The look-up method's settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename = "LookupSettings")]
pub struct Settings {
    /// Exactly as published.
    pub paper: bool,
    pub source: SourceKind,
}

/// Where sentences are searched for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum SourceKind {
    #[default]
    Offline,
    Mediawiki,
    Searxng,
}
