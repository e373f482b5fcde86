//! Lists of posts: those behind a count, those that a search finds, or both.

use std::sync::{Arc, Weak};

use serde::{Deserialize, Serialize};
use twiner_engine::entities::{Entities, EntityId, Kind};
use twiner_store::PostMark;
use twiner_text::{EntityType, Post};

use super::{Lens, Span, View};
use crate::{Library, Result};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct PostQuery {
    pub view: View,
    pub span: Span,
    /// The posts must name all of these.
    pub entities: Vec<String>,
    pub search: String,
    /// Only some of one import's posts.
    pub import: Option<(u32, PostMark)>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct PostPage {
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
    pub entity: String,
    pub entity_type: Option<EntityType>,
    /// It is one of the query's entities.
    pub is_asked_for: bool,
}

/// The latest query's result, kept for scrolling through it.
pub(crate) struct PostList {
    query: PostQuery,
    entities: Weak<Entities>,
    posts: Arc<[u32]>,
}

impl Library {
    /// Up to `count` posts from `offset` on, earliest first.
    pub fn posts(&self, query: &PostQuery, offset: u32, count: u32) -> Result<PostPage> {
        self.look(&query.view, |lens| {
            let (found, asked_for) = (lens.matching_posts(query)?, lens.find_all(&query.entities)?);
            let mut posts = Vec::new();
            for &at in found.iter().skip(offset as usize).take(count as usize) {
                posts.extend(lens.post(at)?.map(|post| shown(lens, at as usize, post, &asked_for)));
            }
            Ok(PostPage { total: found.len() as u32, posts })
        })
    }

    /// Gives `visit` every post that matches, earliest first.
    pub fn each_matching_post(
        &self,
        query: &PostQuery,
        mut visit: impl FnMut(Post) -> Result<()>,
    ) -> Result<()> {
        self.look(&query.view, |lens| {
            lens.matching_posts(query)?
                .iter()
                .try_for_each(|&at| lens.post(at)?.map_or(Ok(()), &mut visit))
        })
    }
}

impl Lens<'_> {
    /// The post at a place in the index.
    pub fn post(&self, at: u32) -> Result<Option<Post>> {
        Ok(self.file.post(self.counter.index().posts[at as usize].row)?)
    }

    fn matching_posts(&self, query: &PostQuery) -> Result<Arc<[u32]>> {
        let entities = Arc::downgrade(self.entities);
        if let Some(list) = self
            .library
            .post_list
            .lock()
            .as_ref()
            .filter(|list| list.query == *query && list.entities.ptr_eq(&entities))
        {
            return Ok(list.posts.clone());
        }
        let mut posts =
            self.counter.posts_naming(self.period(&query.span)?, &self.find_all(&query.entities)?);
        let searched = (!query.search.trim().is_empty()).then(|| self.file.search(&query.search));
        let marked = query.import.map(|(import, mark)| self.file.marked_rows(import, mark));
        for rows in searched.into_iter().chain(marked) {
            let rows = rows?;
            let mut is_found = vec![false; rows.iter().max().map_or(0, |&last| last as usize + 1)];
            rows.into_iter().for_each(|row| is_found[row as usize] = true);
            posts.retain(|&at| {
                is_found.get(self.counter.index().posts[at as usize].row as usize) == Some(&true)
            });
        }
        let posts: Arc<[u32]> = posts.into();
        *self.library.post_list.lock() =
            Some(PostList { query: query.clone(), entities, posts: posts.clone() });
        Ok(posts)
    }
}

fn shown(lens: &Lens, at: usize, post: Post, asked_for: &[EntityId]) -> ShownPost {
    let (index, entities) = (lens.counter.index(), lens.entities);
    let (mut pieces, mut end) = (Vec::new(), 0);
    let plain = |text: &str| (!text.is_empty()).then(|| Piece { text: text.into(), mention: None });
    for mention in index.mentions_of(at) {
        let as_name = || entities.counted_as(mention.spelling, mention.is_addressee, Kind::Names);
        let Some(id) = lens
            .counter
            .entity_of(mention)
            .or_else(as_name)
            .filter(|_| mention.span.start as usize >= end)
        else {
            continue;
        };
        pieces.extend(plain(&post.text[end..mention.span.start as usize]));
        let shown = ShownMention {
            entity: entities.reference(id).into(),
            entity_type: entities.entity_type(id),
            is_asked_for: asked_for.contains(&id),
        };
        pieces.push(Piece { text: mention.span.of(&post.text).into(), mention: Some(shown) });
        end = mention.span.end as usize;
    }
    pieces.extend(plain(&post.text[end..]));
    ShownPost {
        time: lens.local_time(index.posts[at].time),
        author: post.author,
        is_retweet: post.is_retweet,
        pieces,
    }
}
