//! Lists of posts: those behind a count, those that a search finds, or both.

use std::ops::ControlFlow;

use serde::Serialize;
use twiner_engine::{index::post_facts, periods::LabelledPeriod};
use twiner_text::Post;

use super::pieces::{ShownPost, shown_post};
use crate::{
    analysis::mark_foreign,
    collection::Collection,
    error::{Error, Result},
    query::Query,
    recognisers,
    view::{View, checked_filter},
};

/// Up to this many hits of a search are read and sorted, which is quicker than loading a snapshot.
const MOST_SORTED_HITS: usize = 50_000;

/// Some of the posts that a query finds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct PostPage {
    pub period: LabelledPeriod,
    /// Today's names of the query's entities.
    pub names: Vec<String>,
    pub total: u32,
    pub posts: Vec<ShownPost>,
}

impl PostPage {
    pub(super) fn empty(view: &View) -> Self {
        Self {
            period: view.calendar.labelled(view.query.period),
            names: view.chosen.iter().map(|&id| view.entities.name(id).to_owned()).collect(),
            total: 0,
            posts: Vec::new(),
        }
    }
}

/// Up to `count` posts from `offset` on, earliest first.
pub fn posts(collection: &Collection, query: &Query, offset: u32, count: u32) -> Result<PostPage> {
    let view = &View::new(collection, query)?;
    let wanted = offset..offset.saturating_add(count);
    let mut page = PostPage::empty(view);
    for indexed in view.counter.posts_naming(query.period, &view.chosen) {
        if wanted.contains(&page.total)
            && let Some(post) = view.file()?.post(indexed.facts().row)?
        {
            page.posts.push(shown_post(view, indexed, post, &[]));
        }
        page.total += 1;
        if page.total >= wanted.end && view.chosen.is_empty() {
            page.total = view.counter.post_count(query.period);
            break;
        }
    }
    Ok(page)
}

/// Gives `visit` every post that the query finds, earliest first.
pub fn each_matching_post(
    collection: &Collection,
    query: &Query,
    mut visit: impl FnMut(Post) -> Result<()>,
) -> Result<()> {
    if let Some(posts) = few_hits(collection, query)? {
        return posts.into_iter().try_for_each(visit);
    }
    let view = View::new(collection, query)?;
    for indexed in view.counter.posts_naming(query.period, &view.chosen) {
        if let Some(post) = view.file()?.post(indexed.facts().row)? {
            visit(post)?;
        }
    }
    Ok(())
}

/// The posts of a plain search, in order, if it has few hits. That needs no names.
fn few_hits(collection: &Collection, query: &Query) -> Result<Option<Vec<Post>>> {
    if query.search.trim().is_empty() || !query.entities.is_empty() || query.import.is_some() {
        return Ok(None);
    }
    let file = collection.file()?;
    let rows = file.search(&query.search)?;
    if rows.len() > MOST_SORTED_HITS {
        return Ok(None);
    }
    let abilities = recognisers::of_collection(collection, &query.method)?.abilities();
    let filter = checked_filter(query, &abilities)?;
    let mut hits = Vec::new();
    for row in rows {
        let Some(mut post) = file.post(row)? else { continue };
        mark_foreign(&mut post, &abilities.languages);
        let facts = post_facts(row, &post);
        if filter.admits(&facts) && (query.period.start..query.period.end).contains(&facts.time) {
            hits.push((facts.time, post));
        }
    }
    hits.sort_by(|(a_time, a), (b_time, b)| (a_time, &a.key).cmp(&(b_time, &b.key)));
    Ok(Some(hits.into_iter().map(|(_, post)| post).collect()))
}

/// Gives `visit` every post, in order of import.
pub fn each_post(collection: &Collection, mut visit: impl FnMut(Post) -> Result<()>) -> Result<()> {
    let mut outcome: Result<(), Error> = Ok(());
    collection.file()?.each_row(|_, post| {
        outcome = visit(post);
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    outcome
}
