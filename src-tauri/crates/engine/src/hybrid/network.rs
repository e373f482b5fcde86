//! A bidirectional LSTM over word vectors. `training/network.py` defines the same network.

use half::{f16, slice::HalfFloatSliceExt};
use rten_simd::SimdOp;
use twiner_knowledge::Pack;

use super::{
    adaptation::Adaptation,
    features::{Form, TITLE_PLACES},
    layers::{GATES, Linear, LstmStep, LstmSteps, WIDTH, add, scaled_for_gates},
    tags::{Scores, TAGS},
    weights::{Vocabulary, Weights},
};

const ENCODER_WIDTH: usize = 256;
const NORM_EPSILON: f32 = 1e-5;
/// A [`Projection`]'s values: each direction's gates, then the tags.
const PROJECTED: usize = 2 * GATES + TAGS;

/// All that an input adds to the gates and to the tags' scores, whatever its neighbours.
pub type Projection = [f32; PROJECTED];

/// A word in a text: the row of its form among the projections, and its place in titles.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    pub form: u32,
    pub place: u8,
}

struct Direction {
    recurrent: Linear,
    output: Linear,
}

pub struct Network {
    vocabulary: Vocabulary,
    word_rows: &'static [[u8; 2]],
    feature_rows: &'static [[u8; 2]],
    widen: (Linear, Vec<f32>),
    narrow: (Linear, Vec<f32>),
    norm: (Vec<f32>, Vec<f32>),
    project: Linear,
    /// With the biases of the gates and the tags.
    places: Vec<Projection>,
    directions: [Direction; 2],
}

impl Network {
    pub fn new(weights: &Weights, adaptation: &Adaptation) -> Self {
        let gates = |name: &str| {
            ["l0", "l0_reverse"]
                .map(|end| scaled_for_gates(weights.floats(&format!("lstm.{name}_{end}"))))
        };
        let mut output = weights.floats("output.weight");
        output
            .chunks_mut(3 * WIDTH)
            .zip(&adaptation.states)
            .for_each(|(row, change)| add(row, change));
        let output_part = |part: usize| -> Vec<f32> {
            output.chunks(WIDTH).skip(part).step_by(3).flatten().copied().collect()
        };
        let layer = |name: &str, inputs| {
            (
                Linear::new(&weights.floats(&format!("{name}.weight")), inputs),
                weights.floats(&format!("{name}.bias")),
            )
        };

        let project = Linear::new(&[gates("weight_ih").concat(), output_part(2)].concat(), WIDTH);
        let mut places = vec![[0.0; PROJECTED]; TITLE_PLACES];
        project.apply(&weights.floats("places.weight"), places.as_flattened_mut());
        for place in &mut places {
            add(place, &gates("bias_ih").concat());
            add(place, &gates("bias_hh").concat());
            add(&mut place[2 * GATES..], &weights.floats("output.bias"));
            add(&mut place[2 * GATES..], &adaptation.bias);
        }
        let recurrent = gates("weight_hh");
        Self {
            vocabulary: weights.vocabulary(),
            word_rows: weights.halves("words.weight"),
            feature_rows: weights.halves("features.weight"),
            widen: layer("widen", WIDTH),
            narrow: layer("narrow", ENCODER_WIDTH),
            norm: (weights.floats("norm.weight"), weights.floats("norm.bias")),
            project,
            places,
            directions: [0, 1].map(|side| Direction {
                recurrent: Linear::new(&recurrent[side], WIDTH),
                output: Linear::new(&output_part(side), WIDTH),
            }),
        }
    }

