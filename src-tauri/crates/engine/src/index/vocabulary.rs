//! The spellings of a collection, each with a number.
//!
//! A *spelling* is a name exactly as a post has it. Spellings that differ only in case, accents,
//! signs, a leading "the" or a possessive are *variants*, and share a *form*.

use foldhash::HashMap;
use index_vec::{IndexVec, define_index_type};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use twiner_knowledge::Key;
use twiner_text::fold;

use crate::words::{bare, squeezed};

define_index_type! {
    /// It depends on the order in which batches were loaded, so no result may depend on it.
    pub struct SpellingId = u32;
}

define_index_type! {
    /// It depends on the order in which batches were loaded, so no result may depend on it.
    pub struct FormId = u32;
}

/// Accounts and cashtags are ranked apart from names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Names,
    Accounts,
    Cashtags,
}

impl Kind {
    /// By its first sign.
    pub fn of(spelling: &str) -> Self {
        match spelling.chars().next() {
            Some('@' | '＠') => Self::Accounts,
            Some('$') if !spelling.contains(' ') => Self::Cashtags,
            _ => Self::Names,
        }
    }
}

#[derive(Clone, Copy)]
struct Spelling {
    /// Where it ends in the vocabulary's text.
    end: u32,
    form: FormId,
    /// The variant that was added before it.
    earlier_variant: Option<SpellingId>,
}

/// It only grows, so an id stays right in every later copy. Its few flat arrays make a copy cheap.
#[derive(Clone, Default)]
pub struct Vocabulary {
    /// Every spelling, one after another.
    text: String,
    spellings: IndexVec<SpellingId, Spelling>,
    spelling_ids: HashMap<Key, SpellingId>,
    latest_variants: IndexVec<FormId, SpellingId>,
    form_ids: HashMap<Key, FormId>,
}

impl Vocabulary {
    /// The id of each of `spellings`. The new ones are added.
    pub fn add_all(&mut self, spellings: &[impl AsRef<str> + Sync]) -> Vec<SpellingId> {
        // Working out the forms of the new ones is most of the cost, so all cores share it.
        let looked_up: Vec<Result<SpellingId, Key>> = spellings
            .par_iter()
            .map(|typed| self.find(typed.as_ref()).ok_or_else(|| form_key(typed.as_ref())))
            .collect();
        let mut ids = Vec::with_capacity(spellings.len());
        for (typed, found) in spellings.iter().zip(looked_up) {
            ids.push(found.unwrap_or_else(|form| self.add(typed.as_ref(), form)));
        }
        ids
    }

    fn add(&mut self, typed: &str, form: Key) -> SpellingId {
        let new_id = self.spellings.next_idx();
        let id = *self.spelling_ids.entry(Key::word(typed)).or_insert(new_id);
        if id != new_id {
            return id;
        }
        let form = *self.form_ids.entry(form).or_insert_with(|| self.latest_variants.push(id));
        let latest = std::mem::replace(&mut self.latest_variants[form], id);
        self.text.push_str(typed);
        self.spellings.push(Spelling {
            end: self.text.len() as u32,
            form,
            earlier_variant: (latest != id).then_some(latest),
        })
    }

    /// The number of spellings.
    pub fn spelling_count(&self) -> usize {
        self.spellings.len()
    }

    /// The number of forms.
    pub fn form_count(&self) -> usize {
        self.latest_variants.len()
    }

    /// Every spelling.
    pub fn spellings(&self) -> impl Iterator<Item = SpellingId> + use<> {
        (0..self.spelling_count()).map(SpellingId::new)
    }

    /// A spelling as it was typed.
    pub fn text(&self, id: SpellingId) -> &str {
        let start = if id == 0 { 0 } else { self.spellings[id - 1].end };
        &self.text[start as usize..self.spellings[id].end as usize]
    }

    /// The form that a spelling is a variant of.
    pub fn form(&self, id: SpellingId) -> FormId {
        self.spellings[id].form
    }

    /// The spellings of a form.
    pub fn variants(&self, form: FormId) -> impl Iterator<Item = SpellingId> {
        let latest = self.latest_variants[form];
        std::iter::successors(Some(latest), |&id| self.spellings[id].earlier_variant)
    }

    /// This very spelling.
    pub fn find(&self, typed: &str) -> Option<SpellingId> {
        self.spelling_ids.get(&Key::word(typed)).copied()
    }

    /// The form that `typed` would be a variant of.
    pub fn find_form(&self, typed: &str) -> Option<FormId> {
        self.form_ids.get(&form_key(typed)).copied()
    }
}

/// What the variants of a spelling have in common.
pub fn form_key(spelling: &str) -> Key {
    match Kind::of(spelling) {
        Kind::Names => Key::word(&squeezed(bare(spelling))),
        Kind::Accounts | Kind::Cashtags => Key::word(&fold(spelling)),
    }
}
