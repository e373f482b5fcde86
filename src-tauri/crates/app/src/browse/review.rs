//! The Review list: likely duplicates and names that were not counted, each a question for the user.

use serde::Serialize;
use twiner_engine::{
    entities::Correction,
    periods::Period,
    ranking::{Doubt, Question},
};

use super::{
    entity::{BriefEntity, find_entities},
    pieces::ShownPost,
    posts::posts,
    uncounted::each_missed,
};
use crate::{collection::Collection, error::Result, query::Query, view::View, wording::counted};

const MOST_QUESTIONS: usize = 50;
const EXAMPLES: usize = 4;
const MOST_MERGES: usize = 8;

/// The two kinds of question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum ReviewKind {
    Duplicate,
    Uncounted,
}

/// A question, with the correction that each answer makes.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ReviewItem {
    pub kind: ReviewKind,
    pub name: String,
    /// The entity that it would join.
    pub other: Option<String>,
    /// The posts that a yes would move, or would add at least.
    pub posts: u32,
    pub reason: String,
    pub yes: Correction,
    pub no: Correction,
}

/// The questions about the query's period, the largest effect on its ranking first.
pub fn review(collection: &Collection, query: &Query) -> Result<Vec<ReviewItem>> {
    let view = View::new(collection, query)?;
    let questions = view.counter.review(query.period, MOST_QUESTIONS);
    Ok(questions.into_iter().map(|question| item(&view, question)).collect())
}

fn item(view: &View, question: Question) -> ReviewItem {
    let entities = &view.entities;
    let posts = counted(question.posts, "post");
    let row_posts = counted(question.row_posts, "post");
    match question.doubt {
        Doubt::Duplicate { entity, other } => {
            let [entity_key, other_key] = [entity, other].map(|id| entities.key(id).to_owned());
            ReviewItem {
                kind: ReviewKind::Duplicate,
                name: entities.name(entity).into(),
                other: Some(entities.name(other).into()),
                posts: question.posts,
                reason: format!("It is in {posts}, and “{}” in {row_posts}.", entities.name(other)),
                yes: Correction::Merge { entity: entity_key.clone(), into: other_key.clone() },
                no: Correction::KeepApart { entity: entity_key, other: other_key },
            }
        }
        Doubt::Uncounted { spelling, entity } => {
            let name = view.counter.index().vocabulary.text(spelling).to_owned();
            let reason = match question.row_posts {
                0 => format!("It is in {posts} or more, and is counted in none."),
                _ => format!("It is counted in {row_posts}, and not in at least {posts} more."),
            };
            ReviewItem {
                kind: ReviewKind::Uncounted,
                other: entity.map(|id| entities.name(id).into()),
                posts: question.posts,
                reason,
                yes: Correction::Add {
                    name: name.clone(),
                    entity_type: entity.and_then(|id| entities.entity_type(id)),
                },
                no: Correction::Ignore { name: name.clone() },
                name,
            }
        }
    }
}

/// A few of the posts that the `yes` of a question would change.
pub fn review_posts(
    collection: &Collection,
    query: &Query,
    yes: &Correction,
) -> Result<Vec<ShownPost>> {
    let Correction::Add { name, .. } = yes else {
        let query = query.about(yes.subject());
        return Ok(posts(collection, &query, 0, EXAMPLES as u32)?.posts);
    };
    let view = &View::new(collection, query)?;
    let mut examples = Vec::new();
    // A yes counts the name in any letter case, so the examples have any too.
    let is_use = |_: &str| true;
    each_missed(view, &[name], is_use, view.entities.find(name), |missed| {
        examples.push(missed.shown(view, name));
        Ok(examples.len() < EXAMPLES)
    })?;
    Ok(examples)
}

/// What an entity may be the same as, likeliest first, with the posts of each in the whole collection.
pub fn likely_merges(
    collection: &Collection,
    query: &Query,
    entity: &str,
) -> Result<Vec<BriefEntity>> {
    let mut query = query.about(entity);
    query.filter.types.clear();
    let view = View::new(collection, &query)?;
    let counts = view.counter.count(Period::ALL);
    let others = view.entities.likely_merges(view.chosen[0]).into_iter().map(|merge| merge.other);
    let named = others.filter(|&other| counts.of(other) > 0).take(MOST_MERGES);
    let mut merges: Vec<_> =
        named.map(|other| BriefEntity::new(&view, other, counts.of(other))).collect();

    // The entities that share its longest word fill up the list.
    let words = view.entities.name(view.chosen[0]).split_whitespace();
    let longest_word = words.max_by_key(|word| word.len()).unwrap_or(entity);
    for found in find_entities(collection, &query, longest_word)? {
        let is_listed = merges.iter().any(|merge| merge.entity == found.entity);
        if !is_listed && found.entity != view.entities.key(view.chosen[0]) {
            merges.push(found);
        }
    }
    merges.truncate(MOST_MERGES);
    Ok(merges)
}
