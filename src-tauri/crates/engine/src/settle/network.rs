//! A network of one hidden layer, read from the file that `training/judge.py` writes.

use safetensors::SafeTensors;

use super::input::Input;

pub struct Network {
    /// A row for each input.
    hidden_weights: Vec<f32>,
    hidden_bias: Vec<f32>,
    output_weights: Vec<f32>,
    output_bias: f32,
}

/// The hidden layer's sums over the first few inputs. Cases that share those share the work.
#[derive(Clone)]
pub struct Sums {
    values: Vec<f32>,
    inputs: usize,
}

impl Network {
    /// The layers whose names start with `name`.
    pub fn read(file: &SafeTensors, name: &str) -> Self {
        Self {
            hidden_weights: floats(file, name, "hidden.weight"),
            hidden_bias: floats(file, name, "hidden.bias"),
            output_weights: floats(file, name, "output.weight"),
            output_bias: floats(file, name, "output.bias")[0],
        }
    }

    /// The sums over its first inputs.
    pub fn start(&self, inputs: &[Input]) -> Sums {
        self.add(Sums { values: self.hidden_bias.clone(), inputs: 0 }, inputs)
    }

    /// The sums with the next inputs added.
    pub fn add(&self, mut sums: Sums, inputs: &[Input]) -> Sums {
        for input in inputs {
            if input.value != 0.0 {
                for (sum, weight) in sums.values.iter_mut().zip(self.row(sums.inputs)) {
                    *sum += input.value * weight;
                }
            }
            sums.inputs += 1;
        }
        sums
    }

    /// The output as log-odds, when `sums` has all the inputs.
    pub fn output(&self, sums: &Sums) -> f32 {
        self.output_of(sums.values.iter().copied())
    }

    /// The same, when the inputs that are left are 0 but for the one at `place` among them.
    pub fn output_with(&self, sums: &Sums, place: usize) -> f32 {
        let row = self.row(sums.inputs + place);
        self.output_of(sums.values.iter().zip(row).map(|(sum, weight)| sum + weight))
    }

    fn output_of(&self, hidden: impl Iterator<Item = f32>) -> f32 {
        let terms = hidden.zip(&self.output_weights).map(|(sum, weight)| sum.max(0.0) * weight);
        self.output_bias + terms.sum::<f32>()
    }

    fn row(&self, input: usize) -> &[f32] {
        let width = self.hidden_bias.len();
        &self.hidden_weights[input * width..][..width]
    }
}

fn floats(file: &SafeTensors, network: &str, layer: &str) -> Vec<f32> {
    let tensor = file.tensor(&format!("{network}.{layer}")).expect("the judge has every layer");
    tensor.data().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}
