//! What a set of labels leaves aside.

use twiner_text::{EntityType, TokenKind};

use super::tags::OUTSIDE;
use crate::{
    evaluation::{LabelledPost, unlabelled_types},
    words::Word,
};

/// What the labels never mark, and so say nothing about.
pub struct Unmarked {
    pub types: Vec<EntityType>,
    hashtags: bool,
}

impl Unmarked {
    pub fn of(posts: &[LabelledPost]) -> Self {
        let marks_hashtag = |post: &LabelledPost| {
            post.labels.iter().any(|label| label.span.of(&post.text).contains('#'))
        };
        Self { types: unlabelled_types(posts), hashtags: !posts.iter().any(marks_hashtag) }
    }

    /// Whether the labels say nothing about this kind of word.
    pub fn covers(&self, word: &Word) -> bool {
        match word.kind {
            TokenKind::Link | TokenKind::Handle | TokenKind::Cashtag | TokenKind::Emoji => true,
            kind => kind == TokenKind::Hashtag && self.hashtags,
        }
    }

    /// Whether the labels of `post` leave `word` free to have `tag`.
    pub fn allows(&self, tag: usize, word: &Word, post: &LabelledPost) -> bool {
        let of_tag = tag.checked_sub(1).map(|named| EntityType::ALL[named / 2]);
        match post.labels.iter().find(|label| label.span.overlaps(word.span)) {
            None => of_tag.is_none_or(|kind| self.types.contains(&kind)),
            Some(label) => {
                let begins = word.span.start <= label.span.start;
                tag != OUTSIDE && (tag % 2 == 1) == begins && label.kind.or(of_tag) == of_tag
            }
        }
    }
}
