//! Checks a new correction against what the user sees, and notes the spellings that it is about.

use twiner_text::EntityType;

use super::{
    correction::{Correction, CorrectionError, RecordedCorrection},
    groups::EntityId,
    replay::leaving_with,
    resolved::Entities,
};
use crate::index::{Kind, SpellingId, form_key};

type Recorded = Result<RecordedCorrection, CorrectionError>;

/// What to store for `correction`, given the entities that the user is looking at.
pub fn record(entities: &Entities, correction: Correction) -> Recorded {
    match correction {
        Correction::Merge { entity, into } => merge(entities, entity, into),
        Correction::KeepApart { entity, other } => keep_apart(entities, entity, other),
        Correction::Split { spelling } => split(entities, spelling),
        Correction::Rename { entity, name } => rename(entities, &entity, name),
        Correction::SetType { entity, entity_type } => {
            let id = entities.require(&entity)?;
            let correction = Correction::SetType { entity: entities.key(id).into(), entity_type };
            Ok(of_entity(entities, correction, id))
        }
        Correction::Hide { entity } => {
            let id = entities.require(&entity)?;
            Ok(of_entity(entities, Correction::Hide { entity: entities.key(id).into() }, id))
        }
        Correction::Add { name, entity_type } => Ok(add(entities, name, entity_type)),
        Correction::Ignore { .. } => Ok(of_spellings(entities, correction, &[])),
    }
}

fn merge(entities: &Entities, entity: String, into: String) -> Recorded {
    let mut source = entities.require_shown(&entity)?;
    let mut target = entities.require_shown(&into)?;
    // An account joins a name, whichever way round they are given.
    if entities.kind(source) == Kind::Names && entities.kind(target) != Kind::Names {
        std::mem::swap(&mut source, &mut target);
    }
    let head = entities.assignment.head(source);
    let counted_as = entities.counted_as(head, entities.kind(target));
    if counted_as == Some(target) {
        return Err(CorrectionError::AlreadyMerged(entity, into));
    }
    let correction = Correction::Merge {
        entity: entities.key(source).into(),
        into: entities.key(target).into(),
    };
    Ok(of_entity(entities, correction, source))
}

fn keep_apart(entities: &Entities, entity: String, other: String) -> Recorded {
    let first = entities.require(&entity)?;
    let second = entities.require(&other)?;
    if first == second {
        return Err(CorrectionError::NotApart(entity, other));
    }
    let correction = Correction::KeepApart {
        entity: entities.key(first).into(),
        other: entities.key(second).into(),
    };
    Ok(of_entity(entities, correction, first))
}

fn split(entities: &Entities, typed: String) -> Recorded {
    let assignment = &entities.assignment;
    let Some(spelling) = assignment.find_spelling(&typed) else {
        return Err(CorrectionError::UnknownEntity(typed));
    };
    let is_alone = assignment.used_members(assignment.entity_of(spelling)).len() < 2;
    if is_alone && assignment.linked_name(spelling).is_none() {
        return Err(CorrectionError::OnlySpelling(typed));
    }
    let correction = Correction::Split { spelling: assignment.text(spelling).into() };
    Ok(of_spellings(entities, correction, &leaving_with(assignment, spelling)))
}

fn rename(entities: &Entities, entity: &str, name: String) -> Recorded {
    let id = entities.require(entity)?;
    if entities.find(&name).is_some_and(|holder| holder != id) {
        return Err(CorrectionError::NameTaken(name));
    }
    Ok(of_entity(entities, Correction::Rename { entity: entities.key(id).into(), name }, id))
}

/// An added name joins the entity that it is a spelling of. It is an entity of its own where it
/// only looks like a spelling of another, as the person "Mo" looks like "MO" for Missouri.
fn add(entities: &Entities, name: String, entity_type: Option<EntityType>) -> RecordedCorrection {
    let assignment = &entities.assignment;
    let correction = Correction::Add { name: name.clone(), entity_type };
    let Some(closest) = assignment.find_spelling(&name) else {
        return RecordedCorrection { correction, spellings: vec![name], except: Vec::new() };
    };
    let holder = assignment.entity_of(closest);
    let is_its_name = form_key(entities.key(holder)) == form_key(&name);
    let type_agrees = match entity_type {
        Some(_) => entities.entity_type(holder).is_none_or(|own| Some(own) == entity_type),
        None => assignment.text(closest) == name,
    };
    if is_its_name || type_agrees {
        return of_entity(entities, correction, holder);
    }
    let mut recorded = of_spellings(entities, correction, &[]);
    let variants = assignment.vocabulary().variants(assignment.vocabulary().form(closest));
    recorded.except = variants.map(|id| assignment.text(id).to_owned()).collect();
    recorded.except.retain(|variant| *variant != name);
    recorded.except.sort();
    recorded.spellings = vec![name];
    recorded
}

fn of_entity(entities: &Entities, correction: Correction, id: EntityId) -> RecordedCorrection {
    of_spellings(entities, correction, &entities.assignment.members(id))
}

fn of_spellings(
    entities: &Entities,
    correction: Correction,
    seen: &[SpellingId],
) -> RecordedCorrection {
    let assignment = &entities.assignment;
    let vocabulary = assignment.vocabulary();
    let mut forms: Vec<_> = seen.iter().map(|&id| vocabulary.form(id)).collect();
    forms.sort_unstable();
    forms.dedup();
    let mut recorded = RecordedCorrection { correction, spellings: Vec::new(), except: Vec::new() };
    for variant in forms.into_iter().flat_map(|form| vocabulary.variants(form)) {
        if assignment.uses(variant) > 0 {
            let is_seen = seen.contains(&variant);
            let list = if is_seen { &mut recorded.spellings } else { &mut recorded.except };
            list.push(vocabulary.text(variant).into());
        }
    }
    recorded.spellings.sort();
    recorded.except.sort();
    recorded
}

impl Entities {
    /// Whether they are as `correction` would make them, if it is among theirs.
    pub fn are_as(&self, correction: &Correction) -> bool {
        let subject = self.find(correction.subject());
        let shown = subject.filter(|&id| !self.is_hidden(id));
        match correction {
            Correction::Merge { .. } | Correction::Split { .. } => false,
            Correction::KeepApart { .. } | Correction::Ignore { .. } => true,
            Correction::Hide { .. } => subject.is_some_and(|id| self.is_hidden(id)),
            Correction::Rename { name, .. } => subject.is_some_and(|id| self.name(id) == name),
            Correction::SetType { entity_type, .. } => {
                subject.is_some_and(|id| self.entity_type(id) == Some(*entity_type))
            }
            Correction::Add { entity_type, .. } => shown
                .is_some_and(|id| entity_type.is_none() || self.entity_type(id) == *entity_type),
        }
    }
}
