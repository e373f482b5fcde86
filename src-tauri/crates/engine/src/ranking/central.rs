//! The random walk over entities: which are central to a period, and which are close to one.

use std::cmp::Reverse;

use nalgebra_sparse::CsrMatrix;

use super::{Counter, Period, Tally};
use crate::{
    Unwatched,
    entities::EntityId,
    graph::GraphBuilder,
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
        let (mut graph, mut nodes, mut current) = (GraphBuilder::default(), Vec::new(), 0);
        self.each_use(period, ids, |place, post| {
            if std::mem::replace(&mut current, post) != post {
                graph.add_post(&nodes);
                nodes.clear();
            }
            nodes.push(place as u32);
        });
        graph.add_post(&nodes);
        graph.finish(ids.len())
    }

    /// Entities by the walk's time at them. The walker jumps to an entity by its share of the
    /// posts, or a pair of names seen once together would hold as much of it as the day's subject.
    pub fn central(&self, period: Period, tally: &Tally) -> Vec<(EntityId, f64)> {
        let ids = self.most_named(tally, MOST_NODES, |_| true);
        let teleport: Vec<_> =
            ids.iter().map(|&id| f64::from(tally.by_entity[id as usize])).collect();
        self.walk(period, &ids, &teleport, DEFAULT_GAMMA)
    }

    /// The `top` entities closest to `id`, with the posts that each shares with it, most first.
    pub fn related(&self, period: Period, id: EntityId, top: usize) -> Vec<(EntityId, u32)> {
        let mut shared = Tally { posts: 0, by_entity: vec![0; self.entities.id_limit()] };
        self.companies(period, id)
            .flat_map(|(_, named)| named)
            .for_each(|&other| shared.by_entity[other as usize] += 1);
        let mut ids = self.most_named(&shared, MOST_NEIGHBOURS, |other| other != id);
        ids.push(id);
        let teleport: Vec<_> = ids.iter().map(|&other| f64::from(other == id)).collect();
        let closest = self
            .walk(period, &ids, &teleport, NEIGHBOUR_GAMMA)
            .into_iter()
            .filter(|&(other, _)| other != id);
        let mut related: Vec<_> =
            closest.take(top).map(|(other, _)| (other, shared.by_entity[other as usize])).collect();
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
