//! Scores a batch's segments (equations 15 to 17, and the schemes of section 5.3.2).

use twiner_text::{GraphStats, SegmentScore, fold};

use super::{Batch, Scheme, Settings};
use crate::{
    Cancelled, Monitor,
    walk::{comparable, stationary},
};

pub struct Scores {
    pub graph: GraphStats,
    teleport: Vec<f64>,
    stationary: Option<Vec<f64>>,
    scores: Vec<f64>,
}

impl Scores {
    pub fn of(
        batch: &Batch,
        settings: &Settings,
        monitor: &dyn Monitor,
    ) -> Result<Self, Cancelled> {
        let weights = batch.nodes.iter().map(|node| node.first_use.q.exp());
        let total: f64 = weights.clone().sum();
        let teleport: Vec<f64> = weights.map(|weight| weight / total).collect();
        let graph = batch.graph();
        let nodes = teleport.len();
        let walk = |teleport: &[f64]| stationary(&graph, teleport, settings.gamma, monitor);
        let stationary = match settings.scheme {
            Scheme::Mfs | Scheme::Wiki => None,
            Scheme::Rw => Some(walk(&vec![1.0 / nodes as f64; nodes])?),
            Scheme::Rww | Scheme::RwwWiki => Some(walk(&teleport)?),
        };
        let scores = match (&stationary, settings.scheme) {
            (None, Scheme::Mfs) => batch.nodes.iter().map(|node| node.posts.into()).collect(),
            (None, _) => teleport.clone(),
            (Some(pi), Scheme::RwwWiki) => teleport.iter().zip(pi).map(|(e, pi)| e * pi).collect(),
            (Some(pi), _) => pi.clone(),
        };
        let graph = GraphStats {
            segments: batch.segment_uses() as u32,
            nodes: nodes as u32,
            edges: (graph.nnz() / 2) as u32,
        };
        Ok(Self { graph, teleport, stationary, scores })
    }

    /// Puts the best of `nodes` first. Ties break by name.
    pub fn sort(&self, nodes: &mut [usize], batch: &Batch) {
        // Positive floats order as their bits do.
        nodes.sort_by_cached_key(|&node| {
            let score = comparable(self.scores[node]).to_bits();
            (std::cmp::Reverse(score), fold(batch.nodes[node].spelling))
        });
    }

    pub fn of_node(&self, node: usize, batch: &Batch) -> SegmentScore {
        SegmentScore {
            spelling: batch.nodes[node].spelling.to_owned(),
            teleport: self.teleport[node],
            stationary: self.stationary.as_ref().map(|stationary| stationary[node]),
            score: self.scores[node],
        }
    }
}
