//! Which posts and which entities are counted.

use serde::{Deserialize, Serialize};
use twiner_text::{EntityType, PostFacts, PostRow};

use crate::index::{Kind, language_code};

/// Whose posts count, by their language.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(tag = "which", content = "code", rename_all = "lowercase")]
pub enum Languages {
    /// The recogniser's own, with the posts whose language is in doubt.
    #[default]
    Own,
    All,
    Other(String),
}

/// The conditions that the index can check by itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Filter {
    pub kind: Kind,
    /// Empty for every type.
    pub types: Vec<EntityType>,
    pub without_retweets: bool,
    pub languages: Languages,
}

impl Filter {
    /// Whether a post counts.
    pub fn admits(&self, post: &PostFacts) -> bool {
        self.admits_in_any_language(post) && self.admits_language(post)
    }

    pub(super) fn admits_in_any_language(&self, post: &PostFacts) -> bool {
        !(self.without_retweets && post.is_retweet)
    }

    pub(super) fn admits_language(&self, post: &PostFacts) -> bool {
        match &self.languages {
            Languages::Own => post.foreign.is_none(),
            Languages::All => true,
            Languages::Other(code) => post.foreign == Some(language_code(code)),
        }
    }

    /// Whether it leaves out entities for their type. Accounts and cashtags have none.
    pub fn limits_types(&self) -> bool {
        self.kind == Kind::Names && !self.types.is_empty()
    }

    /// Whether an entity of this type counts.
    pub fn admits_type(&self, entity_type: Option<EntityType>) -> bool {
        !self.limits_types() || entity_type.is_some_and(|found| self.types.contains(&found))
    }
}

/// The posts that meet a condition which only the store can check, such as a search.
#[derive(Clone, Debug, Default)]
pub struct RowSet(Vec<bool>);

impl RowSet {
    /// Whether it holds a post.
    pub fn contains(&self, row: PostRow) -> bool {
        self.0.get(row.0 as usize) == Some(&true)
    }

    /// Its posts, in order of their rows.
    pub fn iter(&self) -> impl Iterator<Item = PostRow> {
        self.0.iter().zip(0..).filter(|(is_held, _)| **is_held).map(|(_, row)| PostRow(row))
    }
}

impl FromIterator<PostRow> for RowSet {
    fn from_iter<Rows: IntoIterator<Item = PostRow>>(rows: Rows) -> Self {
        let mut is_held = Vec::new();
        for PostRow(row) in rows {
            is_held.resize(is_held.len().max(row as usize + 1), false);
            is_held[row as usize] = true;
        }
        Self(is_held)
    }
}
