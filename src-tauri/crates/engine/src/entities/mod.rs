//! Which spellings are one entity: the automatic merges, then the user's corrections.

mod aliases;
mod corrections;
mod names;
mod people;

use std::sync::{Arc, OnceLock};

pub use aliases::Aliases;
pub use corrections::Correction;
use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use twiner_text::EntityType;

use crate::ranking::{MentionIndex, Uses};

/// Accounts and cashtags are ranked apart from names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Names,
    Accounts,
    Cashtags,
}

impl Kind {
    pub fn of(spelling: &str) -> Self {
        match spelling.chars().next() {
            Some('@' | '＠') => Self::Accounts,
            Some('$') if !spelling.contains(' ') => Self::Cashtags,
            _ => Self::Names,
        }
    }
}

/// An index into [`Entities`]. It holds only until the posts or the corrections change.
pub type EntityId = u32;

/// How often each type was given, with "none" last.
#[derive(Clone, Copy, Debug, Default)]
pub struct TypeVotes([u32; 5]);

impl TypeVotes {
    pub fn add(&mut self, entity_type: Option<EntityType>) {
        self.0[entity_type.map_or(4, |entity_type| entity_type as usize)] += 1;
    }

    fn merge(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += other);
    }

    pub fn total(self) -> u32 {
        self.0.iter().sum()
    }

    fn winner(self) -> Option<EntityType> {
        let types = EntityType::ALL.into_iter().rev().filter(|&voted| self.0[voted as usize] > 0);
        types.max_by_key(|&voted| self.0[voted as usize])
    }

    /// Whether a fair share of the uses have this type. Untyped uses agree with any.
    fn allows(self, entity_type: Option<EntityType>) -> bool {
        entity_type.is_none_or(|wanted| 3 * (self.0[wanted as usize] + self.0[4]) >= self.total())
    }
}

#[derive(Clone, Copy, Debug)]
struct Entity {
    /// The spelling that names it.
    head: u32,
    kind: Kind,
    votes: TypeVotes,
    first_post: u32,
    is_hidden: bool,
}

/// The entities of a collection, after its corrections.
pub struct Entities {
    aliases: Arc<Aliases>,
    entities: Vec<Entity>,
    /// For each spelling, its entity; and for an account or a cashtag, the name it also counts toward.
    of_spelling: Vec<(EntityId, Option<EntityId>)>,
    given_names: HashMap<EntityId, String>,
    given_types: HashMap<EntityId, EntityType>,
    /// Pairs that the user took apart, which are not suggested again.
    separated: Vec<(u32, u32)>,
    /// For each kind, worked out when it is first shown.
    uses: [OnceLock<Uses>; 3],
    /// Each entity with each of its spellings, sorted.
    members: OnceLock<Vec<(EntityId, u32)>>,
}

impl Entities {
    pub fn index(&self) -> &MentionIndex {
        &self.aliases.index
    }

    /// One more than the highest id.
    pub fn id_limit(&self) -> usize {
        self.entities.len()
    }

    /// The entity that holds this spelling or one like it, or that the user gave this name.
    pub fn find(&self, spelling: &str) -> Option<EntityId> {
        let given =
            self.given_names.iter().filter(|(_, name)| *name == spelling).map(|(&id, _)| id).min();
        let of = |spelling: u32| self.of_spelling[spelling as usize].0;
        self.index()
            .find_spelling(spelling)
            .map(of)
            .or(given)
            .or_else(|| self.aliases.find_spelling(spelling).map(of))
    }

    /// What a mention of this spelling counts toward among the entities of `kind`.
    pub fn counted_as(&self, spelling: u32, is_addressee: bool, kind: Kind) -> Option<EntityId> {
        let (own, linked) = self.of_spelling[spelling as usize];
        let id = match self.entities[own as usize].kind {
            own_kind if own_kind == kind => own,
            _ if kind == Kind::Names && !is_addressee => linked?,
            _ => return None,
        };
        (!self.entities[id as usize].is_hidden).then_some(id)
    }

