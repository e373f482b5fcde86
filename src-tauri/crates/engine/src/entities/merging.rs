//! The forms of a collection while they are being merged into groups.

use std::{cmp::Reverse, sync::Arc};

use foldhash::HashMap;
use index_vec::IndexVec;
use rayon::prelude::*;
use twiner_knowledge::{Article, Key, Pack};
use twiner_text::{TokenKind, fold, tokenize};

use super::forms::{Form, Forms};
use crate::index::{FormId, Index, Kind, bare};

/// A long name needs this many uses to take in a shorter one.
pub const FEWEST_USES: u32 = 3;

/// A name that is written out somewhere, not only as a hashtag.
pub struct Written<'a> {
    pub id: FormId,
    pub typed: &'a str,
    /// Folded.
    pub words: Vec<String>,
    pub article: Option<Article>,
    /// Wikipedia sends this name on to another title.
    pub is_redirect: bool,
}

pub struct Merger<'a> {
    index: &'a Index,
    pub forms: &'a Forms,
    /// Commonest first.
    pub written: Arc<[Written<'a>]>,
    parents: IndexVec<FormId, FormId>,
    /// Valid for heads.
    uses: IndexVec<FormId, u32>,
    pub doubts: HashMap<FormId, FormId>,
}

fn written<'a>(index: &'a Index, id: FormId, form: &Form, pack: &Pack) -> Option<Written<'a>> {
    let typed = bare(index.vocabulary.text(form.head));
    if form.kind != Kind::Names || form.uses() == 0 || typed.starts_with('#') {
        return None;
    }
    let words = tokenize(typed).filter(|token| token.kind != TokenKind::Punctuation);
    let words: Vec<_> = words.map(|token| fold(token.span.of(typed))).collect();
    let key = Key::phrase(typed).filter(|_| !words.is_empty())?;
    Some(Written {
        id,
        typed,
        words,
        article: pack.article(key),
        is_redirect: pack.is_redirect(key),
    })
}

impl<'a> Merger<'a> {
    pub fn new(index: &'a Index, forms: &'a Forms, pack: &Pack) -> Self {
        let all = forms.list.raw.par_iter().enumerate();
        let mut written: Vec<_> =
            all.filter_map(|(id, form)| written(index, FormId::new(id), form, pack)).collect();
        written.par_sort_unstable_by_key(|name| (Reverse(forms.list[name.id].uses()), name.typed));
        Self {
            index,
            forms,
            written: written.into(),
            parents: forms.list.indices().collect(),
            uses: forms.list.iter().map(Form::uses).collect(),
            doubts: HashMap::default(),
        }
    }

    pub fn form(&self, id: FormId) -> &'a Form {
        &self.forms.list[id]
    }

    pub fn find(&self, typed: &str) -> Option<FormId> {
        self.forms.find(self.index, typed)
    }

    pub fn head(&self, mut id: FormId) -> FormId {
        while self.parents[id] != id {
            id = self.parents[id];
        }
        id
    }

    pub fn group_uses(&self, id: FormId) -> u32 {
        self.uses[self.head(id)]
    }

    pub fn merge(&mut self, id: FormId, into: FormId) {
        let (id, into) = (self.head(id), self.head(into));
        if id != into {
            self.parents[id] = into;
            self.uses[into] += self.uses[id];
        }
    }

    pub fn types_agree(&self, a: FormId, b: FormId) -> bool {
        let (a, b) = (self.form(a).votes, self.form(b).votes);
        a.allows(b.winner()) || b.allows(a.winner())
    }

    /// Merges into the first of `ids`, or notes a doubt, as `is_clear` says of each other one.
    pub fn merge_into_first(
        &mut self,
        ids: &[FormId],
        is_clear: impl Fn(&Self, FormId, FormId) -> bool,
    ) {
        for &id in ids.iter().skip(1) {
            if is_clear(self, id, ids[0]) {
                self.merge(id, ids[0]);
            } else if self.types_agree(id, ids[0]) {
                self.doubts.insert(id, ids[0]);
            }
        }
    }

    /// The head of the most used group among `ids`, and its share of the uses of them all.
    pub fn likeliest(&self, ids: &[FormId]) -> Option<(FormId, f64)> {
        let mut seen = foldhash::HashSet::default();
        let heads: Vec<_> =
            ids.iter().map(|&id| self.head(id)).filter(|&head| seen.insert(head)).collect();
        let best = *heads.iter().min_by_key(|&&head| Reverse(self.group_uses(head)))?;
        let total: u32 = heads.iter().map(|&head| self.group_uses(head)).sum();
        Some((best, f64::from(self.group_uses(best)) / f64::from(total)))
    }
}
