//! Lists of posts: those behind a count, those that a search finds, or both.

use std::ops::ControlFlow;

use serde::Serialize;
use twiner_engine::{
    index::{IndexedPost, Kind, post_facts},
    periods::LabelledPeriod,
};
use twiner_text::{EntityType, Post, Standing};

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

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ShownPost {
    /// In the viewing zone.
    pub time: Option<String>,
    pub author: Option<String>,
    pub is_retweet: bool,
    /// The text, cut at the edges of its mentions, so that the window needs no offsets.
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Piece {
    pub text: String,
    pub mention: Option<ShownMention>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ShownMention {
    /// Its key.
    pub entity: String,
    pub entity_type: Option<EntityType>,
    /// It is one of the query's entities.
    pub is_asked_for: bool,
}

/// Up to `count` posts from `offset` on, earliest first.
pub fn posts(collection: &Collection, query: &Query, offset: u32, count: u32) -> Result<PostPage> {
    let view = View::new(collection, query)?;
    let wanted = offset..offset.saturating_add(count);
    let mut page = Vec::new();
    let mut total = 0;
    for post in view.counter.posts_naming(query.period, &view.chosen) {
        if wanted.contains(&total) {
            page.push(post);
        }
        total += 1;
        if total >= wanted.end && view.chosen.is_empty() {
            total = view.counter.post_count(query.period);
            break;
        }
    }
    shown_page(&view, &page, total)
}

pub(crate) fn shown_page(view: &View, page: &[IndexedPost], total: u32) -> Result<PostPage> {
    let mut posts = Vec::new();
    for &indexed in page {
        if let Some(post) = view.file()?.post(indexed.facts().row)? {
            posts.push(ShownPost {
                time: view.local_time(indexed.facts().time),
                pieces: pieces(view, indexed, &post.text),
                author: post.author,
                is_retweet: post.is_retweet,
            });
        }
    }
    let names = view.chosen.iter().map(|&id| view.entities.name(id).to_owned()).collect();
    Ok(PostPage { period: view.calendar.labelled(view.query.period), names, total, posts })
}

/// Marks what the query counts, and any other name that does not overlap that.
fn pieces(view: &View, post: IndexedPost, text: &str) -> Vec<Piece> {
    let mut marks: Vec<_> = view.counter.mentions_of(post).collect();
    marks.extend(view.entities.mentions_of(post, Kind::Names));
    marks.retain(|(mention, _)| mention.standing != Standing::PastLimit);
    marks.sort_by_key(|(mention, _)| mention.span.start);

    let mut pieces = Vec::new();
    let mut end = 0;
    for (mention, id) in marks {
        let Some(before) = text.get(end..mention.span.start as usize) else { continue };
        pieces.push(Piece { text: before.into(), mention: None });
        let shown = ShownMention {
            entity: view.entities.key(id).into(),
            entity_type: view.entities.entity_type(id),
            is_asked_for: view.chosen.contains(&id),
        };
        pieces.push(Piece { text: mention.span.of(text).into(), mention: Some(shown) });
        end = mention.span.end as usize;
    }
    pieces.push(Piece { text: text[end..].into(), mention: None });
    pieces.retain(|piece| !piece.text.is_empty());
    pieces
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
