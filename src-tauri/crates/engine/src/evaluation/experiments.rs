//! The experiments of the 2012 paper's section 5.3, on any labels. Types play no part in them.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use twiner_knowledge::Pack;
use twiner_text::ByteSpan;

use super::{
    labelled::LabelledPost,
    matching::{Counts, Rules},
};
use crate::{
    hybrid::Tagger,
    monitor::{Cancelled, Monitor},
    twiner::{self, Scheme, Settings, Stickiness},
    words::squeezed,
};

/// The paper keeps K above 50.
const LEAST_K: usize = 51;
/// Its figure of precision ends here.
const MOST_PRECISION_K: usize = 200;

/// The results, by the paper's tables and figures.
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

/// How a ranking scheme does with its top K names.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SchemeResult {
    pub scheme: String,
    pub k: u32,
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
}

/// The names that a method found, best first. Each is a list of its uses: a post and a span.
type Ranking = Vec<Vec<(usize, ByteSpan)>>;

/// The labelled posts are the batch, as in the paper. `tagger` must not have learnt from them.
pub fn experiments(
    posts: &[LabelledPost],
    rules: &Rules,
    pack: &Pack,
    tagger: &Tagger,
    monitor: &dyn Monitor,
) -> Result<Experiments, Cancelled> {
    let batch = LabelledBatch::new(posts, rules, pack, monitor);
    let published = Settings { paper: true, top_k: Some(u32::MAX), ..Settings::default() };

    let mut segmentation = Vec::new();
    for settings in stickiness_variants(published) {
        segmentation.push((settings.stickiness_name(), batch.share_kept_whole(&settings)?));
    }
    let mut schemes = Vec::new();
    for scheme in Scheme::ALL {
        let ranking = batch.rank(&Settings { scheme, ..published })?;
        schemes.push(batch.at_best_k(scheme, &ranking));
    }
    let rankings = [
        ("Hybrid", rank_by_confidence(&batch.texts, tagger, monitor)?),
        ("TwiNER", batch.rank(&Settings::default())?),
        ("As published", batch.rank(&published)?),
    ];
    let curves = rankings.map(|(name, ranking)| (name.to_owned(), batch.precision_at_k(&ranking)));
    Ok(Experiments { segmentation, schemes, precision_at_k: curves.into() })
}

/// The eight rows of table 4.
fn stickiness_variants(base: Settings) -> Vec<Settings> {
    let mut variants = Vec::new();
    for stickiness in [Stickiness::Scp, Stickiness::Pmi] {
        for wikipedia_factor in [false, true] {
            for length_normalisation in [false, true] {
                variants.push(Settings {
                    stickiness,
                    wikipedia_factor,
                    length_normalisation,
                    ..base
                });
            }
        }
    }
    variants
}

struct LabelledBatch<'a> {
    texts: Vec<&'a str>,
    /// For each post, the spans of its labels as they are scored.
    labels: Vec<Vec<ByteSpan>>,
    label_count: u32,
    rules: &'a Rules,
    pack: &'a Pack,
    monitor: &'a dyn Monitor,
}

impl<'a> LabelledBatch<'a> {
    fn new(
        posts: &'a [LabelledPost],
        rules: &'a Rules,
        pack: &'a Pack,
        monitor: &'a dyn Monitor,
    ) -> Self {
        let mut labels: Vec<Vec<_>> = Vec::new();
        for post in posts {
            labels.push(
                post.labels
                    .iter()
                    .filter_map(|label| rules.scored(&post.text, label.span))
                    .collect(),
            );
        }
        let texts = posts.iter().map(|post| post.text.as_str()).collect();
        let label_count = labels.iter().flatten().count() as u32;
        Self { texts, labels, label_count, rules, pack, monitor }
    }

    /// The share of the labels that are exactly one segment.
    fn share_kept_whole(&self, settings: &Settings) -> Result<f64, Cancelled> {
        let per_post = self.texts.par_iter().zip(&self.labels).map(|(text, labels)| {
            self.monitor.check()?;
            let segments = twiner::segment_post(text, settings, self.pack).segments;
            Ok(segments.iter().filter(|segment| labels.contains(&segment.span)).count())
        });
        let whole = per_post.sum::<Result<usize, Cancelled>>()?;
        Ok(whole as f64 / f64::from(self.label_count.max(1)))
    }

    fn rank(&self, settings: &Settings) -> Result<Ranking, Cancelled> {
        twiner::ranked_uses(&self.texts, settings, self.pack, self.monitor)
    }

    /// For each name, how many of its uses are scored, and how many of those are labels. A name
    /// with no scored use, such as a handle, is left out.
    fn count_uses(&self, ranking: &Ranking) -> Vec<Counts> {
        let mut names = Vec::new();
        for uses in ranking {
            let mut counts = Counts::default();
            for &(post, span) in uses {
                if let Some(span) = self.rules.scored(self.texts[post], span) {
                    counts.found += 1;
                    counts.correct += u32::from(self.labels[post].contains(&span));
                }
            }
            if counts.found > 0 {
                names.push(counts);
            }
        }
        names
    }

    /// The scores of the top K names, at the smallest K with the best F1.
    fn at_best_k(&self, scheme: Scheme, ranking: &Ranking) -> SchemeResult {
        let names = self.count_uses(ranking);
        let least_k = LEAST_K.min(names.len());
        let mut top_k = Counts { labelled: self.label_count, ..Counts::default() };
        let mut best = top_k;
        let mut best_k = 1;
        for (name, k) in names.into_iter().zip(1..) {
            top_k = top_k + name;
            if k == least_k || (k > least_k && top_k.f1() > best.f1()) {
                best = top_k;
                best_k = k;
            }
        }
        SchemeResult {
            scheme: scheme.name().into(),
            k: best_k as u32,
            precision: best.precision(),
            recall: best.recall(),
            f1: best.f1(),
        }
    }

    /// For each K from 1, the share of the top K names that are labelled at least once.
    fn precision_at_k(&self, ranking: &Ranking) -> Vec<f64> {
        let mut curve = Vec::new();
        let mut labelled_names = 0;
        for (name, k) in self.count_uses(ranking).into_iter().take(MOST_PRECISION_K).zip(1..) {
            labelled_names += u32::from(name.correct > 0);
            curve.push(f64::from(labelled_names) / f64::from(k));
        }
        curve
    }
}

/// The tagger's names, by their summed confidence.
fn rank_by_confidence(
    texts: &[&str],
    tagger: &Tagger,
    monitor: &dyn Monitor,
) -> Result<Ranking, Cancelled> {
    #[derive(Default)]
    struct Name {
        confidence: f32,
        uses: Vec<(usize, ByteSpan)>,
    }

    let mut by_spelling = BTreeMap::<String, Name>::new();
    for (post, mentions) in tagger.tag(texts, monitor)?.into_iter().enumerate() {
        for mention in mentions {
            let name = by_spelling.entry(squeezed(mention.span.of(texts[post]))).or_default();
            name.confidence += mention.confidence;
            name.uses.push((post, mention.span));
        }
    }
    let mut names: Vec<_> = by_spelling.into_values().collect();
    names.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    Ok(names.into_iter().map(|name| name.uses).collect())
}
