//! The network's arithmetic. Both libraries pick their vector instructions at run time.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::{
    Isa, SimdOp,
    ops::{BitOps, FloatOps, NumOps},
};
use rten_tensor::Matrix;

/// The width of a word's vector, and of each direction's state.
pub const WIDTH: usize = 64;
/// An LSTM's input, forget, candidate and output gates, in PyTorch's order.
pub const GATES: usize = 4 * WIDTH;

thread_local! {
    static GEMM: GemmExecutor = GemmExecutor::new();
}

/// A matrix, packed once for many products.
pub struct Linear {
    weights: PackedBMatrix<f32>,
    inputs: usize,
    outputs: usize,
}

impl Linear {
    /// `weights` has a row of `inputs` values for each output, as PyTorch stores them.
    pub fn new(weights: &[f32], inputs: usize) -> Self {
        let outputs = weights.len() / inputs;
        let matrix = Matrix::from_data([outputs, inputs], weights);
        Self { weights: GEMM.with(|gemm| gemm.prepack_b(matrix.transposed())), inputs, outputs }
    }

    /// Writes the product of each row of `input` over its row of `output`.
    pub fn apply(&self, input: &[f32], output: &mut [f32]) {
        let rows = input.len() / self.inputs;
        let input = GemmInputA::Unpacked(Matrix::from_data([rows, self.inputs], input));
        let output = &mut output[..rows * self.outputs];
        GEMM.with(|gemm| {
            gemm.gemm(output, input, GemmInputB::Packed(&self.weights), GemmOptions::default())
        })
        .expect("the sizes fit");
    }
}

/// One step of an LSTM for one text.
pub struct LstmStep<'a> {
    /// The three parts of the gates' input: from the state, the word and its place in a title.
    pub gates: [&'a [f32; GATES]; 3],
    pub cell: &'a mut [f32; WIDTH],
    pub state: &'a mut [f32; WIDTH],
}

/// Runs many steps in one dispatch.
pub struct LstmSteps<Steps>(pub Steps);

impl<'a, Steps: Iterator<Item = LstmStep<'a>>> SimdOp for LstmSteps<Steps> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let ops = isa.f32();
        let one = ops.one();
        for LstmStep { gates, cell, state } in self.0 {
            for unit in (0..WIDTH).step_by(ops.len()) {
                let input = gate(isa, gates, unit);
                let forget = gate(isa, gates, WIDTH + unit);
                let candidate = gate(isa, gates, 2 * WIDTH + unit);
                let output = gate(isa, gates, 3 * WIDTH + unit);
                // With e = exp(-x): sigmoid(x) = 1 / (1 + e), and tanh(x / 2) = (1 - e) / (1 + e).
                let added = ops.div(
                    ops.sub(one, candidate),
                    ops.mul(ops.add(one, input), ops.add(one, candidate)),
                );
                let memory = ops.add(ops.div(ops.load(&cell[unit..]), ops.add(one, forget)), added);
                ops.store(memory, &mut cell[unit..]);
                let memory = exp2(isa, ops.mul(memory, ops.splat(TANH_SCALE)));
                let shown = ops
                    .div(ops.sub(one, memory), ops.mul(ops.add(one, output), ops.add(one, memory)));
                ops.store(shown, &mut state[unit..]);
            }
        }
    }
}

/// A function and not a closure, which would be compiled without the chosen instructions.
#[inline(always)]
fn gate<I: Isa>(isa: I, [recurrent, word, place]: [&[f32; GATES]; 3], at: usize) -> I::F32 {
    let ops = isa.f32();
    exp2(
        isa,
        ops.add(ops.add(ops.load(&recurrent[at..]), ops.load(&word[at..])), ops.load(&place[at..])),
    )
}

const SIGMOID_SCALE: f32 = -std::f32::consts::LOG2_E;
const TANH_SCALE: f32 = 2.0 * SIGMOID_SCALE;

/// Multiplies the rows of an LSTM's weights or biases by what [`LstmSteps`] expects of each gate.
pub fn scaled_for_gates(mut values: Vec<f32>) -> Vec<f32> {
    let per_gate = values.len() / 4;
    for (gate, scale) in
        values.chunks_mut(per_gate).zip([SIGMOID_SCALE, SIGMOID_SCALE, TANH_SCALE, SIGMOID_SCALE])
    {
        gate.iter_mut().for_each(|value| *value *= scale);
    }
    values
}

/// 2^x to about five digits, which takes half the time of a full-precision exponential.
#[inline(always)]
fn exp2<I: Isa>(isa: I, x: I::F32) -> I::F32 {
    use rten_simd::{Simd, ops::IntOps};
    let ops = isa.f32();
    let ints = isa.i32();
    let x = ops.clamp(x, ops.splat(-40.0), ops.splat(40.0));
    let whole = ops.round_ties_even(x);
    let part = ops.sub(x, whole);
    let mut power = ops.splat(0.009_666_4);
    for coefficient in [0.055_838_3, 0.240_221_5, 0.693_136_7, 1.0] {
        power = ops.mul_add(power, part, ops.splat(coefficient));
    }
    ints.add(power.reinterpret_cast(), ints.shift_left::<23>(ops.to_int_trunc(whole)))
        .reinterpret_cast()
}

pub fn add(sum: &mut [f32], values: &[f32]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}
