//! How far two annotators agree, and settling the rest into a gold set.

use serde::{Deserialize, Serialize};
use twiner_engine::evaluation::{Counts, Measure, Tally, cohens_kappa};
use twiner_store::{Annotation, Annotations, LabelType, Sample, Status};
use twiner_text::{ByteSpan, Label, tokenize};

use super::{MarkedPost, Types, editing::person};
use crate::{Error, Library, Result};

/// The annotator that holds a sample's settled labels.
const GOLD: &str = "Gold";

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

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Disagreement {
    pub first: MarkedPost,
    pub second: MarkedPost,
    /// In the gold set: open if it is not settled, skipped if it was dropped.
    pub settled: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    First,
    Second,
    /// Only the labels that both gave.
    Shared,
    /// Leaves the post out of the gold set, as the 2012 paper does.
    Drop,
}

/// A post that both annotators have finished.
struct Pair {
    position: u32,
    text: String,
    labels: [Vec<Label<u32>>; 2],
}

impl Pair {
    fn shared(&self) -> Vec<Label<u32>> {
        let [first, second] = &self.labels;
        first
            .iter()
            .filter(|a| second.iter().any(|b| (a.span, a.kind) == (b.span, b.kind)))
            .cloned()
            .collect()
    }

    fn agrees(&self) -> bool {
        self.labels.iter().all(|labels| labels.len() == self.shared().len())
    }
}

impl Library {
    fn pairs(&self, sample: &Sample, names: [&str; 2], types: &Types) -> Result<Vec<Pair>> {
        let [first, second] =
            [self.annotator(sample, names[0])?.id, self.annotator(sample, names[1])?.id];
        if first == second {
            return Err(Error::invalid("Choose two different annotators."));
        }
        let (posts, user) = (self.sample_posts(sample.id)?, self.user.lock());
        let annotations = [user.annotations(first)?, user.annotations(second)?];
        let pair = |(post, position): (twiner_text::Post, u32)| {
            let [first, second] = annotations
                .each_ref()
                .map(|all| all.get(&position).filter(|found| found.status == Status::Done));
            let labels = [first?, second?]
                .map(|found| found.labels.iter().map(|label| types.merged(label)).collect());
            Some(Pair { position, text: post.text, labels })
        };
        let pairs: Vec<_> = posts.into_iter().zip(0..).filter_map(pair).collect();
        if pairs.is_empty() {
            Err(Error::failed(format!(
                "“{}” and “{}” have not both finished any post.",
                names[0], names[1]
            )))
        } else {
            Ok(pairs)
        }
    }

    pub fn agreement(&self, sample: u32, first: &str, second: &str) -> Result<Agreement> {
        let sample = self.sample(sample)?;
        let types = self.types(sample.collection)?;
        let pairs = self.pairs(&sample, [first, second], &types)?;
        let gold = self
            .annotator(&sample, GOLD)
            .ok()
            .map(|gold| self.user.lock().annotations(gold.id))
            .transpose()?
            .unwrap_or_default();
        let tallies: Vec<_> = pairs
            .iter()
            .map(|pair| Tally::new(pair.labels[0].clone(), pair.labels[1].clone(), false))
            .collect();
        let counts =
            |typed, only| tallies.iter().map(|tally| tally.counts(typed, only)).collect::<Vec<_>>();
        let of_type = |kind: &LabelType| {
            Some(Counts::sum(counts(true, Some(kind.id))))
                .filter(|counts| counts.found + counts.labelled > 0)
                .map(|counts| (kind.clone(), counts.f1()))
        };
        let class = |labels: &[Label<u32>], word: ByteSpan| {
            labels.iter().find(|label| label.span.overlaps(word)).map(|label| label.kind)
        };
        let words = pairs.iter().flat_map(|pair| {
            tokenize(&pair.text)
                .map(|word| (class(&pair.labels[0], word.span), class(&pair.labels[1], word.span)))
        });
        let disagreement = |pair: &Pair| {
            let [first, second] = pair
                .labels
                .each_ref()
                .map(|labels| types.marked(pair.position, &pair.text, Status::Done, labels));
            Disagreement {
                first,
                second,
                settled: gold.get(&pair.position).map_or(Status::Open, |found| found.status),
            }
        };
        Ok(Agreement {
            posts: pairs.len() as u32,
            typed: Measure::new(&counts(true, None)),
            untyped: Measure::new(&counts(false, None)),
            by_type: types.0.iter().filter_map(of_type).collect(),
            kappa: cohens_kappa(words),
            disagreements: pairs.iter().filter(|pair| !pair.agrees()).map(disagreement).collect(),
            gold_posts: gold.values().filter(|found| found.status == Status::Done).count() as u32,
        })
    }

    /// Settles the disagreement at `position`, or else every open one. The posts that the two
    /// agree on join the gold set too.
    pub fn settle(
        &self,
        sample: u32,
        first: &str,
        second: &str,
        position: Option<u32>,
        verdict: Verdict,
    ) -> Result<()> {
        if [first, second].iter().any(|name| name.eq_ignore_ascii_case(GOLD)) {
            return Err(Error::invalid(
                "The gold set is the result of settling. Choose two other annotators.",
            ));
        }
        let sample = self.sample(sample)?;
        let pairs = self.pairs(&sample, [first, second], &self.types(sample.collection)?)?;
        if position.is_some_and(|position| !pairs.iter().any(|pair| pair.position == position)) {
            return Err(Error::invalid("The two have not both finished that post."));
        }
        let user = self.user.lock();
        user.atomically(|| {
            let gold = person(&user, &sample, GOLD)?;
            let (settled, mut changed) = (user.annotations(gold)?, Annotations::new());
            for pair in pairs {
                let is_open =
                    settled.get(&pair.position).is_none_or(|found| found.status == Status::Open);
                let verdict = if pair.agrees() { Verdict::First } else { verdict };
                if position == Some(pair.position)
                    || (is_open && (position.is_none() || pair.agrees()))
                {
                    let labels = match verdict {
                        Verdict::First | Verdict::Second => {
                            pair.labels[usize::from(verdict == Verdict::Second)].clone()
                        }
                        Verdict::Shared | Verdict::Drop => pair.shared(),
                    };
                    changed.insert(
                        pair.position,
                        Annotation {
                            status: if verdict == Verdict::Drop {
                                Status::Skipped
                            } else {
                                Status::Done
                            },
                            labels,
                        },
                    );
                }
            }
            user.set_blind(gold, false)?;
            Ok(user.edit(gold, "settled a disagreement", position.unwrap_or(0), &changed)?)
        })
    }
}
