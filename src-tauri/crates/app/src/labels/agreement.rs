//! How far two annotators agree, and settling the rest into a gold set.

use serde::Serialize;
use twiner_engine::evaluation::{AgreementScores, Measure, TwiceLabelled, Verdict};
use twiner_store::{
    Annotation, Annotations, LabelType, LabelTypeId, Sample, SampleId, Status, Topic, UserFile,
};
use twiner_text::Label;

use super::{
    annotators,
    marks::MarkedPost,
    samples::{all_posts, read_sample},
    types::Types,
};
use crate::{
    collection::Collection,
    error::{LabelError, Result},
};

/// The annotator that holds a sample's settled labels.
const GOLD: &str = "Gold";

/// How far two annotators agree in one sample.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Agreement {
    /// Those that both have finished.
    pub posts: u32,
    /// With the same span and type, and with the same span.
    pub typed: Measure,
    pub untyped: Measure,
    pub by_type: Vec<(LabelType, f64)>,
    /// Cohen's kappa on each word's type, or its having none.
    pub kappa: Option<f64>,
    pub disagreements: Vec<Disagreement>,
    /// How many posts the gold set has.
    pub gold_posts: u32,
}

/// A post that the two labelled differently.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Disagreement {
    pub first: MarkedPost,
    pub second: MarkedPost,
    /// In the gold set: open if it is not settled, skipped if it was dropped.
    pub settled: Status,
}

/// Compares two annotators on the posts that both have finished.
pub fn agreement(
    collection: &Collection,
    sample: SampleId,
    first: &str,
    second: &str,
) -> Result<Agreement> {
    let sample = collection.read(|user| read_sample(user, collection.id(), sample))?;
    let types = collection.read(|user| Types::read(user, collection.id()))?;
    let posts = collection.read(|user| finished_by_both(user, &sample, first, second))?;
    let gold = collection.read(|user| match annotators::find(user, &sample, GOLD)? {
        Some(gold) => Ok(user.annotations(gold.id)?),
        None => Ok(Annotations::new()),
    })?;

    let mut disagreements = Vec::new();
    for post in posts.iter().filter(|post| !post.agrees()) {
        disagreements.push(Disagreement {
            first: MarkedPost::new(post.position, &post.text, Status::Done, &post.first, &types),
            second: MarkedPost::new(post.position, &post.text, Status::Done, &post.second, &types),
            settled: status_in(&gold, post.position),
        });
    }
    let type_ids: Vec<_> = types.all.iter().map(|kind| kind.id).collect();
    let scores = AgreementScores::new(&posts, &type_ids);
    let by_type = scores.by_type.iter().filter_map(|&(id, f1)| Some((types.get(id)?.clone(), f1)));
    Ok(Agreement {
        posts: posts.len() as u32,
        by_type: by_type.collect(),
        typed: scores.typed,
        untyped: scores.untyped,
        kappa: scores.kappa,
        disagreements,
        gold_posts: gold.values().filter(|found| found.status == Status::Done).count() as u32,
    })
}

/// Settles the disagreement at `position`, or else every open one. The posts that the two agree on
/// join the gold set too.
pub fn settle(
    collection: &Collection,
    sample: SampleId,
    first: &str,
    second: &str,
    position: Option<u32>,
    verdict: Verdict,
) -> Result<()> {
    if first.eq_ignore_ascii_case(GOLD) || second.eq_ignore_ascii_case(GOLD) {
        return Err(LabelError::SettlingGold.into());
    }
    collection.write(Topic::Labels, |user| {
        let sample = read_sample(user, collection.id(), sample)?;
        let posts = finished_by_both(user, &sample, first, second)?;
        if position.is_some_and(|position| posts.iter().all(|post| post.position != position)) {
            return Err(LabelError::PostNotInCommon.into());
        }
        let gold = annotators::person(user, &sample, GOLD)?;
        let settled = user.annotations(gold)?;
        let mut changed = Annotations::new();
        for post in posts {
            let is_chosen = position == Some(post.position);
            let is_open = status_in(&settled, post.position) == Status::Open;
            if is_chosen || (is_open && (position.is_none() || post.agrees())) {
                let (labels, stays) = post.settle(verdict);
                let status = if stays { Status::Done } else { Status::Skipped };
                changed.insert(post.position, Annotation { status, labels });
            }
        }
        user.set_blind(gold, false)?;
        Ok(user.edit(gold, "settled a disagreement", position.unwrap_or(0), &changed)?)
    })
}

fn finished_by_both(
    user: &UserFile,
    sample: &Sample,
    first: &str,
    second: &str,
) -> Result<Vec<TwiceLabelled<LabelTypeId>>> {
    let first_id = annotators::named(user, sample, first)?.id;
    let second_id = annotators::named(user, sample, second)?.id;
    if first_id == second_id {
        return Err(LabelError::SameAnnotator.into());
    }
    let types = Types::read(user, sample.collection)?;
    let firsts = user.annotations(first_id)?;
    let seconds = user.annotations(second_id)?;
    let mut posts = Vec::new();
    for (post, position) in all_posts(user, sample.id)?.into_iter().zip(0..) {
        if let Some(first) = finished_labels(&firsts, position, &types)
            && let Some(second) = finished_labels(&seconds, position, &types)
        {
            posts.push(TwiceLabelled { position, text: post.text, first, second });
        }
    }
    if posts.is_empty() {
        return Err(LabelError::NothingInCommon(first.into(), second.into()).into());
    }
    Ok(posts)
}

/// With their types after merges. `None` if the post is not finished.
fn finished_labels(
    annotations: &Annotations,
    position: u32,
    types: &Types,
) -> Option<Vec<Label<LabelTypeId>>> {
    let finished = annotations.get(&position).filter(|found| found.status == Status::Done)?;
    Some(finished.labels.iter().map(|label| types.merged(label)).collect())
}

fn status_in(annotations: &Annotations, position: u32) -> Status {
    annotations.get(&position).map_or(Status::Open, |found| found.status)
}
