//! The entities of a collection before any correction: its forms, grouped.

use std::sync::Arc;

use foldhash::HashMap;
use index_vec::{IndexVec, define_index_type};
use twiner_knowledge::Pack;
use twiner_text::EntityType;

use super::{accounts::names_of_accounts, forms::Forms, sample::ComparedForms};
use crate::{
    index::{FormId, Index, IndexedMention, IndexedPost, Kind, SpellingId},
    resolve::{Resolution, Senses},
};

define_index_type! {
    /// It holds only until the posts or the corrections change. An entity's key outlives those.
    pub struct EntityId = u32;
}

/// A spelling that a form may mean too, where the evidence was too weak to merge them.
#[derive(Clone, Copy)]
pub(super) struct Doubt {
    pub spelling: SpellingId,
    pub likelihood: f32,
    /// Whether that spelling is the fuller name of the two, or the usual way to write it.
    pub is_better_name: bool,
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
    /// The forms that are printed otherwise than their best spelling.
    printed: HashMap<FormId, String>,
    pub(super) doubts: HashMap<FormId, Vec<Doubt>>,
    compared: ComparedForms,
    senses: Senses,
}

impl Groups {
    /// Merges the forms that are likely one entity.
    pub fn new(index: Arc<Index>, pack: &Pack) -> Self {
        let forms = Forms::new(&index);
        let compared = ComparedForms::new(&index, &forms);
        let names = compared.parse(&index, &forms, pack);
        let (resolution, name_of_account) = rayon::join(
            || Resolution::new(&names, &compared.sample_posts(&index), pack),
            || names_of_accounts(&index, &forms, pack),
        );
        let mut accounts_of_name = HashMap::<_, Vec<_>>::default();
        for (&account, &name) in &name_of_account {
            accounts_of_name.entry(name).or_default().push(account);
        }
        let mut groups = Self {
            index,
            group_of: forms.list.indices().map(group_named_by).collect(),
            merged: HashMap::default(),
            types: forms.list.iter().map(|form| form.votes.winner()).collect(),
            forms,
            name_of_account,
            accounts_of_name,
            printed: HashMap::default(),
            doubts: HashMap::default(),
            compared,
            senses: Senses::default(),
        };
        groups.adopt(resolution);
        groups
    }

    /// Turns what was decided about the compared names into facts about their forms.
    fn adopt(&mut self, resolution: Resolution) {
        let form_of = &self.compared.forms;
        for entity in resolution.entities {
            let group = group_named_by(form_of[entity.shown]);
            self.types[naming_form(group)] = entity.entity_type;
            for member in entity.members.into_iter().filter(|&member| member != entity.shown) {
                self.group_of[form_of[member]] = group;
                self.merged.entry(group).or_default().push(form_of[member]);
            }
        }
        for (name, text) in resolution.printed {
            self.printed.insert(form_of[name], text);
        }
        for doubt in resolution.doubts {
            let name = form_of[doubt.name];
            let other = form_of[doubt.other];
            for (from, to) in [(name, other), (other, name)] {
                let spelling = self.forms.list[to].head;
                self.doubts.entry(from).or_default().push(Doubt {
                    spelling,
                    likelihood: doubt.likelihood,
                    is_better_name: to == other,
                });
            }
        }
        self.senses = resolution.senses;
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

    /// How to print the best spelling of a form, if not as it is.
    pub(super) fn printed(&self, spelling: SpellingId, form: FormId) -> Option<&str> {
        let text = self.printed.get(&form)?;
        (self.forms.list[form].head == spelling).then_some(text)
    }

    /// The forms that are decided mention by mention.
    pub(super) fn ambiguous_forms(&self) -> impl Iterator<Item = FormId> {
        self.senses.names().map(|name| self.compared.forms[name])
    }

    /// The spelling that heads the group which a mention of an ambiguous `form` clearly means.
    pub(super) fn sense(
        &self,
        form: FormId,
        mention: &IndexedMention,
        post: IndexedPost,
    ) -> Option<SpellingId> {
        let name = self.compared.name_of(form)?;
        let context = self.compared.context(&self.index, post);
        let sense = self.senses.choose(name, mention.entity_type, &context)?;
        self.head(self.group_of[self.compared.forms[sense]])
    }
}

fn group_named_by(form: FormId) -> EntityId {
    EntityId::new(form.index())
}

fn naming_form(group: EntityId) -> FormId {
    FormId::new(group.index())
}
