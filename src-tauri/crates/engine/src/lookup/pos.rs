//! A small part-of-speech tagger for posts: a linear model over the entity tagger's features of a
//! word and of its neighbours, read from left to right. The `train_pos` example fits it.

use std::sync::LazyLock;

use foldhash::HashMap;
use safetensors::SafeTensors;
use twiner_knowledge::{Key, Pack};
use twiner_text::{Casing, TokenKind, fold};

use crate::{
    hybrid::features::{Feature, Form, prefix, suffix, title_places},
    words::Word,
};

/// The tags of Gimpel et al. 2011. `^` is a proper noun; `Z` and `M` are one with `'s`.
pub const TAGS: [u8; 25] = *b"NO^SZVLMAR!DP&TXY#@~UE$,G";

static FILE: &[u8] = include_bytes!("../../../../../assets/pos.safetensors");

/// A post's share of capitalised words is rounded up to this many steps.
const STYLE_STEPS: usize = 4;

/// What the model sees of a post's words. A feature is known by its place in a list, so a change
/// to any list here needs new weights.
pub struct Features(Vec<Seen>);

struct Seen {
    own: Vec<Key>,
    outward: Outward,
}

/// What a word's neighbours see of it.
#[derive(Clone, Copy)]
struct Outward {
    word: Key,
    /// Its cluster's top 8, 4 and 12 bits.
    cluster: Key,
    coarse_cluster: Key,
    fine_cluster: Key,
    kind_and_casing: Key,
    capitalised_share: Key,
    ending: Key,
}

impl Outward {
    /// Past either end of the post.
    const NOTHING: Self = Self {
        word: Key(0),
        cluster: Key(0),
        coarse_cluster: Key(0),
        fine_cluster: Key(0),
        kind_and_casing: Key(0),
        capitalised_share: Key(0),
        ending: Key(0),
    };

    fn all(self) -> [Key; 7] {
        [
            self.word,
            self.cluster,
            self.coarse_cluster,
            self.fine_cluster,
            self.kind_and_casing,
            self.capitalised_share,
            self.ending,
        ]
    }
}

impl Seen {
    /// `style` says how much of the post is capitalised.
    fn new(word: &Word, text: &str, title_place: u8, style: Key, pack: &Pack) -> Self {
        let typed = word.span.of(text);
        let (key, rows) = Form::of(word, text).features(pack);
        let rows = rows.map(|row| Key(row.into()));
        let kind = rows[Feature::Kind as usize];
        let capitalised_share = rows[Feature::CapitalisedShare as usize];
        let casing = Key(Casing::of(typed) as u64);
        let folded = if word.kind == TokenKind::Word { fold(typed) } else { String::new() };
        let cluster = pack.cluster(&folded).or_else(|| pack.cluster(typed)).unwrap_or(0);
        let mut undoubled: Vec<_> = folded.chars().collect();
        undoubled.dedup();

        let mut own = vec![
            key,
            Key::word(&String::from_iter(undoubled)),
            Key(title_place.into()),
            casing.then(style),
            capitalised_share.then(style),
            capitalised_share.then(rows[Feature::TitleAndNoun as usize]),
        ];
        own.extend(rows);
        own.extend([2, 4, 6, 8, 10, 12].map(|bits| branch(cluster, bits)));
        own.extend([1, 2, 4].map(|letters| Key::word(prefix(&folded, letters))));
        own.extend([1, 2, 4, 5].map(|letters| ending(&folded, letters)));
        let outward = Outward {
            word: key.then(kind),
            cluster: branch(cluster, 8),
            coarse_cluster: branch(cluster, 4),
            fine_cluster: branch(cluster, 12),
            kind_and_casing: kind.then(casing),
            capitalised_share,
            ending: ending(&folded, 2),
        };
        Self { own, outward }
    }
}

/// A cluster's low bits are the top of its tree.
fn branch(cluster: u32, bits: u32) -> Key {
    Key(u64::from(cluster % (1 << bits)))
}

fn ending(folded: &str, letters: usize) -> Key {
    Key::word(suffix(folded, letters).unwrap_or_default())
}

