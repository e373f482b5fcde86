//! The entities of a collection before any correction: its forms, grouped.

use std::sync::Arc;

use foldhash::HashMap;
use index_vec::{IndexVec, define_index_type, index_vec};
use twiner_knowledge::Pack;
use twiner_text::EntityType;

use super::{aliases::accounts_that_spell_names, forms::Forms, merging::Merger};
use crate::index::{FormId, Index, Kind, SpellingId, TypeVotes};

define_index_type! {
    /// It holds only until the posts or the corrections change. An entity's key outlives those.
    pub struct EntityId = u32;
}

/// A group's id is that of the form which names it.
pub struct Groups {
    pub index: Arc<Index>,
    pub(super) forms: Forms,
    group_of: IndexVec<FormId, EntityId>,
    /// The forms of each group that has several, without the one that names it.
    merged: HashMap<EntityId, Vec<FormId>>,
    /// Valid at the id of each group.
    types: IndexVec<FormId, Option<EntityType>>,
    /// The name that an account spells: `@megynkelly`, Megyn Kelly.
    name_of_account: HashMap<FormId, FormId>,
    accounts_of_name: HashMap<FormId, Vec<FormId>>,
    doubts: HashMap<FormId, FormId>,
}

impl Groups {
    /// Merges the forms that are clearly one entity.
    pub fn new(index: Arc<Index>, pack: &Pack) -> Self {
        let forms = Forms::new(&index);
        let mut merger = Merger::new(&index, &forms, pack);
        merger.merge_short_forms();
        merger.merge_redirects();
        merger.merge_forms_of_full_names();
        merger.merge_surnames();
        merger.merge_initials();
        merger.doubt_parts_of_names();

        let mut group_of = IndexVec::with_capacity(forms.list.len());
        let mut merged = HashMap::<_, Vec<_>>::default();
        let mut votes: IndexVec<FormId, _> = index_vec![TypeVotes::default(); forms.list.len()];
        for (id, form) in forms.list.iter_enumerated() {
            let head = merger.head(id);
            group_of.push(group_named_by(head));
            votes[head].merge(form.votes);
            if head != id {
                merged.entry(group_named_by(head)).or_default().push(id);
            }
        }
        let doubts = merger.doubts;

        let name_of_account = accounts_that_spell_names(&index, &forms, pack);
        let mut accounts_of_name = HashMap::<_, Vec<_>>::default();
        for (&account, &name) in &name_of_account {
            accounts_of_name.entry(name).or_default().push(account);
        }
        let types = votes.into_iter().map(TypeVotes::winner).collect();
        Self { index, forms, group_of, merged, types, name_of_account, accounts_of_name, doubts }
    }

    /// The group of a form. One that only the user added is a group by itself.
    pub(super) fn group_of(&self, form: FormId) -> EntityId {
        self.group_of.get(form).copied().unwrap_or(group_named_by(form))
    }

    /// The forms of a group.
    pub(super) fn members(&self, group: EntityId) -> impl Iterator<Item = FormId> {
        let merged = self.merged.get(&group).into_iter().flatten().copied();
        std::iter::once(naming_form(group)).chain(merged)
    }

    /// The spelling that names a group.
    pub(super) fn head(&self, group: EntityId) -> Option<SpellingId> {
        Some(self.forms.list.get(naming_form(group))?.head)
    }

    pub(super) fn kind(&self, form: FormId) -> Option<Kind> {
        Some(self.forms.list.get(form)?.kind)
    }

    pub(super) fn entity_type(&self, group: EntityId) -> Option<EntityType> {
        *self.types.get(naming_form(group))?
    }

    /// The spelling of the name that an account also counts toward.
    pub(super) fn name_of_account(&self, account: FormId) -> Option<SpellingId> {
        Some(self.forms.list[*self.name_of_account.get(&account)?].head)
    }

    pub(super) fn accounts_of_name(&self, name: FormId) -> &[FormId] {
        self.accounts_of_name.get(&name).map_or(&[], Vec::as_slice)
    }

    /// A spelling that this form may mean too, where the evidence was too weak to merge them.
    pub(super) fn doubtful_match(&self, form: FormId) -> Option<SpellingId> {
        Some(self.forms.list[*self.doubts.get(&form)?].head)
    }
}

fn group_named_by(form: FormId) -> EntityId {
    EntityId::new(form.index())
}

fn naming_form(group: EntityId) -> FormId {
    FormId::new(group.index())
}
