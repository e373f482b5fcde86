//! Which segments of a batch are entities.

use twiner_text::{ByteSpan, Mention};

use super::{
    batch::Batch,
    context::GlobalContext,
    schemes::Scores,
    settings::{SEGMENTS_PER_ENTITY, Settings},
};
use crate::{Cancelled, Findings, Monitor};

/// By default, a segment is an entity from this probability on.
pub const LIKELY_NAME: f32 = 0.5;

/// A batch and its scores, with its nodes best first.
pub struct Selection<'a> {
    pub batch: Batch<'a>,
    pub scores: Scores,
    /// The nodes that are entities.
    pub kept: Vec<usize>,
    /// The nodes that only K keeps out.
    pub past_limit: Vec<usize>,
}

/// Segments and scores a batch, and keeps its best K segments.
pub fn select<'a>(
    texts: &[&'a str],
    settings: &Settings,
    context: &impl GlobalContext,
    monitor: &dyn Monitor,
) -> Result<Selection<'a>, Cancelled> {
    let batch = Batch::segment(texts, settings, context, monitor)?;
    let scores = Scores::of(&batch, settings, monitor)?;
    let mut kept =
        if settings.paper { (0..batch.nodes.len()).collect() } else { likely_names(&batch) };
    scores.sort(&mut kept, &batch);
    let default_k =
        if settings.paper { kept.len().div_ceil(SEGMENTS_PER_ENTITY) } else { kept.len() };
    let k = settings.top_k.map_or(default_k, |k| k as usize);
    let past_limit = kept.split_off(k.min(kept.len()));
    Ok(Selection { batch, scores, kept, past_limit })
}

/// For each entity, best first, the post and the span of each of its uses.
pub fn ranked_uses(
    texts: &[&str],
    settings: &Settings,
    context: &impl GlobalContext,
    monitor: &dyn Monitor,
) -> Result<Vec<Vec<(usize, ByteSpan)>>, Cancelled> {
    let Selection { batch, kept, .. } = select(texts, settings, context, monitor)?;
    let mut uses = batch.uses_by_node();
    Ok(kept.into_iter().map(|node| std::mem::take(&mut uses[node])).collect())
}

/// A batch's mentions, with its graph's size and its scores.
pub fn analyze(
    texts: &[&str],
    settings: &Settings,
    context: &impl GlobalContext,
    monitor: &dyn Monitor,
) -> Result<Findings, Cancelled> {
    let Selection { batch, scores, kept, past_limit } = select(texts, settings, context, monitor)?;
    let ranked: Vec<_> = kept.iter().map(|&node| scores.of_node(node, &batch)).collect();
    let entities = if settings.paper {
        let relative = ranked.iter().map(|segment| (segment.score / ranked[0].score) as f32);
        kept.into_iter().zip(relative).collect()
    } else {
        with_probabilities(kept, &batch)
    };
    let past_limit = match past_limit.is_empty() {
        true => Vec::new(),
        false => batch.mentions(&with_probabilities(past_limit, &batch)),
    };
    Ok(Findings {
        mentions: batch.mentions(&entities),
        past_limit,
        graph: Some(scores.graph),
        scores: ranked,
        lookups: None,
        ..Findings::default()
    })
}

/// The mentions of [`analyze`], without the walk where they do not depend on it.
pub fn tag(
    texts: &[&str],
    settings: &Settings,
    context: &impl GlobalContext,
    monitor: &dyn Monitor,
) -> Result<Vec<Vec<Mention>>, Cancelled> {
    if settings.paper || settings.top_k.is_some() {
        return Ok(analyze(texts, settings, context, monitor)?.mentions);
    }
    let batch = Batch::segment(texts, settings, context, monitor)?;
    Ok(batch.mentions(&with_probabilities(likely_names(&batch), &batch)))
}

fn likely_names(batch: &Batch) -> Vec<usize> {
    let is_likely = |&node: &usize| batch.nodes[node].name_probability() >= LIKELY_NAME;
    (0..batch.nodes.len()).filter(is_likely).collect()
}

fn with_probabilities(nodes: Vec<usize>, batch: &Batch) -> Vec<(usize, f32)> {
    nodes.into_iter().map(|node| (node, batch.nodes[node].name_probability())).collect()
}