impl Features {
    /// `words` are those of `text`.
    pub fn new(text: &str, words: &[Word], pack: &Pack) -> Self {
        let capitalised = words.iter().filter(|word| word.casing.has_capital()).count();
        let style = Key((STYLE_STEPS * capitalised).div_ceil(words.len().max(1)) as u64);
        let placed = words.iter().zip(title_places(words, pack));
        Self(placed.map(|(word, place)| Seen::new(word, text, place, style, pack)).collect())
    }

    /// The features of the word at `at`, given the tags before it.
    pub fn of(&self, at: usize, tags: &[usize]) -> impl Iterator<Item = u32> {
        let [two_before, before, this, after, two_after] =
            [-2, -1, 0, 1, 2].map(|offset| self.near(at, offset));
        let last_tag = tag_before(tags, at, 1);
        let mixed = [
            last_tag,
            last_tag.then(tag_before(tags, at, 2)),
            last_tag.then(this.word),
            last_tag.then(this.cluster),
            last_tag.then(this.kind_and_casing),
            last_tag.then(after.cluster),
            before.word.then(this.word),
            this.word.then(after.word),
            this.word.then(after.cluster),
            this.cluster.then(after.cluster),
            before.kind_and_casing.then(this.kind_and_casing).then(after.kind_and_casing),
            two_before.cluster,
            two_after.cluster,
        ];
        let all =
            self.0[at].own.iter().copied().chain(before.all()).chain(after.all()).chain(mixed);
        all.zip(0..).map(|(value, place)| Key(place).then(value).0 as u32)
    }

    fn near(&self, at: usize, offset: isize) -> Outward {
        let found = at.checked_add_signed(offset).and_then(|at| self.0.get(at));
        found.map_or(Outward::NOTHING, |seen| seen.outward)
    }
}

fn tag_before(tags: &[usize], at: usize, distance: usize) -> Key {
    Key(at.checked_sub(distance).map_or(u64::MAX, |at| tags[at] as u64))
}

/// Each word's tag, one of [`TAGS`].
pub fn tag(text: &str, words: &[Word], pack: &Pack) -> Vec<u8> {
    static WEIGHTS: LazyLock<Weights> = LazyLock::new(read_weights);
    let features = Features::new(text, words, pack);
    let mut tags = Vec::with_capacity(words.len());
    for at in 0..words.len() {
        let mut scores = [0; TAGS.len()];
        for row in features.of(at, &tags).filter_map(|feature| WEIGHTS.get(&feature)) {
            for (score, weight) in scores.iter_mut().zip(*row) {
                *score += i16::from(weight.cast_signed());
            }
        }
        tags.push((0..TAGS.len()).max_by_key(|&tag| scores[tag]).unwrap_or(0));
    }
    tags.into_iter().map(|tag| TAGS[tag]).collect()
}

/// For each feature, a signed byte for each tag.
type Weights = HashMap<u32, &'static [u8; TAGS.len()]>;

fn read_weights() -> Weights {
    let file = SafeTensors::deserialize(FILE).expect("the built-in weights are whole");
    let (features, _) = file.tensor("features").expect("it has features").data().as_chunks();
    let (rows, _) = file.tensor("weights").expect("it has weights").data().as_chunks();
    features.iter().map(|&bytes| u32::from_le_bytes(bytes)).zip(rows).collect()
}

/// `words` as the training data has them: with their `'s`, and whole across a hyphen.
pub fn joined(text: &str, words: &[Word]) -> Vec<Word> {
    let mut joined = Vec::with_capacity(words.len());
    let mut rest = words;
    while let [first, others @ ..] = rest {
        let mut whole = *first;
        rest = others;
        while let Some(count) = attached(&whole, rest, text) {
            whole.span.end = rest[count - 1].span.end;
            rest = &rest[count..];
        }
        joined.push(whole);
    }
    joined
}

/// How many of the `following` tokens belong to `word`: an `'s`, or a hyphen and another word.
fn attached(word: &Word, following: &[Word], text: &str) -> Option<usize> {
    match following {
        [next, ..] if !is_word(word) || word.span.end != next.span.start => None,
        [next, ..] if next.kind == TokenKind::Possessive => Some(1),
        [hyphen, next, ..]
            if hyphen.span.of(text) == "-"
                && is_word(next)
                && hyphen.span.end == next.span.start =>
        {
            Some(2)
        }
        _ => None,
    }
}

fn is_word(word: &Word) -> bool {
    matches!(word.kind, TokenKind::Word | TokenKind::Number)
}
