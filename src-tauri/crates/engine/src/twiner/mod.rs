//! The `twiner` method: Li et al., SIGIR 2012. `docs/papers.md` maps the paper to these modules.

mod batch;
mod capitals;
mod context;
mod explain;
mod noise;
mod phrases;
mod schemes;
mod segmenter;
mod segments;
mod settings;
mod stickiness;
mod terms;

pub use batch::Batch;
pub use context::GlobalContext;
pub use explain::{ExplainedSegment, explain};
use schemes::Scores;
pub use segmenter::best_split;
pub use segments::{Segment, phrase_stickiness, segment_post};
pub use settings::{Scheme, Settings, Stickiness};
use twiner_text::{ByteSpan, Mention};

use crate::{Cancelled, Findings, Monitor};

/// By default, a segment is an entity from this probability on.
const LIKELY_NAME: f32 = 0.5;
/// The paper leaves K open. Without one, `paper` keeps one segment in this many.
const SEGMENTS_PER_ENTITY: usize = 8;

/// A batch, its scores, and the nodes that are entities, best first.
fn select<'a>(
    texts: &[&'a str],
    settings: &Settings,
    context: &impl GlobalContext,
    monitor: &dyn Monitor,
) -> Result<(Batch<'a>, Scores, Vec<usize>), Cancelled> {
    let batch = Batch::segment(texts, settings, context, monitor)?;
    let scores = Scores::of(&batch, settings, monitor)?;
    let mut kept =
        if settings.paper { (0..batch.nodes.len()).collect() } else { likely_names(&batch) };
    scores.sort(&mut kept, &batch);
    let default_k =
        if settings.paper { kept.len().div_ceil(SEGMENTS_PER_ENTITY) } else { kept.len() };
    kept.truncate(settings.top_k.map_or(default_k, |k| k as usize));
    Ok((batch, scores, kept))
}

/// For each entity, best first, the post and the span of each of its uses.
pub fn ranked_uses(
    texts: &[&str],
    settings: &Settings,
    context: &impl GlobalContext,
    monitor: &dyn Monitor,
) -> Result<Vec<Vec<(usize, ByteSpan)>>, Cancelled> {
    let (batch, _, kept) = select(texts, settings, context, monitor)?;
    let mut uses = batch.uses_by_node();
    Ok(kept.into_iter().map(|node| std::mem::take(&mut uses[node])).collect())
}

pub fn analyze(
    texts: &[&str],
    settings: &Settings,
    context: &impl GlobalContext,
    monitor: &dyn Monitor,
) -> Result<Findings, Cancelled> {
    let (batch, scores, kept) = select(texts, settings, context, monitor)?;
    let ranked: Vec<_> = kept.iter().map(|&node| scores.of_node(node, &batch)).collect();
    let entities = if settings.paper {
        let relative = ranked.iter().map(|segment| (segment.score / ranked[0].score) as f32);
        kept.into_iter().zip(relative).collect()
    } else {
        with_probabilities(kept, &batch)
    };
    Ok(Findings {
        mentions: batch.mentions(&entities),
        graph: Some(scores.graph),
        scores: ranked,
        lookups: None,
    })
}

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
