//! The posts that have an entity's spelling, and are not counted for it.

use twiner_engine::{
    entities::EntityId,
    index::{IndexedPost, Kind, bare},
    ranking::RowSet,
    words::find_phrase,
};
use twiner_text::{ByteSpan, Post};

use super::{
    pieces::{ShownPost, shown_post},
    posts::PostPage,
};
use crate::{
    collection::Collection, error::Result, loading::rows_that_may_spell, query::Query, view::View,
};

/// Rarer spellings add searches, and hardly any posts.
const MOST_SPELLINGS: usize = 30;
/// Up to this length, letter case tells a name from a word: "US" and "us".
const LONGEST_CASED_CHARS: usize = 3;

/// A post, and where it has a spelling that was not counted.
pub(super) struct Missed<'a> {
    indexed: IndexedPost<'a>,
    post: Post,
    spans: Vec<ByteSpan>,
}

impl Missed<'_> {
    pub fn shown(self, view: &View, key: &str) -> ShownPost {
        let spans: Vec<_> = self.spans.iter().map(|&span| (span, key)).collect();
        shown_post(view, self.indexed, self.post, &spans)
    }
}

/// Up to `count` such posts of the query's period from `offset` on, earliest first.
pub fn uncounted_posts(
    collection: &Collection,
    query: &Query,
    entity: &str,
    offset: u32,
    count: u32,
) -> Result<PostPage> {
    let query = query.about(entity);
    let view = &View::new(collection, &query)?;
    let key = view.entities.key(view.chosen[0]);
    let mut page = PostPage::empty(view);
    each_of_entity(view, view.chosen[0], |missed| {
        if page.total >= offset && page.total - offset < count {
            page.posts.push(missed.shown(view, key));
        }
        page.total += 1;
        Ok(true)
    })?;
    Ok(page)
}

/// Gives `visit` every post that [`uncounted_posts`] lists.
pub fn each_uncounted_post(
    collection: &Collection,
    query: &Query,
    entity: &str,
    mut visit: impl FnMut(Post) -> Result<()>,
) -> Result<()> {
    let query = query.about(entity);
    let view = &View::new(collection, &query)?;
    each_of_entity(view, view.chosen[0], |missed| visit(missed.post).map(|()| true))
}

fn each_of_entity<'a>(
    view: &'a View,
    entity: EntityId,
    visit: impl FnMut(Missed<'a>) -> Result<bool>,
) -> Result<()> {
    let spellings = view.entities.spellings(entity).into_iter().map(|(typed, _)| bare(typed));
    let names = spellings.filter(|typed| Kind::of(typed) == Kind::Names);
    let names: Vec<_> = names.take(MOST_SPELLINGS).collect();
    let is_use = |typed: &str| {
        typed.chars().count() > LONGEST_CASED_CHARS
            || (names.contains(&typed) && typed.chars().any(char::is_uppercase))
    };
    each_missed(view, &names, is_use, Some(entity), visit)
}

/// Visits the posts that spell one of `spellings` and do not count for `entity`, until `visit` says no.
/// Spellings are found in any letter case, and `is_use` says which of those are wanted.
pub(super) fn each_missed<'a>(
    view: &'a View,
    spellings: &[&str],
    is_use: impl Fn(&str) -> bool,
    entity: Option<EntityId>,
    mut visit: impl FnMut(Missed<'a>) -> Result<bool>,
) -> Result<()> {
    let file = view.file()?;
    let mut searches: Vec<(&str, RowSet)> = Vec::new();
    for &spelling in spellings {
        if !searches.iter().any(|(known, _)| known.eq_ignore_ascii_case(spelling)) {
            searches.push((spelling, rows_that_may_spell(file, spelling)?.into_iter().collect()));
        }
    }
    let any: RowSet = searches.iter().flat_map(|(_, rows)| rows.iter()).collect();
    for indexed in view.counter.posts(view.query.period) {
        let row = indexed.facts().row;
        if !any.contains(row) || view.counter.mentions_of(indexed).any(|(_, id)| Some(id) == entity)
        {
            continue;
        }
        let Some(post) = file.post(row)? else { continue };
        let mut spans = Vec::new();
        for (spelling, _) in searches.iter().filter(|(_, rows)| rows.contains(row)) {
            spans.extend(find_phrase(&post.text, spelling));
        }
        spans
            .retain(|&span| is_use(span.of(&post.text)) && !is_in_longer_name(view, indexed, span));
        if !spans.is_empty() && !visit(Missed { indexed, post, spans })? {
            break;
        }
    }
    Ok(())
}

/// "York" in "New York" is no use of York.
fn is_in_longer_name(view: &View, post: IndexedPost, span: ByteSpan) -> bool {
    view.entities.mentions_of(post, Kind::Names).any(|(mention, _)| mention.span.surrounds(span))
}
