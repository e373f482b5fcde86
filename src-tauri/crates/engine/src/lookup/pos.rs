//! A small part-of-speech tagger for posts: a linear model over the entity tagger's features of a
//! word and of its neighbours, read from left to right. The `train_pos` example fits it.

use std::sync::LazyLock;

use foldhash::HashMap;
use safetensors::SafeTensors;
use twiner_knowledge::{Key, Pack};
use twiner_text::{Casing, TokenKind, fold};

use crate::{
    hybrid::features::{Form, title_places},
    words::Word,
};

/// The tags of Gimpel et al. 2011. `^` is a proper noun; `Z` and `M` are one with `'s`.
pub const TAGS: [u8; 25] = *b"NO^SZVLMAR!DP&TXY#@~UE$,G";

static FILE: &[u8] = include_bytes!("../../../../../assets/pos.safetensors");

/// What the model sees of a post's words.
pub struct Features(Vec<Seen>);

struct Seen {
    own: Vec<Key>,
    /// What its neighbours see of it. The first is the word itself, and the second its cluster.
    outward: [Key; 7],
}

impl Features {
    pub fn new(text: &str, words: &[Word]) -> Self {
        let (pack, places) = (Pack::built_in(), title_places(words, Pack::built_in()));
        let capitalised = words.iter().filter(|word| word.casing.has_capital()).count();
        let style = (4 * capitalised).div_ceil(words.len().max(1)) as u64;
        let seen = |(word, place): (&Word, u8)| {
            let (typed, (key, rows)) = (word.span.of(text), Form::of(word, text).features(pack));
            let folded = if word.kind == TokenKind::Word { fold(typed) } else { String::new() };
            let cluster = pack.cluster(&folded).or_else(|| pack.cluster(typed)).unwrap_or(0);
            let branch = |bits: u32| Key(u64::from(cluster % (1 << bits)));
            let start = |letters: usize| Key::word(&format!("{folded:.letters$}"));
            let end = |letters: usize| {
                Key::word(
                    folded.char_indices().nth_back(letters - 1).map_or("", |(at, _)| &folded[at..]),
                )
            };
            let mut undoubled: Vec<_> = folded.chars().collect();
            undoubled.dedup();
            let (row, casing) = (|at: usize| Key(rows[at].into()), Key(Casing::of(typed) as u64));
            let own = [
                key,
                Key::word(&String::from_iter(undoubled)),
                Key(place.into()),
                casing.then(Key(style)),
                row(4).then(Key(style)),
                row(4).then(row(7)),
            ]
            .into_iter()
            .chain((0..rows.len()).map(row))
            .chain([2, 4, 6, 8, 10, 12].map(branch))
            .chain([start(1), start(2), start(4), end(1), end(2), end(4), end(5)]);
            Seen {
                own: own.collect(),
                outward: [
                    key.then(row(0)),
                    branch(8),
                    branch(4),
                    branch(12),
                    row(0).then(casing),
                    row(4),
                    end(2),
                ],
            }
        };
        Self(words.iter().zip(places).map(seen).collect())
    }

    /// The features of the word at `at`, given the tags before it.
    pub fn of(&self, at: usize, tags: &[usize]) -> impl Iterator<Item = u32> {
        let near = |offset| {
            let found = at.checked_add_signed(offset).and_then(|at| self.0.get(at));
            found.map_or([Key(0); 7], |seen| seen.outward)
        };
        let tag = |back| Key(at.checked_sub(back).map_or(u64::MAX, |at| tags[at] as u64));
        let ([before, this, after], last) = ([-1, 0, 1].map(near), tag(1));
        let mixed = [
            last,
            last.then(tag(2)),
            last.then(this[0]),
            last.then(this[1]),
            last.then(this[4]),
            last.then(after[1]),
            before[0].then(this[0]),
            this[0].then(after[0]),
            this[0].then(after[1]),
            this[1].then(after[1]),
            before[4].then(this[4]).then(after[4]),
            near(-2)[1],
            near(2)[1],
        ];
        let all = self.0[at].own.iter().copied().chain(before).chain(after).chain(mixed);
        all.zip(0..).map(|(value, kind)| Key(kind).then(value).0 as u32)
    }
}

/// Each word's tag, one of [`TAGS`].
pub fn tag(text: &str, words: &[Word]) -> Vec<u8> {
    static WEIGHTS: LazyLock<HashMap<u32, &[u8; TAGS.len()]>> = LazyLock::new(|| {
        let file = SafeTensors::deserialize(FILE).expect("the built-in weights are whole");
        let [features, weights] =
            ["features", "weights"].map(|name| file.tensor(name).expect("both tensors").data());
        features
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| u32::from_le_bytes(bytes))
            .zip(weights.as_chunks().0)
            .collect()
    });
    let (features, mut tags) = (Features::new(text, words), Vec::with_capacity(words.len()));
    for at in 0..words.len() {
        let mut scores = [0; TAGS.len()];
        for row in features.of(at, &tags).filter_map(|feature| WEIGHTS.get(&feature)) {
            scores
                .iter_mut()
                .zip(*row)
                .for_each(|(score, weight)| *score += i16::from(weight.cast_signed()));
        }
        tags.push((0..TAGS.len()).max_by_key(|&tag| scores[tag]).unwrap_or(0));
    }
    tags.into_iter().map(|tag| TAGS[tag]).collect()
}

/// `words` as the training data has them: with their `'s`, and whole across a hyphen.
pub fn joined(text: &str, words: &[Word]) -> Vec<Word> {
    let is_word = |word: &Word| matches!(word.kind, TokenKind::Word | TokenKind::Number);
    let (mut whole, mut rest) = (Vec::<Word>::with_capacity(words.len()), words);
    while let [first, others @ ..] = rest {
        rest = others;
        let last =
            whole.last_mut().filter(|last| is_word(last) && last.span.end == first.span.start);
        let end = match (&last, others) {
            (Some(_), _) if first.kind == TokenKind::Possessive => Some(first),
            (Some(_), [next, after @ ..])
                if first.span.of(text) == "-"
                    && is_word(next)
                    && first.span.end == next.span.start =>
            {
                rest = after;
                Some(next)
            }
            _ => None,
        };
        match last.zip(end) {
            Some((last, end)) => last.span.end = end.span.end,
            None => whole.push(*first),
        }
    }
    whole
}
