//! The frequent candidates that the judge did not count, for the user to review.

use std::cmp::Reverse;

use index_vec::{IndexVec, index_vec};

use super::{
    collection::Index,
    settling::witnesses,
    vocabulary::{FormId, SpellingId},
};
use crate::settle::Judge;

/// In hundredths. A form that is less likely to be a name is not worth a review.
const LEAST_LIKENESS: u8 = 15;

/// A form that may be a name, though many of its uses are in no ranking.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uncounted {
    /// The form.
    pub form: FormId,
    /// Its commonest spelling among those uses.
    pub spelling: SpellingId,
    /// The posts in which it is a candidate that neither counts nor is part of a name that does.
    pub posts: u32,
    /// Its mentions that do count.
    pub counted: u32,
    /// In hundredths, the judge's probability that those uses are names.
    pub likeness: u8,
}

impl Index {
    /// The forms with at least `fewest_posts` uncounted posts, the likeliest to change a ranking
    /// first. Those that the judge clearly rejects are left out.
    pub fn uncounted(&self, fewest_posts: u32) -> Vec<Uncounted> {
        let posts = self.uncounted_posts();
        let mut found = Vec::new();
        for form in (0..self.vocabulary.form_count()).map(FormId::new) {
            let uncounted: u32 = self.vocabulary.variants(form).map(|id| posts[id]).sum();
            if uncounted < fewest_posts.max(1) {
                continue;
            }
            let variants = self.vocabulary.variants(form);
            let best = variants.max_by_key(|&id| (posts[id], Reverse(self.vocabulary.text(id))));
            found.extend(best.map(|spelling| Uncounted {
                form,
                spelling,
                posts: uncounted,
                counted: self.vocabulary.variants(form).map(|id| self.votes[id].total()).sum(),
                likeness: self.likeness(form, spelling),
            }));
        }
        found.retain(|form| form.likeness >= LEAST_LIKENESS);
        found.sort_by_key(|form| {
            let effect = u64::from(form.posts) * u64::from(form.likeness);
            (Reverse(effect), self.vocabulary.text(form.spelling))
        });
        found
    }

    fn uncounted_posts(&self) -> IndexVec<SpellingId, u32> {
        let mut posts = index_vec![0; self.vocabulary.spelling_count()];
        let mut forms = Vec::new();
        for post in self.batches.iter().flat_map(|batch| batch.all_posts()) {
            if post.uncounted().is_empty() {
                continue;
            }
            forms.clear();
            forms.extend(post.mentions().iter().map(|own| self.vocabulary.form(own.spelling)));
            for candidate in post.uncounted() {
                let form = self.vocabulary.form(candidate.spelling);
                let is_covered =
                    post.mentions().iter().any(|own| own.span.overlaps(candidate.span));
                if !is_covered && !forms.contains(&form) {
                    posts[candidate.spelling] += 1;
                    forms.push(form);
                }
            }
        }
        posts
    }

    fn likeness(&self, form: FormId, spelling: SpellingId) -> u8 {
        let witnesses = witnesses(form, &self.vocabulary, &self.evidence);
        let place = self.vocabulary.variants(form).take_while(|&id| id != spelling).count();
        (100.0 * Judge::built_in().likelihood(&witnesses, place, self.setting)).round() as u8
    }
}
