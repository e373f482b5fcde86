//! The random walk over entities: which are central to a period, and which are close to one.

use std::cmp::Reverse;

use nalgebra_sparse::CsrMatrix;

use super::{counter::Counter, counts::EntityCounts};
use crate::{
    Unwatched,
    entities::EntityId,
    graph::GraphBuilder,
    periods::Period,
    walk::{DEFAULT_GAMMA, comparable, stationary},
};

/// The rarer entities of a period add time to the walk, and nothing to its top.
const MOST_NODES: usize = 1_000;
const MOST_NEIGHBOURS: usize = 100;
/// A short walk stays near the entity that it starts from.
const NEIGHBOUR_GAMMA: f64 = 0.5;

impl Counter {
    /// The Jaccard weights between `ids`, in their order.
    pub fn graph(&self, period: Period, ids: &[EntityId]) -> CsrMatrix<f64> {
        let mut graph = GraphBuilder::default();
        let mut nodes = Vec::new();
        let mut current_row = None;
        self.each_use(period, ids, |place, post| {
            let row = Some(post.facts().row);
            if row != current_row {
                graph.add_post(&nodes);
                nodes.clear();
                current_row = row;
            }
            nodes.push(place as u32);
        });
        graph.add_post(&nodes);
        graph.finish(ids.len())
    }

    /// Entities by the walk's time at them. The walker jumps to an entity by its share of the
    /// posts, or a pair of names seen once together would hold as much of it as the day's subject.
    pub fn central(&self, period: Period, counts: &EntityCounts) -> Vec<(EntityId, f64)> {
        let ids = counts.most_named(&self.entities, MOST_NODES, |_| true);
        let teleport: Vec<_> = ids.iter().map(|&id| f64::from(counts.of(id))).collect();
        self.walk(period, &ids, &teleport, DEFAULT_GAMMA)
    }

    /// The `top` entities closest to `id`, with the posts that each shares with it, most first.
    pub fn related(&self, period: Period, id: EntityId, top: usize) -> Vec<(EntityId, u32)> {
        let mut shared = EntityCounts::new(&self.entities);
        for used in self.posts_with(period, id).flat_map(|(_, uses)| uses) {
            shared.add(used.entity);
        }
        let mut ids = shared.most_named(&self.entities, MOST_NEIGHBOURS, |other| other != id);
        ids.push(id);
        let teleport: Vec<_> = ids.iter().map(|&other| f64::from(other == id)).collect();
        let closest = self.walk(period, &ids, &teleport, NEIGHBOUR_GAMMA).into_iter();
        let others = closest.map(|(other, _)| other).filter(|&other| other != id);
        let mut related: Vec<_> = others.take(top).map(|other| (other, shared.of(other))).collect();
        related.sort_by_key(|&(_, posts)| Reverse(posts));
        related
    }

    fn walk(
        &self,
        period: Period,
        ids: &[EntityId],
        teleport: &[f64],
        gamma: f64,
    ) -> Vec<(EntityId, f64)> {
        let visits =
            stationary(&self.graph(period, ids), teleport, gamma, &Unwatched).unwrap_or_default();
        let mut ranked: Vec<_> = ids.iter().copied().zip(visits).collect();
        ranked.sort_by_key(|&(id, visits)| {
            (Reverse(comparable(visits.max(0.0)).to_bits()), self.entities.name(id))
        });
        ranked
    }
}
