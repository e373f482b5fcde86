//! Fits the part-of-speech tagger: `train_pos OUTPUT TRAINING.conll...`. With only one file, it
//! prints the built-in tagger's accuracy on it. A line holds a token, a tab and its tag.

use std::{collections::BTreeMap, error::Error, fs};

use safetensors::{Dtype, tensor::TensorView};
use twiner_engine::{
    lookup::pos::{self, Features, TAGS},
    words::{Word, read_words},
};
use twiner_knowledge::Pack;
use twiner_text::{ByteSpan, TokenKind};

const EPOCHS: usize = 40;
const RATE: f32 = 0.1;
/// Each step hides this share of the features, so that a known word does not explain everything.
const DROPOUT: f32 = 0.5;
/// A feature with only smaller weights, out of 127, is not worth its bytes.
const LEAST_WEIGHT: i8 = 6;

struct Post {
    text: String,
    words: Vec<Word>,
    tags: Vec<usize>,
}

fn read(path: &str) -> Result<Vec<Post>, Box<dyn Error>> {
    let mut posts = Vec::new();
    for block in fs::read_to_string(path)?.split_terminator("\n\n") {
        let mut post = Post { text: String::new(), words: Vec::new(), tags: Vec::new() };
        for (token, tag) in block.lines().filter_map(|line| line.split_once('\t')) {
            let parts = read_words(token);
            let main =
                parts.iter().find(|part| part.kind != TokenKind::Punctuation).or(parts.first());
            let span = ByteSpan::new(post.text.len(), post.text.len() + token.len());
            post.words.push(Word { span, ..*main.ok_or("an empty token")? });
            post.tags.push(
                TAGS.iter().position(|known| tag.as_bytes() == [*known]).ok_or("an unknown tag")?,
            );
            post.text.extend([token, " "]);
        }
        posts.push(post);
    }
    Ok(posts)
}

/// Softmax regression by AdaGrad.
fn fit(posts: &[Post]) -> BTreeMap<u32, [f32; TAGS.len()]> {
    let mut examples = Vec::new();
    for Post { text, words, tags } in posts {
        let features = Features::new(text, words, Pack::built_in());
        examples.extend(
            tags.iter().enumerate().map(|(at, &tag)| (Vec::from_iter(features.of(at, tags)), tag)),
        );
    }
    let mut rows = foldhash::HashMap::<u32, [[f32; TAGS.len()]; 2]>::default();
    let mut chance = fastrand::Rng::with_seed(0);
    for _ in 0..EPOCHS {
        chance.shuffle(&mut examples);
        for (features, right) in &examples {
            let shown: Vec<_> =
                features.iter().copied().filter(|_| chance.f32() > DROPOUT).collect();
            let mut scores = [0.0f32; TAGS.len()];
            for [weights, _] in shown.iter().filter_map(|feature| rows.get(feature)) {
                scores.iter_mut().zip(weights).for_each(|(score, weight)| *score += weight);
            }
            let total: f32 = scores.iter().map(|score| score.exp()).sum();
            let push: [_; TAGS.len()] =
                std::array::from_fn(|tag| f32::from(tag == *right) - scores[tag].exp() / total);
            for feature in shown {
                let [weights, squares] = rows.entry(feature).or_default();
                for tag in 0..TAGS.len() {
                    squares[tag] += push[tag] * push[tag];
                    weights[tag] += RATE * push[tag] / (squares[tag] + 0.1).sqrt();
                }
            }
        }
    }
    rows.into_iter().map(|(feature, [weights, _])| (feature, weights)).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<_> = std::env::args().skip(1).collect();
    let (first, training) = paths.split_first().ok_or("name a file")?;
    if training.is_empty() {
        let mut right = 0;
        let mut all = 0;
        for Post { text, words, tags } in read(first)? {
            right += pos::tag(&text, &words, Pack::built_in())
                .iter()
                .zip(&tags)
                .filter(|&(found, &tag)| *found == TAGS[tag])
                .count();
            all += tags.len();
        }
        println!("{right} of {all}: {:.4}", right as f64 / all as f64);
        return Ok(());
    }
    let posts = training.iter().map(|path| read(path)).collect::<Result<Vec<_>, _>>()?;
    let rows = fit(&Vec::from_iter(posts.into_iter().flatten()));
    let largest = rows.values().flatten().fold(0.0f32, |largest, weight| largest.max(weight.abs()));
    let rounded = rows.into_iter().map(|(feature, row)| {
        (feature.to_le_bytes(), row.map(|weight| (127.0 * weight / largest).round() as i8))
    });
    let (features, weights): (Vec<_>, Vec<_>) = rounded
        .filter(|(_, row)| row.iter().any(|weight| weight.abs() >= LEAST_WEIGHT))
        .map(|(feature, row)| (feature, row.map(i8::cast_unsigned)))
        .unzip();
    let tensors = [
        ("features", TensorView::new(Dtype::U32, vec![features.len()], features.as_flattened())?),
        (
            "weights",
            TensorView::new(Dtype::I8, vec![weights.len(), TAGS.len()], weights.as_flattened())?,
        ),
    ];
    Ok(fs::write(first, safetensors::serialize(tensors, None)?)?)
}
