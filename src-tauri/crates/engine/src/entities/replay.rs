//! Applies stored corrections to today's automatic groups.
//!
//! Those may differ from what the user saw. An entity that is still headed by a spelling which the
//! user saw is the same entity, even if it has gained spellings. In any other, the user's spellings
//! have joined something else: they are taken out and corrected, and the rest is left alone.

use twiner_text::EntityType;

use super::{
    assignment::Assignment,
    correction::{Correction, RecordedCorrection},
    groups::EntityId,
};
use crate::index::{Kind, SpellingId};

/// A correction whose spellings the collection lacks does nothing.
pub fn replay(assignment: &mut Assignment, recorded: &RecordedCorrection) {
    if let Correction::Add { name, .. } | Correction::Ignore { name } = &recorded.correction {
        assignment.answered.extend(assignment.vocabulary().find_form(name));
    }
    let named = named_spellings(assignment, recorded);
    let Some(subject) = subject_of(assignment, recorded, &named) else { return };
    let is_from_version_1 = recorded.spellings.is_empty();
    match &recorded.correction {
        Correction::Merge { into, .. } => {
            if let Some(target) = assignment.find_spelling(into) {
                merge(assignment, &named, subject, target);
            }
        }
        Correction::KeepApart { other, .. } => {
            if let Some(other) = assignment.find_spelling(other) {
                keep_apart(assignment, &named, subject, other);
            }
        }
        Correction::Ignore { .. } => {}
        Correction::Split { .. } if is_from_version_1 => {
            split(assignment, &leaving_with(assignment, subject), subject);
        }
        Correction::Split { .. } => split(assignment, &named, subject),
        Correction::Rename { name, .. } => rename(assignment, &named, subject, name),
        Correction::SetType { entity_type, .. } => {
            set_type(assignment, &named, subject, *entity_type);
        }
        Correction::Hide { .. } if is_from_version_1 => {
            set_hidden(assignment, &with_followers(assignment, &named), true);
        }
        Correction::Hide { .. } => set_hidden(assignment, &named, true),
        Correction::Add { entity_type, .. } => {
            set_hidden(assignment, &named, false);
            if !recorded.except.is_empty() {
                own_entity(assignment, &named, subject);
            }
            if let Some(entity_type) = entity_type {
                set_type(assignment, &named, subject, *entity_type);
            }
        }
    }
}

/// The spellings that a correction names, with the variants that it reaches.
fn named_spellings(assignment: &Assignment, recorded: &RecordedCorrection) -> Vec<SpellingId> {
    let vocabulary = assignment.vocabulary();
    let mut forms: Vec<_> =
        recorded.named().filter_map(|text| vocabulary.find_form(text)).collect();
    forms.sort_unstable();
    forms.dedup();
    let variants = forms.into_iter().flat_map(|form| vocabulary.variants(form));
    variants.filter(|&variant| recorded.reaches(vocabulary.text(variant))).collect()
}

/// The first of a correction's spellings that some post counts today.
fn subject_of(
    assignment: &Assignment,
    recorded: &RecordedCorrection,
    named: &[SpellingId],
) -> Option<SpellingId> {
    let mut found = recorded.named().filter_map(|text| assignment.find_spelling(text));
    found.find(|spelling| named.contains(spelling))
}

/// `named`, with all the other spellings of each entity that one of them heads.
fn with_followers(assignment: &Assignment, named: &[SpellingId]) -> Vec<SpellingId> {
    let mut spellings = named.to_vec();
    for entity in assignment.entities_of(named) {
        if named.contains(&assignment.head(entity)) {
            spellings.extend(assignment.members(entity));
        }
    }
    spellings
}

/// Those of `named` that are in `entity`.
fn named_in(assignment: &Assignment, named: &[SpellingId], entity: EntityId) -> Vec<SpellingId> {
    named.iter().copied().filter(|&spelling| assignment.entity_of(spelling) == entity).collect()
}

/// The entity of `subject` if it is still the one that the user saw, or else a new one.
fn own_entity(assignment: &mut Assignment, named: &[SpellingId], subject: SpellingId) -> EntityId {
    let entity = assignment.entity_of(subject);
    if named.contains(&assignment.head(entity)) {
        return entity;
    }
    let was_hidden = assignment.is_hidden(entity);
    let own = assignment.take_out(&named_in(assignment, named, entity));
    assignment.edit(own).is_hidden = was_hidden;
    own
}