    /// The spelling by which corrections and the watchlist refer to the entity.
    pub fn reference(&self, id: EntityId) -> &str {
        &self.index().spellings[self.entities[id as usize].head as usize].typed
    }

    pub fn name(&self, id: EntityId) -> &str {
        self.given_names
            .get(&id)
            .map_or_else(|| self.reference(id).trim_start_matches("the "), String::as_str)
    }

    pub fn is_hidden(&self, id: EntityId) -> bool {
        self.entities[id as usize].is_hidden
    }

    pub fn kind(&self, id: EntityId) -> Kind {
        self.entities[id as usize].kind
    }

    pub fn entity_type(&self, id: EntityId) -> Option<EntityType> {
        self.given_types.get(&id).copied().or_else(|| self.entities[id as usize].votes.winner())
    }

    /// The first post in the collection that names it.
    pub fn first_post(&self, id: EntityId) -> u32 {
        self.entities[id as usize].first_post
    }

    /// Works out the rankings of accounts and cashtags on another thread, before they are asked for.
    pub fn prepare_other_kinds(self: &Arc<Self>) {
        if self.uses[Kind::Cashtags as usize].get().is_none() {
            let entities = self.clone();
            std::thread::spawn(move || {
                [Kind::Cashtags, Kind::Accounts].map(|kind| _ = entities.uses(kind))
            });
        }
    }

    pub(crate) fn uses(&self, kind: Kind) -> &Uses {
        self.uses[kind as usize].get_or_init(|| Uses::of_kind(self, kind))
    }

    /// An entity's spellings with their uses on all days, commonest first.
    pub fn spellings(&self, id: EntityId) -> Vec<(&str, u32)> {
        let members = self.members.get_or_init(|| {
            let pairs = (0..).zip(&self.of_spelling).flat_map(|(spelling, &(own, linked))| {
                [own].into_iter().chain(linked).map(move |id| (id, spelling))
            });
            let mut pairs: Vec<_> = pairs.collect();
            pairs.sort_unstable();
            pairs
        });
        let own = members[members.partition_point(|&(other, _)| other < id)..]
            .iter()
            .take_while(|&&(other, _)| other == id);
        let spellings = own.map(|&(_, spelling)| &self.index().spellings[spelling as usize]);
        let mut found: Vec<_> =
            spellings.map(|spelling| (&*spelling.typed, spelling.votes.total())).collect();
        found.sort_unstable_by_key(|&(typed, uses)| (std::cmp::Reverse(uses), typed));
        found
    }

    /// For each entity, whether its name or a spelling holds `folded`.
    pub fn matching(&self, folded: &str) -> Vec<bool> {
        let holds = |buffer: &mut String, typed: &str| {
            buffer.clear();
            twiner_text::fold_into(typed, buffer);
            buffer.contains(folded)
        };
        let spellings = self.index().spellings.par_iter().zip(&self.of_spelling);
        let found = spellings.map_init(String::new, |buffer, (spelling, &(id, _))| {
            holds(buffer, &spelling.typed).then_some(id)
        });
        let renamed = self
            .given_names
            .iter()
            .filter(|(_, name)| holds(&mut String::new(), name))
            .map(|(&id, _)| id);
        let mut matching = vec![false; self.id_limit()];
        found
            .flatten_iter()
            .collect::<Vec<_>>()
            .into_iter()
            .chain(renamed)
            .for_each(|id| matching[id as usize] = true);
        matching
    }

    /// An entity that this one may be the same as, where the evidence was too weak to merge them.
    pub fn suggestion(&self, id: EntityId) -> Option<EntityId> {
        let of = |spelling: u32| self.of_spelling[spelling as usize].0;
        let other = of(self.aliases.doubtful_match(self.entities[id as usize].head)?);
        let was_separated = self
            .separated
            .iter()
            .any(|&(a, b)| [(id, other), (other, id)].contains(&(of(a), of(b))));
        (other != id && !was_separated && !self.entities[other as usize].is_hidden).then_some(other)
    }
}
