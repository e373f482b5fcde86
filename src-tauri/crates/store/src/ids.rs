//! A type for each kind of id, so that one cannot be passed for another.

use std::{fmt, num::ParseIntError, str::FromStr};

use rusqlite::{
    ToSql,
    types::{FromSql, FromSqlResult, ToSqlOutput, ValueRef},
};
use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "specta", derive(specta::Type))]
        pub struct $name(pub u32);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = ParseIntError;

            fn from_str(text: &str) -> Result<Self, ParseIntError> {
                text.parse().map(Self)
            }
        }

        impl ToSql for $name {
            fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
                self.0.to_sql()
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                u32::column_result(value).map(Self)
            }
        }
    )*};
}

ids! {
    /// A collection in its library.
    CollectionId;
    /// A correction in its library.
    CorrectionId;
    /// A sample in its library.
    SampleId;
    /// One person's, or one system's, work on one sample.
    AnnotatorId;
    /// A type of label in its collection.
    LabelTypeId;
    /// An import in its collection.
    ImportId;
    /// A recogniser's results in one collection.
    AnalysisId;
    /// One stored day of an analysis. A day that is analysed again gets a new one.
    BatchId;
    /// A file in the index of sentences.
    SourceId;
}
