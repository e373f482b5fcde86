//! What is shown of how a file is read.

use serde::{Deserialize, Serialize};

use crate::options::{Columns, DateOrder, ReadOptions};

/// How a file is read, as far as that could be worked out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Description {
    pub name: String,
    pub format: String,
    /// The same for files with the same columns, so that options can be remembered.
    pub shape: String,
    /// Empty for a known tool's JSON, where there is nothing to choose.
    pub column_names: Vec<String>,
    pub columns: Columns,
    /// `None` if the dates read the same either way.
    pub date_order: Option<DateOrder>,
    /// What the user said, now or for an earlier file of this shape.
    pub options: ReadOptions,
}

impl Description {
    /// Of a file of which nothing is known yet.
    pub(crate) fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}
