//! What a user can correct, and what is stored of it.

use serde::{Deserialize, Serialize};
use twiner_text::EntityType;

use crate::index::form_key;

/// What the user asked for. It names entities by any of their spellings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Correction {
    Merge {
        entity: String,
        into: String,
    },
    /// The two are not one entity, whatever later posts suggest.
    KeepApart {
        entity: String,
        other: String,
    },
    /// Takes a spelling out of its entity, together with its variants in case and signs.
    Split {
        spelling: String,
    },
    Rename {
        entity: String,
        name: String,
    },
    SetType {
        entity: String,
        entity_type: EntityType,
    },
    /// "Not an entity".
    Hide {
        entity: String,
    },
    /// A name that the recogniser missed.
    Add {
        name: String,
        entity_type: Option<EntityType>,
    },
    /// The uses of a spelling that were not counted are no name, and need no review.
    Ignore {
        name: String,
    },
}

impl Correction {
    /// The spelling that it is about.
    pub fn subject(&self) -> &str {
        match self {
            Self::Merge { entity, .. }
            | Self::KeepApart { entity, .. }
            | Self::Rename { entity, .. }
            | Self::SetType { entity, .. }
            | Self::Hide { entity } => entity,
            Self::Split { spelling } => spelling,
            Self::Add { name, .. } | Self::Ignore { name } => name,
        }
    }
}

/// A correction with the spellings that the user saw when making it. It changes only those,
/// whatever a later import, or another method, merges them with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordedCorrection {
    #[serde(flatten)]
    pub correction: Correction,
    /// Empty in a correction from version 1 of the format, which stored only its subject.
    #[serde(default)]
    pub spellings: Vec<String>,
    /// Variants of those spellings that the user saw in other entities.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub except: Vec<String>,
}

impl RecordedCorrection {
    /// Its subject, and then the spellings that the user saw.
    pub fn named(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.correction.subject()).chain(self.spellings.iter().map(String::as_str))
    }

    /// Whether it reaches `variant`, which is a variant of a spelling that it names. It does,
    /// unless the user saw that form in two entities: then it reaches only what it names exactly.
    pub fn reaches(&self, variant: &str) -> bool {
        let is_shared = !self.except.is_empty() && {
            let form = form_key(variant);
            self.except.iter().any(|other| form_key(other) == form)
        };
        !is_shared || self.named().any(|named| named == variant)
    }
}

/// Why a correction cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CorrectionError {
    #[error("No entity is spelled “{0}” in this collection.")]
    UnknownEntity(String),
    #[error("“{0}” is marked as not an entity. Undo that correction first.")]
    Hidden(String),
    #[error("“{0}” and “{1}” are one entity already.")]
    AlreadyMerged(String, String),
    #[error("“{0}” and “{1}” are one entity. Split one of its spellings off instead.")]
    NotApart(String, String),
    #[error("“{0}” is its entity’s only spelling.")]
    OnlySpelling(String),
    #[error("Another entity is called or spelled “{0}”. Merge the two, or choose another name.")]
    NameTaken(String),
}