/// An account or a cashtag keeps its own row, and counts toward the name as well.
fn merge(
    assignment: &mut Assignment,
    named: &[SpellingId],
    subject: SpellingId,
    target: SpellingId,
) {
    let mut spellings = with_followers(assignment, named);
    if assignment.kind(subject) != Kind::Names && assignment.kind(target) == Kind::Names {
        assignment.links.extend(spellings.into_iter().map(|account| (account, Some(target))));
    } else {
        // What an earlier correction hid stays hidden.
        spellings.retain(|&spelling| !assignment.is_hidden(assignment.entity_of(spelling)));
        assignment.move_into(&spellings, assignment.entity_of(target));
    }
}

/// If later posts have merged the two, the user's spellings leave again.
fn keep_apart(
    assignment: &mut Assignment,
    named: &[SpellingId],
    subject: SpellingId,
    other: SpellingId,
) {
    if assignment.entity_of(subject) == assignment.entity_of(other) && !named.contains(&other) {
        split(assignment, named, subject);
    }
    assignment.separated.push((subject, other));
}

/// The spellings that leave their entity when `spelling` is split off.
pub fn leaving_with(assignment: &Assignment, spelling: SpellingId) -> Vec<SpellingId> {
    let vocabulary = assignment.vocabulary();
    let entity = assignment.entity_of(spelling);
    let members = assignment.members(entity);
    let head = assignment.head(entity);
    let form = vocabulary.form(spelling);
    let group = assignment.group_of(spelling);

    // What the user merged in leaves whole, with the spellings that it brought.
    let heads_its_group = assignment.groups.head(group).map(|id| vocabulary.form(id)) == Some(form);
    if heads_its_group && group != assignment.group_of(head) {
        return members.into_iter().filter(|&id| assignment.group_of(id) == group).collect();
    }
    let (variants, others): (Vec<_>, Vec<_>) =
        members.into_iter().partition(|&id| vocabulary.form(id) == form);
    let has_others = others.iter().any(|&id| assignment.uses(id) > 0);
    // "apple" can leave "Apple", which would be impossible if variants always left together.
    let is_variant_of_name = vocabulary.form(head) == form && (spelling != head || !has_others);
    if is_variant_of_name && assignment.linked_name(spelling).is_none() {
        vec![spelling]
    } else {
        variants
    }
}

fn split(assignment: &mut Assignment, leaving: &[SpellingId], subject: SpellingId) {
    if assignment.linked_name(subject).is_some() {
        assignment.links.extend(leaving.iter().map(|&account| (account, None)));
        return;
    }
    let entity = assignment.entity_of(subject);
    if assignment.used_members(entity).iter().all(|member| leaving.contains(member)) {
        return;
    }
    let was_hidden = assignment.is_hidden(entity);
    let own = assignment.take_out(&named_in(assignment, leaving, entity));
    assignment.edit(own).is_hidden = was_hidden;
    assignment.separated.push((subject, assignment.head(entity)));
}

fn rename(assignment: &mut Assignment, named: &[SpellingId], subject: SpellingId, name: &str) {
    // If the entity has come to be headed by the very name that the user gave, it is theirs.
    let mut named = named.to_vec();
    if let Some(form) = assignment.vocabulary().find_form(name) {
        named.extend(assignment.vocabulary().variants(form));
    }
    let entity = own_entity(assignment, &named, subject);
    assignment.edit(entity).given_name = Some(name.into());
}

fn set_type(
    assignment: &mut Assignment,
    named: &[SpellingId],
    subject: SpellingId,
    entity_type: EntityType,
) {
    let entity = assignment.entity_of(subject);
    let is_anothers = !named.contains(&assignment.head(entity));
    if is_anothers && assignment.entity_type(entity) == Some(entity_type) {
        return;
    }
    let entity = own_entity(assignment, named, subject);
    assignment.edit(entity).given_type = Some(entity_type);
}

/// No spelling but those of `named` is hidden or shown, not even a newcomer to the same entity.
fn set_hidden(assignment: &mut Assignment, named: &[SpellingId], is_hidden: bool) {
    for entity in assignment.entities_of(named) {
        let inside = named_in(assignment, named, entity);
        let is_used = inside.iter().any(|&spelling| assignment.uses(spelling) > 0);
        if !is_used || assignment.is_hidden(entity) == is_hidden {
            continue;
        }
        let is_whole = assignment.used_members(entity).iter().all(|member| inside.contains(member));
        let own = if is_whole { entity } else { assignment.take_out(&inside) };
        assignment.edit(own).is_hidden = is_hidden;
    }
}
