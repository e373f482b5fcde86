//! A collection's types of labels: the four usual ones, and any that users add or import.

use twiner_formats::labels::usual_mapping;
use twiner_store::{LabelType, UserFile};
use twiner_text::{EntityType, Label};

use crate::{Error, Library, Result, collections::checked_name};

pub(crate) struct Types(pub Vec<LabelType>);

impl Types {
    /// Gives a collection the four types, the first time.
    pub fn of(user: &UserFile, collection: u32) -> Result<Self> {
        let mut types = Self(user.label_types(collection)?);
        if types.0.is_empty() {
            EntityType::ALL
                .iter()
                .try_for_each(|kind| types.id_of(user, collection, kind.code(), None).map(drop))?;
        }
        Ok(types)
    }

    /// The id of the type with this name, which is added if it is new.
    pub fn id_of(
        &mut self,
        user: &UserFile,
        collection: u32,
        name: &str,
        scored_as: Option<Option<EntityType>>,
    ) -> Result<u32> {
        if !self.0.iter().any(|kind| kind.name == name) {
            let scored_as = scored_as.unwrap_or_else(|| usual_mapping(name));
            user.save_label_type(
                collection,
                &LabelType { id: 0, name: name.into(), scored_as, merged_into: None },
            )?;
            self.0 = user.label_types(collection)?;
        }
        self.0
            .iter()
            .find(|kind| kind.name == name)
            .map(|kind| kind.id)
            .ok_or_else(|| Error::failed("The type could not be added."))
    }

    /// The type that `id` stands for, after merges.
    pub fn get(&self, id: u32) -> Option<&LabelType> {
        let find = |id| self.0.iter().find(|kind| kind.id == id);
        std::iter::successors(find(id), |kind| find(kind.merged_into?)).take(self.0.len()).last()
    }

    pub fn merged(&self, label: &Label<u32>) -> Label<u32> {
        label.with_kind(label.kind.and_then(|id| Some(self.get(id)?.id)))
    }

    pub fn named(&self, label: &Label<u32>) -> Label<String> {
        label.with_kind(label.kind.and_then(|id| Some(self.get(id)?.name.clone())))
    }

    /// `None` for a label whose type is no name.
    pub fn scored(&self, label: &Label<u32>) -> Option<Label<EntityType>> {
        match label.kind {
            Some(id) => Some(label.with_kind(Some(self.get(id)?.scored_as?))),
            None => Some(label.with_kind(None)),
        }
    }

    /// The type to offer for a method's suggestion.
    pub fn for_suggestion(&self, suggested: EntityType) -> Option<u32> {
        self.0
            .iter()
            .filter_map(|kind| self.get(kind.id))
            .find(|kind| kind.scored_as == Some(suggested))
            .map(|kind| kind.id)
    }
}

impl Library {
    pub(crate) fn types(&self, collection: u32) -> Result<Types> {
        Types::of(&self.user.lock(), collection)
    }

    pub fn label_types(&self, collection: u32) -> Result<Vec<LabelType>> {
        Ok(self.types(collection)?.0)
    }

    /// Adds a type (with id 0), renames it, maps it, merges it into another, or takes it out again.
    pub fn save_label_type(&self, collection: u32, kind: LabelType) -> Result<()> {
        let (types, name) = (self.types(collection)?, checked_name(&kind.name)?.to_owned());
        let merged_into = kind.merged_into.map(|into| {
            types.get(into).map(|target| target.id).filter(|&target| target != kind.id)
        });
        let merged_into = merged_into
            .map(|target| {
                target.ok_or_else(|| Error::invalid("A type cannot be merged into itself."))
            })
            .transpose()?;
        let is_saved = self
            .user
            .lock()
            .save_label_type(collection, &LabelType { name, merged_into, ..kind.clone() })?;
        is_saved.then_some(()).ok_or_else(|| {
            Error::failed(format!(
                "There is already a type “{}”. Merge the two instead.",
                kind.name
            ))
        })
    }
}
