//! Which entity each spelling belongs to. Only the differences from the automatic groups are kept,
//! so a correction costs as much as the spellings that it names.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use twiner_text::EntityType;

use super::{
    added::AddedMentions,
    forms::best_spelling,
    groups::{EntityId, Groups},
};
use crate::index::{FormId, Kind, SpellingId, TypeVotes, Vocabulary};

/// How an entity differs from its automatic group.
#[derive(Clone, Debug, Default)]
pub struct Edit {
    pub given_name: Option<String>,
    pub given_type: Option<EntityType>,
    pub is_hidden: bool,
    head: Option<SpellingId>,
    /// Spellings that were moved into it. Some may have left again.
    gained: Vec<SpellingId>,
}

pub struct Assignment {
    pub groups: Arc<Groups>,
    pub added: AddedMentions,
    pub edits: HashMap<EntityId, Edit>,
    /// Accounts that the user tied to a name's spelling, or untied from one.
    pub links: HashMap<SpellingId, Option<SpellingId>>,
    /// Pairs that the user took apart, which are not suggested again.
    pub separated: Vec<(SpellingId, SpellingId)>,
    /// The forms of which the user has said whether their uncounted uses are names.
    pub answered: HashSet<FormId>,
    /// One more than the highest id.
    pub id_limit: usize,
    moved: HashMap<SpellingId, EntityId>,
}

impl Assignment {
    pub fn new(groups: Arc<Groups>, added: AddedMentions) -> Self {
        let added_spellings: Vec<_> = added.gains.keys().copied().collect();
        let mut assignment = Self {
            id_limit: added.vocabulary.form_count(),
            groups,
            added,
            edits: HashMap::default(),
            links: HashMap::default(),
            separated: Vec::new(),
            answered: HashSet::default(),
            moved: HashMap::default(),
        };
        for spelling in added_spellings {
            let entity = assignment.entity_of(spelling);
            let head = assignment.groups.head(entity).filter(|&head| assignment.uses(head) > 0);
            match head {
                None => assignment.choose_head(entity),
                // The words that the user added show a name better than its hashtag does.
                Some(head) if assignment.text(head).starts_with('#') => {
                    let best = assignment.best_of(assignment.members(entity).into_iter());
                    assignment.edit(entity).head = best;
                }
                Some(_) => {}
            }
        }
        assignment
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.added.vocabulary
    }

    pub fn text(&self, spelling: SpellingId) -> &str {
        self.vocabulary().text(spelling)
    }

    /// Its mentions on all days.
    pub fn uses(&self, spelling: SpellingId) -> u32 {
        let found = self.groups.index.votes.get(spelling).map_or(0, |votes| votes.total());
        found.saturating_add_signed(self.added.gains.get(&spelling).copied().unwrap_or(0))
    }

    pub fn kind(&self, spelling: SpellingId) -> Kind {
        let known = self.groups.kind(self.vocabulary().form(spelling));
        known.unwrap_or_else(|| Kind::of(self.text(spelling)))
    }

    /// The group that a spelling is in without corrections.
    pub fn group_of(&self, spelling: SpellingId) -> EntityId {
        self.groups.group_of(self.vocabulary().form(spelling))
    }

    pub fn entity_of(&self, spelling: SpellingId) -> EntityId {
        self.moved.get(&spelling).copied().unwrap_or_else(|| self.group_of(spelling))
    }

    /// Whether a correction said what this very spelling means, and did not just move its group.
    pub fn is_decided_by_user(&self, spelling: SpellingId) -> bool {
        let Some(&entity) = self.moved.get(&spelling) else { return false };
        self.groups.head(self.group_of(spelling)).is_none_or(|head| {
            let vocabulary = self.vocabulary();
            vocabulary.form(head) == vocabulary.form(spelling) || self.entity_of(head) != entity
        })
    }

    /// For an account or a cashtag, the spelling of the name that it also counts toward.
    pub fn linked_name(&self, spelling: SpellingId) -> Option<SpellingId> {
        match self.links.get(&spelling) {
            Some(&link) => link,
            None => self.groups.name_of_account(self.vocabulary().form(spelling)),
        }
    }

