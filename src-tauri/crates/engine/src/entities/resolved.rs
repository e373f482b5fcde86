//! The entities of a collection after its corrections, as rankings and screens ask about them.

use std::{
    cmp::Reverse,
    sync::{Arc, OnceLock},
};

use foldhash::HashMap;
use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use twiner_text::{EntityType, Standing, fold, fold_into};

use super::{
    added::{AddedMentions, AddedUses},
    assignment::Assignment,
    correction::{CorrectionError, RecordedCorrection},
    groups::{EntityId, Groups},
    replay::replay,
};
use crate::index::{FormId, Index, IndexedMention, IndexedPost, Kind, SpellingId};

/// In place of `None`, so that the table which every mention is looked up in is half the size.
const NO_ENTITY: EntityId = EntityId::from_raw_unchecked(u32::MAX);

/// The spelling's entity is decided for each mention.
const AMBIGUOUS: EntityId = EntityId::from_raw_unchecked(u32::MAX - 1);

/// For each entity, whether it is in the set.
pub type EntitySet = IndexVec<EntityId, bool>;

/// It never changes: a correction makes a new one, which shares the groups.
pub struct Entities {
    pub(super) assignment: Assignment,
    /// The types of the entities that corrections touched.
    edited_types: HashMap<EntityId, Option<EntityType>>,
    /// For each kind, what each spelling counts toward. Worked out when that kind is first shown.
    targets: [OnceLock<IndexVec<SpellingId, EntityId>>; 3],
}

impl Entities {
    /// Applies `corrections` in order. `added_uses` has the uses of each name that they add.
    pub fn new(
        groups: Arc<Groups>,
        corrections: &[RecordedCorrection],
        added_uses: &HashMap<String, Arc<AddedUses>>,
    ) -> Self {
        let added = AddedMentions::new(&groups.index, corrections, added_uses);
        let mut assignment = Assignment::new(groups, added);
        for correction in corrections {
            replay(&mut assignment, correction);
        }
        let edited = assignment.edits.keys();
        let edited_types = edited.map(|&id| (id, assignment.entity_type(id))).collect();
        Self { assignment, edited_types, targets: Default::default() }
    }

    /// The automatic groups that it started from.
    pub fn groups(&self) -> &Arc<Groups> {
        &self.assignment.groups
    }

    /// The posts and their stored mentions.
    pub fn index(&self) -> &Arc<Index> {
        &self.assignment.groups.index
    }

    /// One more than the highest id.
    pub fn id_limit(&self) -> usize {
        self.assignment.id_limit
    }

