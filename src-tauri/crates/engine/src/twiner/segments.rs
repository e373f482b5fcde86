//! From a post to its segments (sections 3 and 4.1).

use std::ops::Range;

use twiner_knowledge::Key;
use twiner_text::{ByteSpan, TokenKind};

use super::{
    GlobalContext, Settings,
    capitals::{Prior, is_capitalised, is_normally_cased, join_capitalised},
    noise::is_noise,
    phrases::Phrases,
    segmenter::best_split,
    terms::{bounded_terms, published_terms},
};
use crate::words::{Word, read_words};

/// One use of a segment.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub span: ByteSpan,
    pub key: Key,
    pub q: f64,
    pub is_noise: bool,
    pub(super) prior: Prior,
    /// `None` where a capital, or its lack, says nothing.
    pub(super) is_capitalised: Option<bool>,
}

#[derive(Debug, Default)]
pub struct SegmentedPost {
    pub segments: Vec<Segment>,
    /// Set aside by the default settings, to be matched with the batch's entities.
    pub(super) hashtags: Vec<(ByteSpan, Key)>,
}

pub fn segment_post(
    text: &str,
    settings: &Settings,
    context: &impl GlobalContext,
) -> SegmentedPost {
    segment_and_inspect(text, settings, context, |_, _, _| {})
}

/// `inspect` gets each segment with its terms' place among the post's phrases.
pub(super) fn segment_and_inspect(
    text: &str,
    settings: &Settings,
    context: &impl GlobalContext,
    mut inspect: impl FnMut(&Segment, &Phrases, Range<usize>),
) -> SegmentedPost {
    let (terms, hashtags) = if settings.paper {
        (published_terms(text, context), Vec::new())
    } else {
        let words = read_words(text);
        let hashtags = words.iter().filter(|word| word.kind == TokenKind::Hashtag);
        (bounded_terms(text, &words, context), hashtags.map(|tag| (tag.span, tag.key)).collect())
    };
    let phrases = Phrases::new(&terms, settings, context);
    let longest = settings.segment_length.into();
    let mut split = best_split(terms.len(), longest, |range| phrases.stickiness(range));
    let reads_capitals = !settings.paper && is_normally_cased(&terms);
    if reads_capitals {
        join_capitalised(&mut split, &terms, longest);
    }
    split.retain(|range| !terms[range.start].is_glue);
    let mut segments = Vec::with_capacity(split.len());
    segments.extend(split.into_iter().filter_map(|range| {
        let words = &terms[range.clone()];
        let phrase = phrases.get(range.clone())?;
        let is_telling = reads_capitals && !words[0].starts_sentence;
        let segment = Segment {
            span: words[0].word.span.through(words[words.len() - 1].word.span),
            key: phrase.key,
            q: phrase.q,
            is_noise: is_noise(words, text, settings.paper),
            prior: Prior::of(words, text, phrase.is_title),
            is_capitalised: is_telling.then(|| is_capitalised(words)),
        };
        inspect(&segment, &phrases, range);
        Some(segment)
    }));
    SegmentedPost { segments, hashtags }
}

/// The segments of several words among some `words` of a post, by the default settings.
pub fn sticky_spans(text: &str, words: &[Word], context: &impl GlobalContext) -> Vec<ByteSpan> {
    let settings = Settings::default();
    let terms = bounded_terms(text, words, context);
    let phrases = Phrases::new(&terms, &settings, context);
    let longest = settings.segment_length.into();
    let mut split = best_split(terms.len(), longest, |range| phrases.stickiness(range));
    split.retain(|range| range.len() > 1);
    let spans = split
        .into_iter()
        .map(|range| terms[range.start].word.span.through(terms[range.end - 1].word.span));
    spans.collect()
}

/// The stickiness of a whole phrase as the paper reads it, or `None` if it is too long.
pub fn phrase_stickiness(
    phrase: &str,
    settings: &Settings,
    context: &impl GlobalContext,
) -> Option<f64> {
    let terms = published_terms(phrase, context);
    (!terms.is_empty())
        .then(|| Phrases::new(&terms, settings, context).stickiness(0..terms.len()))?
}
