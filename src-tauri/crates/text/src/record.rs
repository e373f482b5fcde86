//! The records that pass between readers, methods and the store.

use std::{fmt, str::FromStr};

use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};

use crate::span::ByteSpan;

/// One post, as it is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Post {
    /// Names the post in its collection for good: two rows with one key are the same post.
    pub key: String,
    /// The id that the file gave, which may be a mere row number.
    pub id: Option<String>,
    pub time: Option<Timestamp>,
    pub author: Option<String>,
    pub text: String,
    pub is_retweet: bool,
    /// An ISO 639 code, from the file's mark unless the text clearly says otherwise.
    pub lang: Option<String>,
    /// Clearly not in English.
    pub is_foreign: bool,
    /// The file holds only the start of the text.
    pub is_cut: bool,
    /// A spreadsheet rounded the id, and the post's link gave it back.
    pub has_repaired_id: bool,
}

impl Post {
    /// Whether it is clearly not in the language with this code.
    pub fn is_foreign_to(&self, language: &str) -> bool {
        match self.lang.as_deref() {
            _ if language == "en" => self.is_foreign,
            Some("en") => true,
            own => self.is_foreign && own != Some(language),
        }
    }

    /// The file's id, or the key where it gave none.
    pub fn shown_id(&self) -> &str {
        self.id.as_deref().unwrap_or(&self.key)
    }
}

/// What kind of thing a name is of: a person, a place, an organisation or anything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "UPPERCASE")]
pub enum EntityType {
    Per,
    Loc,
    Org,
    Misc,
}

impl EntityType {
    /// In their usual order.
    pub const ALL: [Self; 4] = [Self::Per, Self::Loc, Self::Org, Self::Misc];

    /// As files write it, such as `PER`.
    pub fn code(self) -> &'static str {
        ["PER", "LOC", "ORG", "MISC"][self as usize]
    }
}

/// A place in a post where a method found a name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    pub span: ByteSpan,
    /// `None` from a method that gives no types.
    pub entity_type: Option<EntityType>,
    pub confidence: f32,
}

/// Names a batch: a date in the collection's time zone, or the posts that have no time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Day {
    Dated(Date),
    Undated,
}

impl Day {
    /// `None` for the undated posts.
    pub fn date(self) -> Option<Date> {
        match self {
            Self::Dated(date) => Some(date),
            Self::Undated => None,
        }
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dated(date) => date.fmt(f),
            Self::Undated => f.write_str("undated"),
        }
    }
}

impl FromStr for Day {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("undated") {
            return Ok(Self::Undated);
        }
        Date::strptime("%Y-%m-%d", text)
            .map(Self::Dated)
            .map_err(|_| format!("“{text}” is not a day. Write it like 2014-08-15, or “undated”."))
    }
}

impl From<Day> for String {
    fn from(day: Day) -> Self {
        day.to_string()
    }
}

impl TryFrom<String> for Day {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(feature = "specta")]
impl specta::Type for Day {
    fn definition(types: &mut specta::Types) -> specta::datatype::DataType {
        String::definition(types)
    }
}

/// A span that a person, or another system, marked in a post.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label<Type> {
    pub span: ByteSpan,
    /// `None` for a name without a type.
    pub kind: Option<Type>,
    /// It was a method's suggestion, which the annotator accepted.
    pub was_suggested: bool,
}

impl<Type> Label<Type> {
    /// One that was no suggestion.
    pub fn new(span: ByteSpan, kind: Option<Type>) -> Self {
        Self { span, kind, was_suggested: false }
    }

    /// The same span with another type.
    pub fn with_kind<Other>(&self, kind: Option<Other>) -> Label<Other> {
        Label { span: self.span, kind, was_suggested: self.was_suggested }
    }
}

/// A page or an article that a source of sentences gave.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    pub title: String,
    pub link: Option<String>,
    pub sentences: Vec<String>,
}

/// An article or a redirect of a Wikipedia dump.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WikiPage {
    pub title: String,
    /// The title that it sends the reader on to.
    pub redirect: Option<String>,
    pub is_disambiguation: bool,
    /// Its paragraphs and list items without markup, one a line.
    pub text: String,
    /// The words of each of its links to another page.
    pub anchors: Vec<String>,
}
