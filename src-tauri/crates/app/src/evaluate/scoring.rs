//! Scores each system's answers, and compares the systems.

use twiner_engine::{
    Monitor,
    evaluation::{LabelledPost, Misses, Rules, Scores, SpanPairs, compare},
    lookup::Decision,
};
use twiner_text::{EntityType, Label, LookupStats};

use super::{
    query::EvaluationQuery,
    results::{Evaluation, SpanError, SystemResult},
    systems::{System, run_systems},
    test_set::TestSet,
};
use crate::{
    collection::Collection,
    error::{LabelError, Result},
    progress::Progress,
    wording::counted,
};

/// All systems are scored on the same posts: the labelled ones that each has an answer for.
pub fn evaluate(
    collection: &Collection,
    query: &EvaluationQuery,
    progress: &Progress,
) -> Result<Evaluation> {
    let test_set = TestSet::read(collection, query)?;
    let systems = run_systems(collection, &test_set, query, progress)?;
    let posts = answered_by_all(&test_set, &systems);
    if posts.is_empty() {
        return Err(LabelError::NoPostAnsweredByAll.into());
    }
    let labels: Vec<_> = posts.iter().flat_map(|post| &post.labelled.labels).collect();
    let accepted_suggestions = labels.iter().filter(|label| label.was_suggested).count() as u32;
    let are_labels_typed = labels.iter().all(|label| label.kind.is_some());

    let mut notes = test_set.notes(query.by_day);
    notes.extend(systems.iter().filter_map(|system| system.note.clone()));
    let unanswered = test_set.labelled.posts.len() - posts.len();
    if unanswered > 0 {
        let unanswered = counted(unanswered as u32, "labelled post");
        notes.push(format!("Left out for all: {unanswered} that some system has no answer for."));
    }
    notes.push(note_on_suggestions(accepted_suggestions));

    let scorer = Scorer {
        posts: &posts,
        rules: &test_set.rules,
        are_labels_typed,
        wants_types: query.typed,
    };
    Ok(Evaluation {
        sample: test_set.sample.name.clone(),
        annotator: query.annotator.clone(),
        posts: posts.len() as u32,
        labels: labels.len() as u32,
        accepted_suggestions,
        batch: if query.by_day { "day" } else { "sample" }.into(),
        notes,
        systems: scorer.score_all(&systems, progress)?,
    })
}

struct ScoredPost<'a> {
    /// In the sample.
    position: usize,
    labelled: &'a LabelledPost,
}

fn answered_by_all<'a>(test_set: &'a TestSet, systems: &[System]) -> Vec<ScoredPost<'a>> {
    let mut posts = Vec::new();
    for (&position, labelled) in test_set.labelled.positions.iter().zip(&test_set.labelled.posts) {
        let position = position as usize;
        if systems.iter().all(|system| system.answers[position].is_some()) {
            posts.push(ScoredPost { position, labelled });
        }
    }
    posts
}

fn note_on_suggestions(accepted: u32) -> String {
    if accepted == 0 {
        return "No label was an accepted suggestion.".into();
    }
    let labels = counted(accepted, "label");
    format!("Accepted suggestions, which flatter the method that made them: {labels}.")
}

struct Scorer<'a> {
    posts: &'a [ScoredPost<'a>],
    rules: &'a Rules,
    are_labels_typed: bool,
    wants_types: bool,
}

/// A system whose answers have been paired with the labels.
struct Paired<'a> {
    system: &'a System,
    /// For each scored post.
    pairs: Vec<SpanPairs<EntityType>>,
    /// Whether its errors and comparisons take types into account.
    is_typed: bool,
}

impl Scorer<'_> {
    fn score_all(&self, systems: &[System], progress: &Progress) -> Result<Vec<SystemResult>> {
        progress.begin("Scoring", systems.len() as u64);
        let mut paired = Vec::new();
        for system in systems {
            progress.check()?;
            paired.push(self.pair(system));
        }
        let mut results = Vec::new();
        for (number, own) in paired.iter().enumerate() {
            let mut result = self.score(own);
            for other in paired[..number].iter().chain(&paired[number + 1..]) {
                progress.check()?;
                let comparison =
                    compare([&own.pairs, &other.pairs], own.is_typed && other.is_typed);
                result.comparisons.push((other.system.name.clone(), comparison));
            }
            results.push(result);
            progress.advance(1)?;
        }
        Ok(results)
    }

    fn pair<'a>(&self, system: &'a System) -> Paired<'a> {
        let mut pairs = Vec::new();
        for ScoredPost { position, labelled } in self.posts {
            let found = system.answers[*position].as_deref().unwrap_or_default();
            pairs.push(self.rules.pair(&labelled.text, &labelled.labels, found));
        }
        let is_typed = self.wants_types && self.are_labels_typed && system.gives_types();
        Paired { system, pairs, is_typed }
    }

    /// Without the comparisons.
    fn score(&self, paired: &Paired) -> SystemResult {
        let system = paired.system;
        let decisions = system.decisions.as_deref();
        SystemResult {
            method: system.name.clone(),
            description: system.description.clone(),
            gives_types: system.gives_types(),
            scores: Scores::new(&paired.pairs, self.are_labels_typed),
            comparisons: Vec::new(),
            errors: self.errors(paired),
            lookups: decisions.map(|decisions| self.lookups(decisions)),
            misses: decisions.map(|decisions| self.misses(decisions)),
        }
    }

    fn errors(&self, paired: &Paired) -> Vec<SpanError> {
        let mut errors = Vec::new();
        for (post, pairs) in self.posts.iter().zip(&paired.pairs) {
            for (kind, labelled, found) in pairs.errors(paired.is_typed) {
                errors.push(SpanError {
                    position: post.position as u32,
                    kind,
                    labelled: labelled.map(|label| text_and_type(label, post)),
                    found: found.map(|label| text_and_type(label, post)),
                });
            }
        }
        errors
    }

    fn lookups(&self, decisions: &[Vec<Decision>]) -> LookupStats {
        Decision::stats(self.posts.iter().flat_map(|post| &decisions[post.position]))
    }

    fn misses(&self, decisions: &[Vec<Decision>]) -> Misses {
        let mut misses = Misses::default();
        for post in self.posts {
            misses.add(post.labelled, &decisions[post.position], self.rules);
        }
        misses
    }
}

fn text_and_type(label: &Label<EntityType>, post: &ScoredPost) -> (String, Option<EntityType>) {
    (label.span.of(&post.labelled.text).to_owned(), label.kind)
}
