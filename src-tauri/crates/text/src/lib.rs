//! Tokens, spans and folding, and the records that every other crate shares.

mod batch;
mod chars;
mod evidence;
mod fold;
mod record;
mod sentences;
mod span;
mod token;
mod tokenizer;

pub use batch::{
    GraphStats, LookupStats, MentionTable, PostFacts, PostRow, SegmentScore, SpelledMention,
    Standing,
};
pub use chars::{is_emoji, is_unspaced};
pub use evidence::{Evidence, Support};
pub use fold::{fold, fold_into, starts_alike};
pub use record::{Day, Document, EntityType, Label, Mention, Post, WikiPage};
pub use sentences::sentences;
pub use span::{ByteSpan, CharCursor, CharSpan};
pub use token::{Casing, Token, TokenKind};
pub use tokenizer::tokenize;

/// Raised whenever [`tokenize`] or [`fold`] changes its output. Packs and models record it,
/// because their keys are folded tokens.
pub const TOKENIZER_VERSION: u32 = 1;
