//! A collection's types of labels: the four usual ones, and any that users add or import.

use twiner_store::{CollectionId, LabelType, LabelTypeId, Topic, UserFile, UserWriter};
use twiner_text::{EntityType, Label};

use crate::{
    collection::Collection,
    error::{LabelError, Result},
    names::checked_name,
};

/// Oldest first, the merged ones too.
pub fn label_types(collection: &Collection) -> Result<Vec<LabelType>> {
    Ok(collection.read(|user| Types::read(user, collection.id()))?.all)
}

/// Adds a [new](LabelType::new) type, renames one, maps it, merges it into another, or takes it
/// out again.
pub fn save_label_type(collection: &Collection, mut kind: LabelType) -> Result<()> {
    kind.name = checked_name(&kind.name)?.to_owned();
    collection.write(Topic::Labels, |user| {
        let types = Types::stored(user, collection.id())?;
        if let Some(into) = kind.merged_into {
            let target = types.get(into).ok_or(LabelError::NoSuchType)?;
            if target.id == kind.id {
                return Err(LabelError::MergedIntoItself.into());
            }
            kind.merged_into = Some(target.id);
        }
        if !user.save_label_type(collection.id(), &kind)? {
            return Err(LabelError::TypeNameTaken(kind.name).into());
        }
        Ok(())
    })
}

/// The types of one collection.
pub(super) struct Types {
    collection: CollectionId,
    pub all: Vec<LabelType>,
}

impl Types {
    /// A collection that has stored none has the usual ones, under the ids that storing gives them.
    pub fn read(user: &UserFile, collection: CollectionId) -> Result<Self> {
        let mut all = user.label_types(collection)?;
        if all.is_empty() {
            for (kind, id) in usual_types().into_iter().zip(1..) {
                all.push(LabelType { id: LabelTypeId(id), ..kind });
            }
        }
        Ok(Self { collection, all })
    }

    /// [`Self::read`] for a write, which may name types by their ids: the usual ones are stored first.
    pub fn stored(user: &UserWriter, collection: CollectionId) -> Result<Self> {
        if user.label_types(collection)?.is_empty() {
            for kind in usual_types() {
                user.save_label_type(collection, &kind)?;
            }
        }
        Self::read(user, collection)
    }

    /// The id of the type with this very name.
    pub fn id_of(&self, name: &str) -> Option<LabelTypeId> {
        self.all.iter().find(|kind| kind.name == name).map(|kind| kind.id)
    }

    /// Stores a new type, unless its name is taken.
    pub fn add(&mut self, user: &UserWriter, kind: &LabelType) -> Result<()> {
        if user.save_label_type(self.collection, kind)? {
            self.all = user.label_types(self.collection)?;
        }
        Ok(())
    }

    /// The type that `id` stands for, after merges.
    pub fn get(&self, id: LabelTypeId) -> Option<&LabelType> {
        let mut kind = self.unmerged(id)?;
        // The limit ends a circle of merges, which only a damaged file could hold.
        for _ in 1..self.all.len() {
            match kind.merged_into.and_then(|into| self.unmerged(into)) {
                Some(target) => kind = target,
                None => break,
            }
        }
        Some(kind)
    }

    fn unmerged(&self, id: LabelTypeId) -> Option<&LabelType> {
        self.all.iter().find(|kind| kind.id == id)
    }

    /// A label's type, after merges.
    pub fn of_label(&self, label: &Label<LabelTypeId>) -> Option<&LabelType> {
        self.get(label.kind?)
    }

    /// The label with the id of its type after merges.
    pub fn merged(&self, label: &Label<LabelTypeId>) -> Label<LabelTypeId> {
        label.with_kind(self.of_label(label).map(|kind| kind.id))
    }

    /// The label with the name of its type.
    pub fn named(&self, label: &Label<LabelTypeId>) -> Label<String> {
        label.with_kind(self.of_label(label).map(|kind| kind.name.clone()))
    }

    /// The label as it is scored. `None` if its type is no name.
    pub fn scored(&self, label: &Label<LabelTypeId>) -> Option<Label<EntityType>> {
        match label.kind {
            Some(id) => Some(label.with_kind(Some(self.get(id)?.scored_as?))),
            None => Some(label.with_kind(None)),
        }
    }

    /// The type to offer for a method's suggestion.
    pub fn for_suggestion(&self, suggested: EntityType) -> Option<LabelTypeId> {
        let mut merged = self.all.iter().filter_map(|kind| self.get(kind.id));
        merged.find(|kind| kind.scored_as == Some(suggested)).map(|kind| kind.id)
    }
}

fn usual_types() -> [LabelType; 4] {
    EntityType::ALL.map(|kind| LabelType::new(kind.code(), Some(kind)))
}
