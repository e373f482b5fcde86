//! Why a post was split as it was, and why each segment was kept or dropped.

use serde::Serialize;

use super::{
    GlobalContext, Settings, best_split,
    segments::segment_and_inspect,
    selection::{LIKELY_NAME, Selection, select},
};
use crate::{Cancelled, Monitor};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ExplainedSegment {
    pub text: String,
    pub stickiness: f64,
    /// The summed stickiness of the best way to split it further, if it has several words.
    pub stickiness_apart: Option<f64>,
    pub is_title: bool,
    pub is_kept: bool,
    pub reason: String,
}

/// Explains `texts[post]`, in the batch of all `texts`. Stop words and signs are in no segment.
pub fn explain(
    texts: &[&str],
    post: usize,
    settings: &Settings,
    context: &impl GlobalContext,
    monitor: &dyn Monitor,
) -> Result<Vec<ExplainedSegment>, Cancelled> {
    let Selection { batch, kept, .. } = select(texts, settings, context, monitor)?;
    let mut explained = Vec::new();
    segment_and_inspect(texts[post], settings, context, |segment, phrases, range| {
        let node = batch
            .nodes
            .iter()
            .position(|node| node.first_use.key == segment.key)
            .filter(|_| !segment.is_noise);
        let rank = node.and_then(|node| kept.iter().position(|&other| other == node));
        let evidence =
            node.map(|node| &batch.nodes[node]).filter(|_| !settings.paper).map(|node| {
                let probability = node.name_probability();
                let capitalised = node.capitalised_uses;
                let uses = node.telling_uses;
                let seen = if uses > 0 {
                    format!("; capitalised in {capitalised} of {uses} uses in mid-sentence")
                } else {
                    String::new()
                };
                (probability, format!("{:.0}% likely a name{seen}", 100.0 * probability))
            });
        let reason = match (node, rank, evidence) {
            (None, ..) => "Noise: slang, repeated letters or a hashtag".into(),
            (_, Some(rank), Some((_, evidence))) => format!("Rank {}; {evidence}", rank + 1),
            (_, Some(rank), None) => format!("Rank {}, within the top {}", rank + 1, kept.len()),
            (_, None, Some((0.0, _))) => {
                "A date, number, title or other word that is never a name".into()
            }
            (_, None, Some((probability, evidence))) if probability < LIKELY_NAME => {
                format!("Only {evidence}")
            }
            _ => format!("Its score is below the top {}", kept.len()),
        };
        let of = |part: std::ops::Range<usize>| {
            phrases.stickiness(range.start + part.start..range.start + part.end)
        };
        explained.push(ExplainedSegment {
            text: segment.span.of(texts[post]).into(),
            stickiness: of(0..range.len()).unwrap_or(0.0),
            stickiness_apart: (range.len() > 1).then(|| {
                best_split(range.len(), range.len() - 1, of).into_iter().filter_map(of).sum()
            }),
            is_title: phrases.get(range.clone()).is_some_and(|phrase| phrase.is_title),
            is_kept: rank.is_some(),
            reason,
        });
    });
    Ok(explained)
}
