//! The part of a collection that merging looks at. It is bounded, and so is the time that it takes.

use std::cmp::Reverse;

use foldhash::HashSet;
use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use twiner_knowledge::Pack;

use super::forms::Forms;
use crate::{
    index::{FormId, Index, IndexedPost, Kind},
    resolve::{Name, NameId, NameUses, PostContext, Topic},
};

/// Rarer forms stay entities of their own.
const MOST_NAMES: usize = 30_000;
const MOST_POSTS: usize = 100_000;
/// The pairs of names in a long list would cost much and say little.
const MOST_NAMES_OF_POST: usize = 12;

/// The forms that are compared with one another, commonest first.
pub struct ComparedForms {
    pub forms: IndexVec<NameId, FormId>,
    names: IndexVec<FormId, Option<NameId>>,
}

impl ComparedForms {
    /// Picks the commonest forms of names.
    pub fn new(index: &Index, all: &Forms) -> Self {
        let mut forms: Vec<FormId> = all.list.indices().collect();
        forms.retain(|&id| all.list[id].kind == Kind::Names && all.list[id].uses() > 0);
        if forms.len() > MOST_NAMES {
            // Ids must not matter, so all that tie at the limit are left out.
            forms.select_nth_unstable_by_key(MOST_NAMES, |&id| Reverse(all.list[id].uses()));
            let too_few = all.list[forms[MOST_NAMES]].uses();
            forms.retain(|&id| all.list[id].uses() > too_few);
        }
        forms.par_sort_by_cached_key(|&id| {
            (Reverse(all.list[id].uses()), index.vocabulary.text(all.list[id].head))
        });
        let forms: IndexVec<NameId, FormId> = forms.into();
        let mut names = index_vec![None; all.list.len()];
        for (name, &form) in forms.iter_enumerated() {
            names[form] = Some(name);
        }
        Self { forms, names }
    }

    /// A form's place among them, if it is one.
    pub fn name_of(&self, form: FormId) -> Option<NameId> {
        *self.names.get(form)?
    }

    /// Each of them, taken apart.
    pub fn parse(&self, index: &Index, all: &Forms, pack: &Pack) -> IndexVec<NameId, Name> {
        let forms = self.forms.iter().map(|&id| &all.list[id]);
        let topic = Topic::of(forms.map(|form| (index.vocabulary.text(form.head), form.votes)));
        let forms = self.forms.raw.par_iter().map(|&id| &all.list[id]);
        let names = forms.map(|form| {
            let uses = NameUses { votes: form.votes, written: form.written_uses };
            Name::new(index.vocabulary.text(form.head), uses, topic, pack)
        });
        names.collect::<Vec<_>>().into()
    }

    /// Posts at even steps through the collection. Copies of a post say nothing new.
    pub fn sample_posts(&self, index: &Index) -> Vec<PostContext> {
        let post_count: usize = index.batches.iter().map(|batch| batch.posts.len()).sum();
        let step = post_count.div_ceil(MOST_POSTS).max(1);
        let mut texts = HashSet::default();
        let mut sample = Vec::new();
        for post in index.batches.iter().flat_map(|batch| batch.all_posts().step_by(step)) {
            if texts.insert(post.facts().text) {
                sample.push(post);
            }
        }
        sample.into_par_iter().map(|post| self.context(index, post)).collect()
    }

    /// A post's day, author and names.
    pub fn context(&self, index: &Index, post: IndexedPost) -> PostContext {
        let forms = post.mentions().iter().map(|mention| index.vocabulary.form(mention.spelling));
        let mut names: Vec<NameId> = forms.filter_map(|form| self.name_of(form)).collect();
        names.sort_unstable();
        names.dedup();
        names.truncate(MOST_NAMES_OF_POST);
        PostContext { day: post.batch.day(), author: post.facts().author, names }
    }
}
