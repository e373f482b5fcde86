//! Adapts the tagger to a collection's labels. The network stays as it is; small changes to its
//! last layer are learnt on top, so a few hundred posts cannot make it forget the rest.

use rayon::prelude::*;

use super::{
    adaptation::{Adaptation, is_nationality},
    features::{Form, title_places},
    layers::{WIDTH, add},
    memory::Memory,
    network::Input,
    tagger::Tagger,
    tags::{OUTSIDE, Scores, TAGS, TYPES, probabilities},
    unmarked::Unmarked,
};
use crate::{
    Cancelled, Monitor,
    evaluation::LabelledPost,
    monitor::Uncounted,
    words::{Word, read_words},
};

const EPOCHS: usize = 12;
const STATE_RATE: f32 = 0.025;
const BIAS_RATE: f32 = 0.003;
const NATIONALITY_RATE: f32 = 0.3;
/// Edges and types have fewer examples than "is it a name" has, and so move more slowly.
const EDGE_PACE: f32 = 0.4;
const TYPE_PACE: f32 = 0.3;
/// A label that the tagger finds less likely than this may be a slip, and counts for less.
const SLIP_CHANCE: f32 = 0.003;
/// What fits a few hundred posts overshoots on others, and finds too many names.
const KEPT_SHARE: f32 = 0.75;
const OUTSIDE_LEAN: f32 = 0.1;

/// One word of a labelled post.
struct Example {
    scores: Scores,
    state: [f32; 2 * WIDTH],
    is_nationality: bool,
    /// The built-in tagger's probabilities, among the tags that the labels allow.
    target: Scores,
}

/// `base`, adapted to the labels of `posts`. The same posts always give the same tagger.
pub fn learn(
    base: &Tagger,
    posts: &[LabelledPost],
    monitor: &dyn Monitor,
) -> Result<Tagger, Cancelled> {
    Ok(Tagger::new(base.pack().clone(), Adaptation::fit(base, posts, monitor)?))
}

impl Adaptation {
    /// Stochastic gradient descent on each word's cross-entropy.
    fn fit(
        base: &Tagger,
        posts: &[LabelledPost],
        monitor: &dyn Monitor,
    ) -> Result<Self, Cancelled> {
        let unmarked = Unmarked::of(posts);
        let mut examples: Vec<_> =
            posts.par_iter().flat_map_iter(|post| examples(base, post, &unmarked)).collect();
        let is_named_nationality =
            |example: &Example| example.is_nationality && example.target[OUTSIDE] == 0.0;
        let texts: Vec<_> = posts.iter().map(|post| post.text.as_str()).collect();
        let found = base.tag(&texts, &Uncounted(monitor))?;
        let mut learnt = Self {
            states: vec![vec![0.0; 2 * WIDTH]; TAGS],
            bias: [0.0; TAGS],
            nationalities: examples.iter().any(is_named_nationality).then_some([0.0; TAGS]),
            memory: Memory::of(posts, found, &unmarked),
        };
        // With a type left aside, learning types would move its names into the others.
        let type_pace = if unmarked.types.is_empty() { TYPE_PACE } else { 0.0 };
        let mut chance = fastrand::Rng::with_seed(0);
        for epoch in 0..EPOCHS {
            monitor.check()?;
            chance.shuffle(&mut examples);
            let pace = 1.0 - epoch as f32 / EPOCHS as f32;
            examples.iter().for_each(|example| learnt.step(example, pace, type_pace));
        }
        learnt
            .states
            .iter_mut()
            .flatten()
            .chain(&mut learnt.bias)
            .for_each(|weight| *weight *= KEPT_SHARE);
        learnt.bias[OUTSIDE] += OUTSIDE_LEAN;
        Ok(learnt)
    }

    fn step(&mut self, example: &Example, pace: f32, type_pace: f32) {
        let from_state = |tag: usize| -> f32 {
            self.states[tag].iter().zip(&example.state).map(|(weight, value)| weight * value).sum()
        };
        let mut scores: Scores =
            std::array::from_fn(|tag| example.scores[tag] + self.bias[tag] + from_state(tag));
        let nationality = self.nationalities.as_mut().filter(|_| example.is_nationality);
        nationality.iter().for_each(|change| add(&mut scores, *change));
        let now = probabilities(&scores);
        if now.iter().zip(example.target).all(|(now, target)| (now - target).abs() < 0.01) {
            return;
        }
        let push = shared_gradient(&now, &example.target, type_pace).map(|push| pace * push);
        if let Some(change) = nationality {
            return add(change, &push.map(|push| NATIONALITY_RATE * push));
        }
        let allowed: f32 =
            (0..TAGS).filter(|&tag| example.target[tag] > 0.0).map(|tag| now[tag]).sum();
        let push = push.map(|push| push * allowed / (allowed + SLIP_CHANCE));
        add(&mut self.bias, &push.map(|push| BIAS_RATE * push));
        for (weights, push) in self.states.iter_mut().zip(push) {
            add(weights, &example.state.map(|value| STATE_RATE * push * value));
        }
    }
}

/// How each score should move. Whether a word is in a name, whether it begins one and its type are
/// learnt apart, so that an example of one tag teaches the others too.
fn shared_gradient(now: &Scores, target: &Scores, type_pace: f32) -> Scores {
    let now_named = (1.0 - now[OUTSIDE]).max(1e-6);
    let target_named = 1.0 - target[OUTSIDE];
    let gap = |tag: usize| target[tag] - target_named * now[tag] / now_named;
    let begins = EDGE_PACE * (0..TYPES).map(|kind| gap(1 + 2 * kind)).sum::<f32>();
    std::array::from_fn(|tag| match tag {
        OUTSIDE => target[OUTSIDE] - now[OUTSIDE],
        _ if tag % 2 == 1 => type_pace * (gap(tag) + gap(tag + 1)) + begins,
        _ => type_pace * (gap(tag - 1) + gap(tag)) - begins,
    })
}

fn examples(base: &Tagger, post: &LabelledPost, unmarked: &Unmarked) -> Vec<Example> {
    let network = &base.network;
    let pack = base.pack();
    let words = read_words(&post.text);
    if words.is_empty() {
        return Vec::new();
    }
    let forms: Vec<_> = words.iter().map(|word| Form::of(word, &post.text)).collect();
    let inputs: Vec<_> =
        (0..).zip(title_places(&words, pack)).map(|(form, place)| Input { form, place }).collect();
    let (mut projections, mut states) =
        (vec![[0.0; _]; words.len()], vec![[0.0; 2 * WIDTH]; words.len()]);
    network.project(&forms, pack, &mut projections);
    let scores = network.score(&[&inputs], &projections, |side, step, current| {
        states[if side == 0 { step } else { words.len() - 1 - step }][side * WIDTH..][..WIDTH]
            .copy_from_slice(&current[0]);
    });
    let example = |((word, scores), state): ((&Word, &Scores), _)| {
        let allowed = std::array::from_fn(|tag| {
            if unmarked.allows(tag, word, post) { scores[tag] } else { f32::MIN }
        });
        Example {
            scores: *scores,
            state,
            is_nationality: is_nationality(word),
            target: probabilities(&allowed),
        }
    };
    words
        .iter()
        .zip(&scores[0])
        .zip(states)
        .filter(|((word, _), _)| !unmarked.covers(word))
        .map(example)
        .collect()
}
