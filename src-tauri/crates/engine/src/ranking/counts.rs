//! How many posts name each entity.

use std::cmp::Reverse;

use index_vec::{IndexVec, index_vec};

use crate::entities::{Entities, EntityId};

/// The posts of each entity in some period.
pub struct EntityCounts {
    by_entity: IndexVec<EntityId, u32>,
    /// Those with any post, so that a small period need not look through every entity.
    named: Vec<EntityId>,
}

impl EntityCounts {
    pub(super) fn new(entities: &Entities) -> Self {
        Self { by_entity: index_vec![0; entities.id_limit()], named: Vec::new() }
    }

    pub(super) fn add(&mut self, entity: EntityId) {
        let posts = &mut self.by_entity[entity];
        if *posts == 0 {
            self.named.push(entity);
        }
        *posts += 1;
    }

    /// The posts that name an entity.
    pub fn of(&self, entity: EntityId) -> u32 {
        self.by_entity[entity]
    }

    /// The entities that any post names, in no particular order.
    pub fn named(&self) -> &[EntityId] {
        &self.named
    }

    /// The `top` entities among those that `keeps`, by posts. Ties break by name.
    pub fn most_named(
        &self,
        entities: &Entities,
        top: usize,
        keeps: impl Fn(EntityId) -> bool,
    ) -> Vec<EntityId> {
        let kept = self.named.iter().copied().filter(|&id| keeps(id));
        let mut ranked: Vec<_> = kept.map(|id| (Reverse(self.of(id)), id)).collect();
        if top < ranked.len() {
            let (_, &mut (fewest, _), _) = ranked.select_nth_unstable(top);
            ranked.retain(|&(posts, _)| posts <= fewest);
        }
        ranked.sort_by_cached_key(|&(posts, id)| (posts, entities.name(id), entities.key(id)));
        ranked.into_iter().take(top).map(|(_, id)| id).collect()
    }
}
