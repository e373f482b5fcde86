//! What the reader of each known tool is made of.

use serde_json::Value;

use super::companions::Companions;
use crate::draft::{Draft, Found};

/// One tool's way to write posts.
pub struct Shape {
    pub name: &'static str,
    pub(super) recognises: fn(&Value) -> bool,
    pub(super) read: fn(&Value, &Companions) -> Vec<Found>,
}

impl Shape {
    pub fn fits(&self, record: &Value) -> bool {
        (self.recognises)(record)
    }
}

/// `post` with the text of the `original` that it passes on, where the file holds that.
pub fn retweet_of(original: Option<Draft>, post: Draft) -> Draft {
    match original.filter(|original| !original.text.is_empty()) {
        Some(Draft { text, is_cut, .. }) => {
            Draft { text, is_cut, is_original_text: true, is_retweet: Some(true), ..post }
        }
        None => post,
    }
}
