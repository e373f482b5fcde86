//! Packs a batch's findings for the store, together with its accounts and cashtags.

use foldhash::HashMap;
use rayon::prelude::*;
use twiner_knowledge::Key;
use twiner_text::{Mention, MentionTable, Post, PostFacts, SpelledMention, TokenKind, tokenize};

/// Copies of a post differ at their end, where they are cut or have another short link.
const COMPARED_BYTES: usize = 50;

/// `posts` come with their rows, in the batch's order.
pub fn mention_table(posts: &[(u32, Post)], mentions: &[Vec<Mention>]) -> MentionTable {
    let found =
        posts.par_iter().zip(mentions).map(|((_, post), names)| all_mentions(&post.text, names));
    let (mut table, mut spellings) = (MentionTable::default(), HashMap::default());
    for (found, (row, post)) in found.collect::<Vec<_>>().into_iter().zip(posts) {
        table.posts.push(PostFacts {
            row: *row,
            time: post.time.map_or(PostFacts::UNDATED, |time| time.as_second()),
            author: post.author.as_ref().map_or(0, |name| Key::word(&name.to_lowercase()).0),
            text: Key::word(&post.text[..post.text.floor_char_boundary(COMPARED_BYTES)]).0 as u32,
            is_retweet: post.is_retweet,
            foreign: post
                .is_foreign
                .then(|| super::Languages::code(post.lang.as_deref().unwrap_or("und"))),
            mentions: found.len() as u32,
        });
        for mention in found {
            let spelling =
                *spellings.entry(mention.span.of(&post.text)).or_insert_with_key(|typed| {
                    table.spellings.push(typed.split_whitespace().collect::<Vec<_>>().join(" "));
                    table.spellings.len() as u32 - 1
                });
            table.mentions.push(SpelledMention { spelling, ..mention });
        }
    }
    table
}

fn all_mentions(text: &str, names: &[Mention]) -> Vec<SpelledMention> {
    let plain = |span| SpelledMention {
        spelling: 0,
        span,
        entity_type: None,
        confidence: 100,
        is_addressee: false,
    };
    let name = |name: &Mention| SpelledMention {
        entity_type: name.entity_type,
        confidence: (name.confidence * 100.0).round() as u8,
        ..plain(name.span)
    };
    let mut all: Vec<_> = names.iter().map(name).collect();
    if text.contains(['@', '＠', '$']) {
        let mut is_addressee = true;
        for token in tokenize(text) {
            is_addressee &= token.kind == TokenKind::Handle;
            if matches!(token.kind, TokenKind::Handle | TokenKind::Cashtag) {
                all.push(SpelledMention { is_addressee, ..plain(token.span) });
            }
        }
        all.sort_by_key(|mention| mention.span);
    }
    all
}
