//! The sentences behind the look-up method's decisions.

use serde::Serialize;
use twiner_engine::{
    Method,
    lookup::{Decision, Evidence, Settings},
};
use twiner_text::EntityType;

use super::sources::recogniser;
use crate::{error::Result, library::Library, progress::Progress};

/// What became of a candidate, and why.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ShownDecision {
    pub candidate: String,
    /// It differs from the candidate after an abbreviation or a misspelling.
    pub looked_up: String,
    pub entity_type: Option<EntityType>,
    /// Whether the post's own context voted, and for what.
    pub has_context: bool,
    pub context: Option<EntityType>,
    pub sentences: Vec<ShownSentence>,
}

/// A sentence that holds a candidate, and the type that it votes for.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ShownSentence {
    pub title: String,
    pub link: Option<String>,
    /// Before the candidate, the candidate, and after it.
    pub parts: (String, String, String),
    pub vote: Option<EntityType>,
}

/// The decisions in a text. They are those of an analysis, whatever its batch. Any other `method`
/// stands for the look-up method's defaults.
pub fn explain(
    library: &Library,
    text: &str,
    method: &Method,
    progress: &Progress,
) -> Result<Vec<ShownDecision>> {
    let settings =
        if let Method::Lookup(settings) = method { *settings } else { Settings::default() };
    let decisions = recogniser(library, settings)?.decide(&[text], progress)?;
    Ok(decisions.into_iter().flatten().map(|decision| show_decision(decision, text)).collect())
}

fn show_decision(decision: Decision, text: &str) -> ShownDecision {
    ShownDecision {
        candidate: decision.span.of(text).into(),
        looked_up: decision.phrase,
        entity_type: decision.verdict.map(|(kind, _)| kind),
        has_context: decision.context.is_some(),
        context: decision.context.flatten(),
        sentences: decision.evidence.iter().map(|evidence| show_sentence(evidence)).collect(),
    }
}

fn show_sentence(evidence: &Evidence) -> ShownSentence {
    let Evidence { sentence, span, .. } = evidence;
    let before = &sentence[..span.start as usize];
    let after = &sentence[span.end as usize..];
    ShownSentence {
        title: evidence.title.clone(),
        link: evidence.link.clone(),
        parts: (before.into(), span.of(sentence).into(), after.into()),
        vote: evidence.vote(),
    }
}
