//! Packs a batch's findings for the store, together with its accounts and cashtags.

use foldhash::HashMap;
use rayon::prelude::*;
use twiner_knowledge::Key;
use twiner_text::{
    ByteSpan, Mention, MentionTable, Post, PostFacts, PostRow, SpelledMention, Standing, TokenKind,
    tokenize,
};

use crate::Findings;

/// Copies of a post differ at their end, where they are cut or have another short link.
const COMPARED_BYTES: usize = 50;

/// `posts` are in the batch's order, and so are the `findings` for them.
pub fn mention_table(posts: &[(PostRow, Post)], findings: &Findings) -> MentionTable {
    let mentions: Vec<_> = posts
        .par_iter()
        .enumerate()
        .map(|(place, (_, post))| post_mentions(&post.text, findings, place))
        .collect();
    let mut table = MentionTable::default();
    for (typed, evidence) in &findings.candidates.spellings {
        table.spellings.push(on_one_line(typed));
        table.evidence.push(*evidence);
    }
    let mut spelling_places = HashMap::default();
    for ((row, post), mentions) in posts.iter().zip(mentions) {
        table.posts.push(PostFacts { mentions: mentions.len() as u32, ..post_facts(*row, post) });
        for mention in mentions {
            if matches!(mention.standing, Standing::Candidate(_)) {
                table.mentions.push(mention);
                continue;
            }
            let typed = mention.span.of(&post.text);
            let spelling = *spelling_places.entry(typed).or_insert_with(|| {
                table.spellings.push(on_one_line(typed));
                table.spellings.len() as u32 - 1
            });
            table.mentions.push(SpelledMention { spelling, ..mention });
        }
    }
    table
}

fn on_one_line(typed: &str) -> String {
    typed.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What filters and counts need of a post, without its mentions.
pub fn post_facts(row: PostRow, post: &Post) -> PostFacts {
    let text_start = &post.text[..post.text.floor_char_boundary(COMPARED_BYTES)];
    PostFacts {
        row,
        time: post.time.map_or(PostFacts::UNDATED, |time| time.as_second()),
        author: post.author.as_ref().map_or(0, |name| Key::word(&name.to_lowercase()).0),
        text: Key::word(text_start).0 as u32,
        is_retweet: post.is_retweet,
        foreign: post.is_foreign.then(|| language_code(post.lang.as_deref().unwrap_or("und"))),
        mentions: 0,
    }
}

/// A language's code as [`PostFacts`] holds it: padded with spaces.
pub fn language_code(language: &str) -> [u8; 3] {
    std::array::from_fn(|at| language.as_bytes().get(at).copied().unwrap_or(b' '))
}

/// The mentions of the post at `place`, in order. Only candidates have their spellings' numbers.
fn post_mentions(text: &str, findings: &Findings, place: usize) -> Vec<SpelledMention> {
    let mut mentions = Vec::new();
    for name in &findings.mentions[place] {
        mentions.push(name_mention(name, Standing::Found));
    }
    for name in findings.past_limit.get(place).into_iter().flatten() {
        mentions.push(name_mention(name, Standing::PastLimit));
    }
    for candidate in findings.candidates.of_posts.get(place).into_iter().flatten() {
        let mention = name_mention(&candidate.mention, Standing::Candidate(candidate.support));
        mentions.push(SpelledMention { spelling: candidate.spelling, ..mention });
    }
    if text.contains(['@', '＠', '$']) {
        let mut standing = Standing::Addressee;
        for token in tokenize(text) {
            if token.kind != TokenKind::Handle {
                standing = Standing::Found;
            }
            if matches!(token.kind, TokenKind::Handle | TokenKind::Cashtag) {
                mentions.push(untyped_mention(token.span, standing));
            }
        }
    }
    mentions.sort_by_key(|mention| mention.span);
    mentions
}

fn name_mention(name: &Mention, standing: Standing) -> SpelledMention {
    SpelledMention {
        entity_type: name.entity_type,
        confidence: (name.confidence * 100.0).round() as u8,
        ..untyped_mention(name.span, standing)
    }
}

fn untyped_mention(span: ByteSpan, standing: Standing) -> SpelledMention {
    SpelledMention { spelling: 0, span, entity_type: None, confidence: 100, standing }
}
