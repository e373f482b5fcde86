//! Finds which stored sample, and which of its posts, a file's records are about.

use std::collections::VecDeque;

use foldhash::HashMap;
use twiner_formats::labels::{Document, LabelFile};
use twiner_store::Sample;
use twiner_text::{ByteSpan, Post};

/// A sample with all of its posts.
pub(super) struct StoredSample {
    pub sample: Sample,
    pub posts: Vec<Post>,
}

/// Where a file's records are in a sample.
pub(super) struct Placement<'a> {
    pub stored: &'a StoredSample,
    /// For each record, the position of its post. `None` if the sample lacks it.
    pub positions: Vec<Option<u32>>,
}

impl Placement<'_> {
    /// The file's records that the sample has, each with its position.
    pub fn placed<'a>(
        &self,
        documents: &'a [Document],
    ) -> impl Iterator<Item = (&'a Document, u32)> {
        let pairs = documents.iter().zip(&self.positions);
        pairs.filter_map(|(document, &position)| Some((document, position?)))
    }
}

/// The first of `samples` that has all of the file's posts. If the user named it, some are enough.
pub(super) fn find_placement<'a>(
    samples: &'a [StoredSample],
    file: &LabelFile,
    is_named: bool,
    is_predictions: bool,
) -> Option<Placement<'a>> {
    for stored in samples {
        // A sample's own file belongs only with that sample, or with one of exactly its posts.
        if let Some(header) = &file.header
            && header.name != stored.sample.name
            && stored.posts.len() != file.documents.len()
        {
            continue;
        }
        let positions = positions_in(&stored.posts, &file.documents, is_predictions);
        let found = positions.iter().flatten().count();
        if found == positions.len() || (is_named && found > 0) {
            return Some(Placement { stored, positions });
        }
    }
    None
}

/// Each document's position among `posts`: by its text, spacing aside. No post is given twice.
fn positions_in(posts: &[Post], documents: &[Document], is_predictions: bool) -> Vec<Option<u32>> {
    let mut free = HashMap::<String, VecDeque<u32>>::default();
    for (post, position) in posts.iter().zip(0..) {
        free.entry(unspaced(&post.text)).or_default().push_back(position);
    }
    let mut positions = Vec::new();
    for document in documents {
        let alike = free.get_mut(&unspaced(&document.text));
        positions
            .push(alike.and_then(|alike| take_position(alike, posts, document, is_predictions)));
    }
    positions
}

/// Among the free posts with a document's text, the one with its key, or else the first. Labels of
/// a post with another real id are not those of this one.
fn take_position(
    alike: &mut VecDeque<u32>,
    posts: &[Post],
    document: &Document,
    is_predictions: bool,
) -> Option<u32> {
    let Some(key) = &document.key else { return alike.pop_front() };
    if let Some(same) = alike.iter().position(|&position| posts[position as usize].key == *key) {
        return alike.remove(same);
    }
    let has_own_id = posts[*alike.front()? as usize].id.is_some();
    if has_own_id && !is_predictions { None } else { alike.pop_front() }
}

fn unspaced(text: &str) -> String {
    text.replace(char::is_whitespace, "")
}

/// A span of `from`, in a text that differs from it only in white space.
pub(super) fn respaced(span: ByteSpan, from: &str, to: &str) -> ByteSpan {
    let before = unspaced(&from[..span.start as usize]).chars().count();
    let inside = unspaced(span.of(from)).chars().count();
    let letters = to.char_indices().filter(|(_, c)| !c.is_whitespace());
    let mut held = letters.skip(before).take(inside).peekable();
    let start = held.peek().map_or(0, |(at, _)| *at);
    let end = held.last().map_or(start, |(at, c)| at + c.len_utf8());
    ByteSpan::new(start, end)
}
