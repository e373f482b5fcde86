//! How often a name was given each type.

use twiner_text::EntityType;

const UNTYPED: usize = EntityType::ALL.len();

/// The number of mentions with each type, and with none.
#[derive(Clone, Copy, Debug, Default)]
pub struct TypeVotes([u32; UNTYPED + 1]);

impl TypeVotes {
    /// Counts one mention.
    pub fn add(&mut self, entity_type: Option<EntityType>) {
        self.0[slot(entity_type)] += 1;
    }

    /// Takes back one mention.
    pub fn remove(&mut self, entity_type: Option<EntityType>) {
        self.0[slot(entity_type)] -= 1;
    }

    /// Counts all the mentions of `other`.
    pub fn merge(&mut self, other: Self) {
        for (own, added) in self.0.iter_mut().zip(other.0) {
            *own += added;
        }
    }

    /// The number of mentions.
    pub fn total(self) -> u32 {
        self.0.iter().sum()
    }

    /// The commonest type. In a tie, the first of [`EntityType::ALL`].
    pub fn winner(self) -> Option<EntityType> {
        let types = EntityType::ALL.into_iter().rev().filter(|&voted| self.0[voted as usize] > 0);
        types.max_by_key(|&voted| self.0[voted as usize])
    }

    /// The number of mentions that have a type.
    pub fn typed(self) -> u32 {
        self.total() - self.0[UNTYPED]
    }

    /// The number of mentions of one type.
    pub fn of(self, entity_type: EntityType) -> u32 {
        self.0[entity_type as usize]
    }
}

fn slot(entity_type: Option<EntityType>) -> usize {
    entity_type.map_or(UNTYPED, |entity_type| entity_type as usize)
}
