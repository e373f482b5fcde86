//! The experiments of the 2012 paper's section 5.3, on any labels.

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;
use twiner_knowledge::Pack;
use twiner_text::ByteSpan;

use super::{Counts, LabelledPost, Rules};
use crate::{
    Cancelled, Monitor,
    hybrid::Tagger,
    twiner::{self, Scheme, Settings, Stickiness},
    words::squeezed,
};

/// The paper keeps K above this, and draws precision up to the other.
const LEAST_K: usize = 51;
const MOST_PRECISION_K: usize = 200;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Experiments {
    /// Table 4: for each stickiness, the share of the labels that are exactly one segment.
    pub segmentation: Vec<(String, f64)>,
    /// Table 5. Each K is the best one for these very labels.
    pub schemes: Vec<SchemeResult>,
    /// Figure 4: for each method, the share of its top 1, 2, … names that are labelled somewhere.
    pub precision_at_k: Vec<(String, Vec<f64>)>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SchemeResult {
    pub scheme: String,
    pub k: u32,
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
}

/// The uses of each name that a method found, best first.
type Ranked = Vec<Vec<(usize, ByteSpan)>>;

/// The labelled posts are the batch, as in the paper.
pub fn experiments(
    posts: &[LabelledPost],
    rules: &Rules,
    pack: &Pack,
    tagger: &Tagger,
    monitor: &dyn Monitor,
) -> Result<Experiments, Cancelled> {
    let texts: Vec<_> = posts.iter().map(|post| post.text.as_str()).collect();
    let spans = |post: &LabelledPost| {
        post.labels.iter().filter_map(|label| rules.scored(&post.text, label.span)).collect()
    };
    let gold: Vec<Vec<_>> = posts.iter().map(spans).collect();
    let labelled = gold.iter().map(Vec::len).sum::<usize>() as u32;
    let counts = |ranked: Ranked| -> Vec<Counts> {
        let count = |(post, span): (usize, _)| {
            Some(Counts {
                correct: gold[post].contains(&rules.scored(texts[post], span)?).into(),
                found: 1,
                labelled: 0,
            })
        };
        ranked
            .into_iter()
            .map(|uses| Counts::sum(uses.into_iter().filter_map(count)))
            .filter(|name| name.found > 0)
            .collect()
    };
    let paper = Settings { paper: true, top_k: Some(u32::MAX), ..Settings::default() };
    let ranked = |settings| twiner::ranked_uses(&texts, &settings, pack, monitor).map(counts);

    let variant = |bits: u8| {
        let stickiness = if bits < 4 { Stickiness::Scp } else { Stickiness::Pmi };
        let settings = Settings {
            stickiness,
            length_normalisation: bits & 1 > 0,
            wikipedia_factor: bits & 2 > 0,
            ..paper
        };
        let whole = |(text, gold): (&&str, &Vec<_>)| {
            twiner::segment_post(text, &settings, pack)
                .segments
                .iter()
                .filter(|segment| gold.contains(&segment.span))
                .count()
        };
        (
            settings.stickiness_name(),
            texts.par_iter().zip(&gold).map(whole).sum::<usize>() as f64
                / f64::from(labelled.max(1)),
        )
    };
    let at_best_k = |scheme: Scheme| {
        let names = ranked(Settings { scheme, ..paper })?;
        let totals = running_totals(&names, labelled)
            .enumerate()
            .skip(LEAST_K.min(names.len()).saturating_sub(1));
        let (rank, best) =
            totals.min_by(|(_, a), (_, b)| b.f1().total_cmp(&a.f1())).unwrap_or_default();
        Ok(SchemeResult {
            scheme: scheme.name().into(),
            k: rank as u32 + 1,
            precision: best.precision(),
            recall: best.recall(),
            f1: best.f1(),
        })
    };
    let curve = |name: &str, names: Vec<Counts>| {
        let each: Vec<_> = names
            .iter()
            .take(MOST_PRECISION_K)
            .map(|name| Counts { correct: name.correct.min(1), found: 1, labelled: 0 })
            .collect();
        (name.to_owned(), running_totals(&each, 0).map(Counts::precision).collect())
    };
    Ok(Experiments {
        segmentation: (0..8).map(variant).collect(),
        schemes: Scheme::ALL.into_iter().map(at_best_k).collect::<Result<_, _>>()?,
        precision_at_k: vec![
            curve("Hybrid", counts(by_confidence(&texts, tagger, monitor)?)),
            curve("TwiNER", ranked(Settings::default())?),
            curve("As published", ranked(paper)?),
        ],
    })
}

fn running_totals(names: &[Counts], labelled: u32) -> impl Iterator<Item = Counts> {
    names.iter().scan(Counts { labelled, ..Counts::default() }, |total, &name| {
        *total = *total + name;
        Some(*total)
    })
}

/// The built-in tagger's names, by their summed confidence. An adapted one may know these labels.
fn by_confidence(
    texts: &[&str],
    tagger: &Tagger,
    monitor: &dyn Monitor,
) -> Result<Ranked, Cancelled> {
    let mut names = HashMap::<String, (f32, Vec<_>)>::default();
    for (post, mentions) in tagger.tag(texts, monitor)?.into_iter().enumerate() {
        for mention in mentions {
            let (confidence, uses) =
                names.entry(squeezed(mention.span.of(texts[post]))).or_default();
            *confidence += mention.confidence;
            uses.push((post, mention.span));
        }
    }
    let mut names: Vec<_> = names.into_iter().collect();
    names.sort_by(|(a, (first, _)), (b, (second, _))| second.total_cmp(first).then(a.cmp(b)));
    Ok(names.into_iter().map(|(_, (_, uses))| uses).collect())
}