    /// An entity's spellings, also those that no post counts at present.
    pub fn members(&self, entity: EntityId) -> Vec<SpellingId> {
        let mut members = self.edits.get(&entity).map_or(Vec::new(), |edit| edit.gained.clone());
        if entity.index() < self.vocabulary().form_count() {
            for form in self.groups.members(entity) {
                members.extend(self.vocabulary().variants(form));
            }
        }
        members.retain(|&member| self.entity_of(member) == entity);
        members.sort_unstable();
        members.dedup();
        members
    }

    /// An entity's spellings that some post counts.
    pub fn used_members(&self, entity: EntityId) -> Vec<SpellingId> {
        let mut members = self.members(entity);
        members.retain(|&member| self.uses(member) > 0);
        members
    }

    /// The spelling that names an entity.
    pub fn head(&self, entity: EntityId) -> SpellingId {
        let chosen = self.edits.get(&entity).and_then(|edit| edit.head);
        chosen.or_else(|| self.groups.head(entity)).expect("a new entity is given a head")
    }

    pub fn is_hidden(&self, entity: EntityId) -> bool {
        self.edits.get(&entity).is_some_and(|edit| edit.is_hidden)
    }

    /// The type that the user gave it, or that of the group that names it, or that of most mentions.
    pub fn entity_type(&self, entity: EntityId) -> Option<EntityType> {
        let Some(edit) = self.edits.get(&entity) else { return self.groups.entity_type(entity) };
        let head = self.head(entity);
        let group = self.group_of(head);
        edit.given_type.or_else(|| {
            if self.groups.head(group) == Some(head) && self.groups.entity_type(group).is_some() {
                return self.groups.entity_type(group);
            }
            let mut votes = TypeVotes::default();
            for member in self.members(entity) {
                votes.merge(self.groups.index.votes.get(member).copied().unwrap_or_default());
            }
            votes.winner()
        })
    }

    /// This very spelling if some post counts it, or else the best of its variants.
    pub fn find_spelling(&self, typed: &str) -> Option<SpellingId> {
        let exact = self.vocabulary().find(typed).filter(|&spelling| self.uses(spelling) > 0);
        exact.or_else(|| {
            let variants = self.vocabulary().variants(self.vocabulary().find_form(typed)?);
            self.best_of(variants.filter(|&variant| self.uses(variant) > 0))
        })
    }

    /// The one of `spellings` that shows a name best.
    pub fn best_of(&self, spellings: impl Iterator<Item = SpellingId>) -> Option<SpellingId> {
        best_spelling(spellings.map(|id| (id, self.text(id), self.uses(id))))
    }

    pub fn edit(&mut self, entity: EntityId) -> &mut Edit {
        self.edits.entry(entity).or_default()
    }

    /// Makes a new entity of `spellings`, of which there must be one at least.
    pub fn take_out(&mut self, spellings: &[SpellingId]) -> EntityId {
        let entity = EntityId::new(self.id_limit);
        self.id_limit += 1;
        self.move_into(spellings, entity);
        self.choose_head(entity);
        entity
    }

    /// An entity that loses its head gets another, and one that loses all is forgotten.
    pub fn move_into(&mut self, spellings: &[SpellingId], target: EntityId) {
        let sources = self.entities_of(spellings);
        for &spelling in spellings {
            self.moved.insert(spelling, target);
        }
        self.edit(target).gained.extend(spellings);
        for source in sources {
            // Its type follows from the spellings that are left, which needs an edit to notice.
            self.edit(source);
            if self.used_members(source).is_empty() {
                self.edit(source).given_name = None;
            }
            if self.entity_of(self.head(source)) != source {
                self.choose_head(source);
            }
        }
    }

    /// The entities that hold `spellings`, each once.
    pub fn entities_of(&self, spellings: &[SpellingId]) -> Vec<EntityId> {
        let mut entities: Vec<_> = spellings.iter().map(|&id| self.entity_of(id)).collect();
        entities.sort_unstable();
        entities.dedup();
        entities
    }

    /// The head of an automatic group comes first, so a merge that is split again keeps its name.
    fn choose_head(&mut self, entity: EntityId) {
        let members = self.members(entity);
        let group_heads = members.iter().copied().filter(|&member| {
            self.uses(member) > 0 && self.groups.head(self.group_of(member)) == Some(member)
        });
        let best = self.best_of(group_heads).or_else(|| self.best_of(members.iter().copied()));
        if best.is_some() {
            self.edit(entity).head = best;
        }
    }
}
