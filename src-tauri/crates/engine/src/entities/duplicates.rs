//! The entities that may be one, where the evidence was too weak to merge them.

use foldhash::HashSet;

use super::{groups::EntityId, resolved::Entities};

/// A less likely duplicate is listed when the user merges, and is not offered unasked.
const LEAST_LIKELIHOOD_TO_SUGGEST: f32 = 0.35;

/// Two entities that may be one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duplicate {
    pub entity: EntityId,
    pub other: EntityId,
    /// From 0 to 1.
    pub likelihood: f32,
    /// Whether `other` has the better name, which a merge should keep.
    pub joins_other: bool,
}

impl Duplicate {
    fn is_worth_suggesting(&self) -> bool {
        self.joins_other && self.likelihood >= LEAST_LIKELIHOOD_TO_SUGGEST
    }
}

impl Entities {
    /// What an entity may be the same as, likeliest first. Hidden entities are left out, and so
    /// are those that the user split from it.
    pub fn likely_merges(&self, entity: EntityId) -> Vec<Duplicate> {
        let assignment = &self.assignment;
        let mut merges = Vec::new();
        for member in assignment.used_members(entity) {
            let doubts = self.groups().doubts.get(&assignment.vocabulary().form(member));
            for doubt in doubts.into_iter().flatten() {
                let other = assignment.entity_of(doubt.spelling);
                if other != entity && !self.is_hidden(other) && !self.were_split(entity, other) {
                    merges.push(Duplicate {
                        entity,
                        other,
                        likelihood: doubt.likelihood,
                        joins_other: doubt.is_better_name,
                    });
                }
            }
        }
        self.sort_by_likelihood(&mut merges);
        let mut seen = HashSet::default();
        merges.retain(|merge| seen.insert(merge.other));
        merges
    }

    /// The likeliest entity for this one to join, if it is likely enough.
    pub fn suggestion(&self, entity: EntityId) -> Option<EntityId> {
        let mut merges = self.likely_merges(entity).into_iter();
        merges.find(Duplicate::is_worth_suggesting).map(|merge| merge.other)
    }

    /// The pairs that are worth a review, likeliest first. `other` has the better name.
    pub fn duplicates(&self) -> Vec<Duplicate> {
        let doubted = self.groups().doubts.values().flatten().map(|doubt| doubt.spelling);
        let mut duplicates = Vec::new();
        for entity in self.assignment.entities_of(&doubted.collect::<Vec<_>>()) {
            if !self.is_hidden(entity) {
                duplicates.extend(self.likely_merges(entity));
            }
        }
        duplicates.retain(Duplicate::is_worth_suggesting);
        self.sort_by_likelihood(&mut duplicates);
        duplicates
    }

    fn sort_by_likelihood(&self, duplicates: &mut [Duplicate]) {
        duplicates.sort_by(|a, b| {
            let by_keys = [a.entity, a.other]
                .map(|id| self.key(id))
                .cmp(&[b.entity, b.other].map(|id| self.key(id)));
            b.likelihood.total_cmp(&a.likelihood).then(by_keys)
        });
    }

    fn were_split(&self, a: EntityId, b: EntityId) -> bool {
        self.assignment.separated.iter().any(|&(one, other)| {
            let pair = (self.assignment.entity_of(one), self.assignment.entity_of(other));
            pair == (a, b) || pair == (b, a)
        })
    }
}
