//! A closer look at TwiNER on a sample: its paper's experiments, and its choices in one post.

use twiner_engine::{
    Unwatched,
    evaluation::{self, Experiments},
    hybrid::Tagger,
    twiner::{self, ExplainedSegment, Settings},
};
use twiner_store::SampleId;

use super::{query::EvaluationQuery, test_set::TestSet};
use crate::{
    collection::Collection,
    error::{Error, LabelError, Result},
    labels::samples::all_posts,
    progress::Progress,
    recognisers,
};

/// The 2012 paper's tables 4 and 5, and precision at K.
pub fn experiments(
    collection: &Collection,
    query: &EvaluationQuery,
    progress: &Progress,
) -> Result<Experiments> {
    let TestSet { labelled, rules, .. } = TestSet::read(collection, query)?;
    progress.begin("Running the experiments", 0);
    let pack = recognisers::pack(collection)?;
    // An adapted tagger may have learnt from these very labels.
    let tagger = Tagger::built_in();
    Ok(evaluation::experiments(&labelled.posts, &rules, &pack, tagger, progress)?)
}

/// A post's text, and how TwiNER splits it with its sample as the batch.
pub fn explain(
    collection: &Collection,
    sample: SampleId,
    position: u32,
    settings: &Settings,
) -> Result<(String, Vec<ExplainedSegment>)> {
    settings.check().map_err(Error::Setting)?;
    let posts = collection.read(|user| all_posts(user, sample))?;
    let post = posts.get(position as usize).ok_or(LabelError::PastLastPost(posts.len() as u32))?;
    let texts: Vec<_> = posts.iter().map(|post| post.text.as_str()).collect();
    let pack = recognisers::pack(collection)?;
    let segments = twiner::explain(&texts, position as usize, settings, &*pack, &Unwatched)?;
    Ok((post.text.clone(), segments))
}
