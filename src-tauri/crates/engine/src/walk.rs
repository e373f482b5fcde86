//! The random walk with teleportation (equations 14 and 16).

use nalgebra::DVector;
use nalgebra_sparse::{
    CsrMatrix,
    ops::{Op, serial::spmm_csr_dense},
};

use crate::{Cancelled, Monitor};

pub const DEFAULT_GAMMA: f64 = 0.85;
/// The paper's limit.
const MOST_ITERATIONS: usize = 500;
const TOLERANCE: f64 = 1e-11;

/// Where a walker spends its time if it follows an edge with probability `gamma`, and otherwise
/// (or from a node without edges) jumps by `teleport`. `weights` is symmetric and `gamma` below 1.
///
/// With D the nodes' summed weights, the answer is proportional to D·x where (D − γW)·x is
/// `teleport`. That matrix is symmetric and positive definite, so conjugate gradients reach the
/// power method's fixed point in about a quarter of its steps.
pub fn stationary(
    weights: &CsrMatrix<f64>,
    teleport: &[f64],
    gamma: f64,
    monitor: &dyn Monitor,
) -> Result<Vec<f64>, Cancelled> {
    let degrees = weights.row_iter().map(|row| match row.values() {
        [] => 1.0,
        edges => edges.iter().sum(),
    });
    let degrees = DVector::from_iterator(teleport.len(), degrees);
    let mut solution = DVector::zeros(teleport.len());
    let mut residual = DVector::from_column_slice(teleport);
    let mut direction = residual.component_div(&degrees);
    let mut error = residual.dot(&direction);
    let goal = error * TOLERANCE * TOLERANCE;
    for _ in 0..MOST_ITERATIONS {
        if error <= goal {
            break;
        }
        monitor.check()?;
        let mut image = direction.component_mul(&degrees);
        spmm_csr_dense(1.0, &mut image, -gamma, Op::NoOp(weights), Op::NoOp(&direction));
        let step = error / direction.dot(&image);
        solution.axpy(step, &direction, 1.0);
        residual.axpy(-step, &image, 1.0);
        let scaled = residual.component_div(&degrees);
        let previous = std::mem::replace(&mut error, residual.dot(&scaled));
        direction.axpy(1.0, &scaled, error / previous);
    }
    let visits = solution.component_mul(&degrees);
    let total = visits.sum();
    Ok(visits.iter().map(|visits| visits / total).collect())
}

/// `score` to about seven digits, so that rounding errors do not decide between equal nodes.
pub fn comparable(score: f64) -> f32 {
    score as f32
}
