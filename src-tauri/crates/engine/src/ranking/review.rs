//! The doubts that are worth a user's time, by how much each could change a ranking.

use foldhash::{HashMap, HashSet};

use super::{counter::Counter, counts::EntityCounts};
use crate::{
    entities::EntityId,
    index::{FormId, IndexedPost, Kind, SpellingId},
    periods::Period,
};

/// A change matters in full if its row would be among this many.
const READ_RANKS: usize = 20;
const FEWEST_POSTS: u32 = 2;

/// Something that the automatic steps left undecided.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// `entity` may be the same as `other`, which has the better name.
    Duplicate { entity: EntityId, other: EntityId },
    /// A spelling may be a name where it was not counted. `entity` has its other uses.
    Uncounted { spelling: SpellingId, entity: Option<EntityId> },
}

/// A doubt, with what is at stake.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Question {
    pub doubt: Doubt,
    /// The posts that a yes would move or add.
    pub posts: u32,
    /// Those that the row which gains them has already.
    pub row_posts: u32,
    /// From 0 to 1, how likely the answer is to be yes.
    pub likelihood: f32,
}

impl Counter {
    /// The `top` questions about the names of `period`, the largest expected effect first.
    pub fn review(&self, period: Period, top: usize) -> Vec<Question> {
        if self.filter.kind != Kind::Names {
            return Vec::new();
        }
        let counts = self.count(period);
        let mut questions = self.duplicates(&counts);
        questions.extend(self.uncounted(period, &counts));
        questions.retain(|question| question.posts >= FEWEST_POSTS);

        let read = counts.most_named(&self.entities, READ_RANKS, |_| true);
        let last_read = read.last().map_or(1, |&id| counts.of(id));
        // A stable sort: both lists come in an order that does not depend on ids.
        questions.sort_by(|a, b| effect(b, last_read).total_cmp(&effect(a, last_read)));
        questions.truncate(top);
        questions
    }

    fn duplicates(&self, counts: &EntityCounts) -> Vec<Question> {
        let mut questions = Vec::new();
        for pair in self.entities.duplicates() {
            questions.push(Question {
                doubt: Doubt::Duplicate { entity: pair.entity, other: pair.other },
                posts: counts.of(pair.entity),
                row_posts: counts.of(pair.other),
                likelihood: pair.likelihood,
            });
        }
        questions
    }

    fn uncounted(&self, period: Period, counts: &EntityCounts) -> Vec<Question> {
        let mut candidates = self.index().uncounted(FEWEST_POSTS);
        candidates.retain(|candidate| !self.entities.is_answered(candidate.form));
        let mut entity_of = HashMap::default();
        for candidate in &candidates {
            let typed = self.index().vocabulary.text(candidate.spelling);
            entity_of.insert(candidate.form, self.entities.find(typed));
        }
        let mut posts = HashMap::<FormId, u32>::default();
        for post in self.posts(period).filter(|post| !post.uncounted().is_empty()) {
            for form in self.missed_forms(post, &entity_of) {
                *posts.entry(form).or_default() += 1;
            }
        }

        let mut questions = Vec::new();
        for candidate in candidates {
            let entity = entity_of[&candidate.form];
            let entity_type = entity.and_then(|id| self.entities.entity_type(id));
            if self.filter.admits_type(entity_type)
                && !entity.is_some_and(|id| self.entities.is_hidden(id))
            {
                questions.push(Question {
                    doubt: Doubt::Uncounted { spelling: candidate.spelling, entity },
                    posts: posts.get(&candidate.form).copied().unwrap_or(0),
                    row_posts: entity.map_or(0, |id| counts.of(id)),
                    likelihood: f32::from(candidate.likeness) / 100.0,
                });
            }
        }
        questions
    }

    /// Those of the `wanted` forms that would add `post` to a row if they were counted.
    fn missed_forms(
        &self,
        post: IndexedPost,
        wanted: &HashMap<FormId, Option<EntityId>>,
    ) -> HashSet<FormId> {
        let mut forms = HashSet::default();
        for candidate in post.uncounted() {
            let form = self.index().vocabulary.form(candidate.spelling);
            let Some(&entity) = wanted.get(&form) else { continue };
            let is_covered = self
                .entities
                .mentions_of(post, Kind::Names)
                .any(|(mention, id)| mention.span.covers(candidate.span) || Some(id) == entity);
            if !is_covered {
                forms.insert(form);
            }
        }
        forms
    }
}

/// The posts that are expected to move, and fewer for a row that would stay below those that are read.
fn effect(question: &Question, last_read_posts: u32) -> f32 {
    let reach = (question.posts + question.row_posts) as f32 / last_read_posts as f32;
    let gain = match question.doubt {
        // Whichever way they are merged, the larger row gains the smaller's posts.
        Doubt::Duplicate { .. } => question.posts.min(question.row_posts),
        Doubt::Uncounted { .. } => question.posts,
    };
    question.likelihood * gain as f32 * reach.min(1.0)
}
