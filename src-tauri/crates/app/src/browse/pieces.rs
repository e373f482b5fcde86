//! A post as the window shows it: cut at the edges of its mentions, so that it needs no offsets.

use serde::Serialize;
use twiner_engine::index::{IndexedPost, Kind};
use twiner_text::{ByteSpan, EntityType, Post, Standing};

use crate::view::View;

/// One post in a list.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ShownPost {
    /// In the viewing zone.
    pub time: Option<String>,
    pub author: Option<String>,
    pub is_retweet: bool,
    pub pieces: Vec<Piece>,
}

/// A mention, or the text between two.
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
    /// It is what the list was asked for.
    pub is_asked_for: bool,
}

/// Marks the `wanted` spans, each with its entity's key, then what the query counts, and then any
/// other name. A mark that overlaps an earlier one is left out.
pub(super) fn shown_post(
    view: &View,
    indexed: IndexedPost,
    post: Post,
    wanted: &[(ByteSpan, &str)],
) -> ShownPost {
    let mut marks = Vec::new();
    for &(span, key) in wanted {
        add_mark(
            &mut marks,
            span,
            ShownMention { entity: key.into(), entity_type: None, is_asked_for: true },
        );
    }
    let names = view.entities.mentions_of(indexed, Kind::Names);
    for (mention, id) in view.counter.mentions_of(indexed).chain(names) {
        if mention.standing != Standing::PastLimit {
            let shown = ShownMention {
                entity: view.entities.key(id).into(),
                entity_type: view.entities.entity_type(id),
                is_asked_for: view.chosen.contains(&id),
            };
            add_mark(&mut marks, mention.span, shown);
        }
    }
    marks.sort_by_key(|&(span, _)| span);
    ShownPost {
        time: view.local_time(indexed.facts().time),
        pieces: cut(&post.text, marks),
        author: post.author,
        is_retweet: post.is_retweet,
    }
}

fn add_mark(marks: &mut Vec<(ByteSpan, ShownMention)>, span: ByteSpan, mention: ShownMention) {
    if !marks.iter().any(|(earlier, _)| earlier.overlaps(span)) {
        marks.push((span, mention));
    }
}

fn cut(text: &str, marks: Vec<(ByteSpan, ShownMention)>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut end = 0;
    for (span, mention) in marks.into_iter().filter(|(span, _)| span.fits(text)) {
        pieces.push(Piece { text: text[end..span.start as usize].into(), mention: None });
        pieces.push(Piece { text: span.of(text).into(), mention: Some(mention) });
        end = span.end as usize;
    }
    pieces.push(Piece { text: text[end..].into(), mention: None });
    pieces.retain(|piece| !piece.text.is_empty());
    pieces
}
