//! The user's corrections. They name spellings, so they outlive new imports and other methods.

use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use twiner_text::EntityType;

use super::{Aliases, Entities, Entity, EntityId, Kind, TypeVotes};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Correction {
    Merge {
        entity: String,
        into: String,
    },
    /// Takes a spelling out of its entity, together with its variants in case and signs.
    Split {
        spelling: String,
    },
    Rename {
        entity: String,
        name: String,
    },
    SetType {
        entity: String,
        entity_type: EntityType,
    },
    /// "Not an entity".
    Hide {
        entity: String,
    },
    /// A name that the method missed. Its uses are added to the index before entities are formed.
    Add {
        name: String,
        entity_type: Option<EntityType>,
    },
}

impl Entities {
    /// Applies `corrections` in order. One whose spelling the collection lacks does nothing.
    pub fn new(aliases: Arc<Aliases>, corrections: &[Correction]) -> Self {
        let names = &aliases.names;
        let entities = names.list.iter().map(|name| Entity::headed_by(name.head, name.kind));
        let of_spelling =
            names.of_spelling.iter().map(|&name| (aliases.heads[name as usize], None));
        let mut this = Self {
            entities: entities.collect(),
            of_spelling: of_spelling.collect(),
            given_names: HashMap::default(),
            given_types: HashMap::default(),
            separated: Vec::new(),
            uses: Default::default(),
            members: Default::default(),
            aliases: aliases.clone(),
        };
        for &(account, name) in &aliases.accounts {
            this.of_spelling[account as usize].1 = Some(this.of_spelling[name as usize].0);
        }
        corrections.iter().for_each(|correction| _ = this.apply(correction));
        for (spelling, &(own, _)) in aliases.index.spellings.iter().zip(&this.of_spelling) {
            let entity = &mut this.entities[own as usize];
            entity.votes.merge(spelling.votes);
            entity.first_post = entity.first_post.min(spelling.first_post);
        }
        for (spelling, &(_, linked)) in aliases.index.spellings.iter().zip(&this.of_spelling) {
            if let Some(entity) = linked.map(|linked| &mut this.entities[linked as usize]) {
                entity.first_post = entity.first_post.min(spelling.first_post);
            }
        }
        this
    }

    fn apply(&mut self, correction: &Correction) -> Option<()> {
        match correction {
            Correction::Merge { entity, into } => self.merge(self.find(entity)?, self.find(into)?),
            Correction::Split { spelling } => self.split(self.aliases.find_spelling(spelling)?),
            Correction::Rename { entity, name } => {
                self.given_names.insert(self.find(entity)?, name.clone());
            }
            Correction::SetType { entity, entity_type } => {
                self.given_types.insert(self.find(entity)?, *entity_type);
            }
            Correction::Hide { entity } => self.set_hidden(entity, true)?,
            Correction::Add { name, entity_type } => {
                self.set_hidden(name, false)?;
                self.given_types.insert(self.find(name)?, (*entity_type)?);
            }
        }
        Some(())
    }

    fn set_hidden(&mut self, spelling: &str, is_hidden: bool) -> Option<()> {
        let id = self.find(spelling)?;
        self.entities[id as usize].is_hidden = is_hidden;
        Some(())
    }

    /// An account or a cashtag keeps its own row, and counts toward the name as well.
    fn merge(&mut self, from: EntityId, into: EntityId) {
        let (from, into) = if self.kind(from) == Kind::Names && self.kind(into) != Kind::Names {
            (into, from)
        } else {
            (from, into)
        };
        let links = self.kind(from) != Kind::Names && self.kind(into) == Kind::Names;
        for (own, linked) in &mut self.of_spelling {
            if *own == from && !links {
                *own = into;
            } else if *own == from || *linked == Some(from) {
                *linked = Some(into);
            }
        }
    }

    fn split(&mut self, spelling: u32) {
        let aliases = self.aliases.clone();
        let name_of = |spelling: u32| aliases.names.of_spelling[spelling as usize];
        let (from, linked) = self.of_spelling[spelling as usize];
        let Entity { head, kind, .. } = self.entities[from as usize];
        // What the user merged in leaves whole, with the spellings that it brought.
        let group_of = |spelling: u32| aliases.heads[name_of(spelling) as usize];
        let was_merged = linked.is_none() && group_of(head) != name_of(spelling);
        // The variants of the entity's own name leave one at a time.
        let leaves = |other: u32| {
            other == spelling
                || (was_merged && group_of(other) == name_of(spelling))
                || (name_of(other) == name_of(spelling)
                    && (linked.is_some() || name_of(head) != name_of(spelling)))
        };
        let members = || {
            (0..)
                .zip(&self.of_spelling)
                .filter(|(_, (own, _))| *own == from)
                .map(|(member, _)| member)
        };
        let (leaving, staying): (Vec<u32>, Vec<u32>) =
            members().partition(|&member| leaves(member));
        let commonest = |spellings: &[u32]| {
            spellings
                .iter()
                .copied()
                .max_by_key(|&at| aliases.index.spellings[at as usize].votes.total())
        };
        if linked.is_some() {
            leaving.iter().for_each(|&member| self.of_spelling[member as usize].1 = None);
        } else if let Some(commonest_staying) = commonest(&staying) {
            let head = if leaving.contains(&head) { commonest_staying } else { head };
            let new_head = Some(aliases.names.list[name_of(spelling) as usize].head)
                .filter(|head| leaving.contains(head));
            self.entities[from as usize].head = head;
            self.entities.push(Entity::headed_by(new_head.unwrap_or(spelling), kind));
            self.separated.push((spelling, head));
            let id = self.entities.len() as EntityId - 1;
            leaving.iter().for_each(|&member| self.of_spelling[member as usize].0 = id);
            for &(account, _) in aliases.accounts.iter().filter(|(_, name)| leaving.contains(name))
            {
                self.of_spelling[account as usize]
                    .1
                    .iter_mut()
                    .filter(|linked| **linked == from)
                    .for_each(|linked| *linked = id);
            }
        }
    }
}

impl Entity {
    fn headed_by(head: u32, kind: Kind) -> Self {
        Self { head, kind, votes: TypeVotes::default(), first_post: u32::MAX, is_hidden: false }
    }
}
