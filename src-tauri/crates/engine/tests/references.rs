//! The fast algorithms against plain versions of them.

use proptest::{prelude::*, test_runner::RngSeed};
use twiner_engine::{Unwatched, graph::GraphBuilder, twiner::best_split, walk::stationary};

fn best_total_by_brute_force(words: usize, value: impl Fn(usize, usize) -> Option<f64>) -> f64 {
    let total = |cuts: usize| {
        let ends: Vec<_> =
            (1..=words).filter(|end| *end == words || cuts >> (end - 1) & 1 == 1).collect();
        [0].iter()
            .chain(&ends)
            .zip(&ends)
            .map(|(&start, &end)| value(start, end))
            .sum::<Option<f64>>()
    };
    (0..1 << (words - 1)).filter_map(total).fold(f64::NEG_INFINITY, f64::max)
}

fn power_method(weights: &[Vec<f64>], teleport: &[f64], gamma: f64) -> Vec<f64> {
    let mut pi = teleport.to_vec();
    for _ in 0..1000 {
        let mut next = vec![0.0; pi.len()];
        for (row, mass) in weights.iter().zip(&pi) {
            let degree: f64 = row.iter().sum();
            for (to, next) in next.iter_mut().enumerate() {
                let step = if degree > 0.0 { row[to] / degree } else { teleport[to] };
                *next += mass * (gamma * step + (1.0 - gamma) * teleport[to]);
            }
        }
        pi = next;
    }
    pi
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_segmenter_finds_the_best_of_all_splits(
        words in 1..11usize,
        longest in 1..7usize,
        values in prop::collection::vec((0.0..1.0, prop::bool::weighted(0.8)), 121),
    ) {
        let value = |start: usize, end: usize| {
            let (value, is_allowed) = values[start * 11 + end];
            (end - start == 1 || is_allowed).then_some(value * (end - start) as f64)
        };
        let split = best_split(words, longest, |range| value(range.start, range.end));
        prop_assert!(split.iter().cloned().flatten().eq(0..words));
        let total: f64 = split.iter().map(|range| value(range.start, range.end).unwrap()).sum();
        let best = best_total_by_brute_force(words, |start, end| value(start, end).filter(|_| end - start <= longest));
        prop_assert!((total - best).abs() < 1e-12);
    }

    #[test]
    fn the_walk_agrees_with_the_power_method(
        posts in prop::collection::vec(prop::collection::vec(0..12u32, 0..5), 0..12),
        jumps in prop::collection::vec(1.0..2.8, 12),
        gamma in 0.0..0.96,
    ) {
        let mut builder = GraphBuilder::default();
        posts.iter().for_each(|post| builder.add_post(post));
        let jaccard = |a: u32, b: u32| {
            let both = posts.iter().filter(|post| a != b && post.contains(&a) && post.contains(&b));
            let either = posts.iter().filter(|post| post.contains(&a) || post.contains(&b));
            both.count() as f64 / either.count().max(1) as f64
        };
        let weights: Vec<Vec<_>> = (0..12).map(|a| (0..12).map(|b| jaccard(a, b)).collect()).collect();
        let teleport: Vec<_> = jumps.iter().map(|jump| jump / jumps.iter().sum::<f64>()).collect();
        let found = stationary(&builder.finish(12), &teleport, gamma, &Unwatched).unwrap();
        for (found, expected) in found.iter().zip(power_method(&weights, &teleport, gamma)) {
            prop_assert!((found - expected).abs() < 1e-10);
        }
    }
}

#[test]
fn edges_grow_in_step_with_a_long_post() {
    let mut builder = GraphBuilder::default();
    builder.add_post(&(0..10_000).collect::<Vec<_>>());
    assert!(builder.finish(10_000).nnz() < 64 * 10_000);
}