    /// The part of the network that reads a word out of context.
    pub fn project(&self, forms: &[Form], pack: &Pack, projections: &mut [Projection]) {
        let mut vectors = vec![[0.0; WIDTH]; forms.len()];
        for (vector, form) in vectors.iter_mut().zip(forms) {
            let (word, features) = form.features(pack);
            add_row(vector, self.word_rows, self.vocabulary.row(word));
            features.iter().for_each(|&row| add_row(vector, self.feature_rows, row as usize));
        }
        let (mut wide, mut narrow) = (vec![[0.0; ENCODER_WIDTH]; forms.len()], vectors.clone());
        self.widen.0.apply(vectors.as_flattened(), wide.as_flattened_mut());
        for row in &mut wide {
            row.iter_mut()
                .zip(&self.widen.1)
                .for_each(|(value, bias)| *value = (*value + bias).max(0.0));
        }
        self.narrow.0.apply(wide.as_flattened(), narrow.as_flattened_mut());
        for (vector, change) in vectors.iter_mut().zip(&narrow) {
            add(vector, change);
            add(vector, &self.narrow.1);
            let mean = vector.iter().sum::<f32>() / WIDTH as f32;
            let variance =
                vector.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / WIDTH as f32;
            let scale = (variance + NORM_EPSILON).sqrt().recip();
            for (value, (weight, bias)) in
                vector.iter_mut().zip(self.norm.0.iter().zip(&self.norm.1))
            {
                *value = (*value - mean) * scale * weight + bias;
            }
        }
        self.project.apply(vectors.as_flattened(), projections.as_flattened_mut());
    }

    /// The tags' scores for each word of each text. `texts` come longest first, and are stepped
    /// through together, so that each step is one matrix product. `on_states` gets each direction,
    /// step and states.
    pub fn score(
        &self,
        texts: &[&[Input]],
        projections: &[Projection],
        mut on_states: impl FnMut(usize, usize, &[[f32; WIDTH]]),
    ) -> Vec<Vec<Scores>> {
        let parts = |input: Input| {
            [&projections[input.form as usize], &self.places[usize::from(input.place)]]
        };
        let own_scores = |&input: &Input| {
            let [word, place] = parts(input);
            std::array::from_fn(|tag| word[2 * GATES + tag] + place[2 * GATES + tag])
        };
        let mut scores: Vec<Vec<Scores>> =
            texts.iter().map(|text| text.iter().map(own_scores).collect()).collect();
        let mut from_states = vec![[0.0; TAGS]; texts.len()];
        for (side, direction) in self.directions.iter().enumerate() {
            let mut recurrent = vec![[0.0; GATES]; texts.len()];
            let (mut cells, mut states) =
                (vec![[0.0; WIDTH]; texts.len()], vec![[0.0; WIDTH]; texts.len()]);
            for step in 0..texts.first().map_or(0, |longest| longest.len()) {
                let going = texts.partition_point(|text| text.len() > step);
                let position = |length: usize| if side == 0 { step } else { length - 1 - step };
                if step > 0 {
                    direction
                        .recurrent
                        .apply(states[..going].as_flattened(), recurrent.as_flattened_mut());
                }
                let rows =
                    texts[..going].iter().zip(&recurrent).zip(cells.iter_mut().zip(&mut states));
                LstmSteps(rows.map(|((text, recurrent), (cell, state))| {
                    let [word, place] =
                        parts(text[position(text.len())]).map(|part| &part.as_chunks().0[side]);
                    LstmStep { gates: [recurrent, word, place], cell, state }
                }))
                .dispatch();
                on_states(side, step, &states[..going]);
                direction
                    .output
                    .apply(states[..going].as_flattened(), from_states.as_flattened_mut());
                for (scores, from_state) in scores[..going].iter_mut().zip(&from_states) {
                    let at = position(scores.len());
                    add(&mut scores[at], from_state);
                }
            }
        }
        scores
    }
}

fn add_row(sum: &mut [f32; WIDTH], table: &[[u8; 2]], row: usize) {
    let mut values = [0.0; WIDTH];
    table.as_chunks::<WIDTH>().0[row].map(f16::from_le_bytes).convert_to_f32_slice(&mut values);
    add(sum, &values);
}