    /// A post's mentions that count toward an entity of `kind`, in order, each with that entity.
    /// Every number and every highlighted name comes from here.
    pub fn mentions_of<'a>(
        &'a self,
        post: IndexedPost<'a>,
        kind: Kind,
    ) -> impl Iterator<Item = (&'a IndexedMention, EntityId)> {
        let targets = self.targets[kind as usize].get_or_init(|| self.find_targets(kind));
        self.assignment.added.mentions_of(post).iter().filter_map(move |mention| {
            let mut entity = targets[mention.spelling];
            if entity == AMBIGUOUS {
                entity = self.entity_in_post(mention, post).unwrap_or(NO_ENTITY);
            }
            let is_only_addressed = kind == Kind::Names && mention.standing == Standing::Addressee;
            (entity != NO_ENTITY && !is_only_addressed).then_some((mention, entity))
        })
    }

    fn find_targets(&self, kind: Kind) -> IndexVec<SpellingId, EntityId> {
        let spellings = self.assignment.vocabulary().spellings();
        let mut targets: IndexVec<_, _> = spellings
            .map(|spelling| self.counted_as(spelling, kind).unwrap_or(NO_ENTITY))
            .collect();
        for form in self.groups().ambiguous_forms().filter(|_| kind == Kind::Names) {
            for spelling in self.assignment.vocabulary().variants(form) {
                if !self.assignment.is_decided_by_user(spelling) {
                    targets[spelling] = AMBIGUOUS;
                }
            }
        }
        targets
    }

    /// What a mention of an ambiguous spelling counts toward.
    fn entity_in_post(&self, mention: &IndexedMention, post: IndexedPost) -> Option<EntityId> {
        let form = self.assignment.vocabulary().form(mention.spelling);
        let sense = self.groups().sense(form, mention, post);
        self.counted_as(sense.unwrap_or(mention.spelling), Kind::Names)
    }

    /// What a spelling counts toward among the entities of `kind`.
    pub(super) fn counted_as(&self, spelling: SpellingId, kind: Kind) -> Option<EntityId> {
        let counted = match self.assignment.kind(spelling) {
            own if own == kind => spelling,
            _ if kind == Kind::Names => self.assignment.linked_name(spelling)?,
            _ => return None,
        };
        Some(self.assignment.entity_of(counted)).filter(|&entity| !self.is_hidden(entity))
    }

    /// The entity that has this key, that the user gave this name, or that has a spelling like it.
    pub fn find(&self, typed: &str) -> Option<EntityId> {
        let closest = self.assignment.find_spelling(typed);
        let exact = closest.filter(|&spelling| self.assignment.text(spelling) == typed);
        let spelling = exact.or_else(|| self.head_of_given_name(typed)).or(closest)?;
        Some(self.assignment.entity_of(spelling))
    }

    fn head_of_given_name(&self, typed: &str) -> Option<SpellingId> {
        let folded = fold(typed);
        let named = self.assignment.edits.iter().filter(|(_, edit)| {
            edit.given_name.as_deref().is_some_and(|name| fold(name) == folded)
        });
        self.assignment.best_of(named.map(|(&id, _)| self.assignment.head(id)))
    }

    /// [`Self::find`], or an error that names what was asked for.
    pub fn require(&self, typed: &str) -> Result<EntityId, CorrectionError> {
        self.find(typed).ok_or_else(|| CorrectionError::UnknownEntity(typed.into()))
    }

    /// [`Self::require`], but a hidden entity is an error too.
    pub fn require_shown(&self, typed: &str) -> Result<EntityId, CorrectionError> {
        let id = self.require(typed)?;
        if self.is_hidden(id) { Err(CorrectionError::Hidden(self.name(id).into())) } else { Ok(id) }
    }

    /// The spelling by which [`Self::find`] knows an entity, also after imports and analyses.
    pub fn key(&self, id: EntityId) -> &str {
        self.assignment.text(self.assignment.head(id))
    }

    /// What to call it.
    pub fn name(&self, id: EntityId) -> &str {
        let given = self.assignment.edits.get(&id).and_then(|edit| edit.given_name.as_deref());
        let head = self.assignment.head(id);
        let printed = self.groups().printed(head, self.assignment.vocabulary().form(head));
        given.or(printed).unwrap_or_else(|| self.key(id).trim_start_matches("the "))
    }

    /// Whether the user marked it as not an entity.
    pub fn is_hidden(&self, id: EntityId) -> bool {
        self.assignment.is_hidden(id)
    }

    /// Whether the user has said if the uncounted uses of a form are names.
    pub fn is_answered(&self, form: FormId) -> bool {
        self.assignment.answered.contains(&form)
    }

    /// Which ranking it is in.
    pub fn kind(&self, id: EntityId) -> Kind {
        self.assignment.kind(self.assignment.head(id))
    }

    /// `None` under a recogniser that gives no types.
    pub fn entity_type(&self, id: EntityId) -> Option<EntityType> {
        self.edited_types.get(&id).copied().unwrap_or_else(|| self.groups().entity_type(id))
    }

    /// The time of the first post that has one of its spellings.
    pub fn first_time(&self, id: EntityId) -> i64 {
        let mut first = i64::MAX;
        for spelling in self.members_and_accounts(id) {
            let stored = self.groups().forms.first_times.get(spelling);
            let added = self.assignment.added.first_times.get(&spelling);
            first = stored.into_iter().chain(added).copied().fold(first, i64::min);
        }
        first
    }

    /// Its spellings with their uses on all days, commonest first.
    pub fn spellings(&self, id: EntityId) -> Vec<(&str, u32)> {
        let mut spellings = Vec::new();
        for spelling in self.members_and_accounts(id) {
            spellings.push((self.assignment.text(spelling), self.assignment.uses(spelling)));
        }
        spellings.retain(|&(_, uses)| uses > 0);
        spellings.sort_unstable_by_key(|&(typed, uses)| (Reverse(uses), typed));
        spellings
    }

    fn members_and_accounts(&self, id: EntityId) -> Vec<SpellingId> {
        let assignment = &self.assignment;
        let vocabulary = assignment.vocabulary();
        let mut members = assignment.members(id);
        let mut accounts: Vec<_> = assignment.links.keys().copied().collect();
        for &member in &members {
            for &account in self.groups().accounts_of_name(vocabulary.form(member)) {
                accounts.extend(vocabulary.variants(account));
            }
        }
        accounts.retain(|&account| {
            assignment.linked_name(account).is_some_and(|name| assignment.entity_of(name) == id)
        });
        accounts.sort_unstable();
        accounts.dedup();
        members.append(&mut accounts);
        members
    }

    /// The entities that have `typed` in their name or in a spelling, whatever its case and accents.
    pub fn matching(&self, typed: &str) -> EntitySet {
        let assignment = &self.assignment;
        let wanted = fold(typed);
        let found: Vec<_> = (0..assignment.vocabulary().spelling_count())
            .into_par_iter()
            .map(SpellingId::new)
            .map_init(String::new, |folded, spelling| {
                folded.clear();
                fold_into(assignment.text(spelling), folded);
                (folded.contains(&wanted) && assignment.uses(spelling) > 0).then_some(spelling)
            })
            .flatten_iter()
            .collect();
        let mut matching = index_vec![false; self.id_limit()];
        for spelling in found {
            matching[assignment.entity_of(spelling)] = true;
        }
        for (&id, edit) in &assignment.edits {
            matching[id] |=
                edit.given_name.as_ref().is_some_and(|name| fold(name).contains(&wanted));
        }
        matching
    }
}
