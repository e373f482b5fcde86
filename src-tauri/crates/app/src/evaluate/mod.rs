//! Scoring methods against one annotator's labels of one sample. Corrections play no part.

mod report;
mod systems;

use serde::{Deserialize, Serialize};
use twiner_engine::{
    Method,
    evaluation::{
        self, Comparison, ErrorKind, Experiments, Misses, Rules, Scores, Tally, unlabelled_types,
    },
    lookup::Decision,
    twiner::{self, ExplainedSegment, Settings},
};
use twiner_store::Sample;
use twiner_text::{EntityType, Label, LookupStats, Post};

use crate::{Error, Library, Progress, Result, Toolkit, counted, labels::Truth};

/// Resampling fewer gives intervals that are too narrow.
const FEWEST_LABELS: usize = 30;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct EvaluationQuery {
    pub sample: u32,
    pub annotator: String,
    pub method: Method,
    /// Scores the other methods too, and the systems whose predictions were imported.
    pub compares_all: bool,
    /// Scores what the method found when it read each post's whole day, not only the sample.
    pub by_day: bool,
    pub rules: Rules,
    /// Compares systems by their typed scores, where both have them.
    pub typed: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Evaluation {
    pub sample: String,
    pub annotator: String,
    pub posts: u32,
    pub labels: u32,
    pub accepted_suggestions: u32,
    /// `sample` or `day`.
    pub batch: String,
    /// What the reader must know to cite the scores.
    pub notes: Vec<String>,
    pub systems: Vec<SystemResult>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SystemResult {
    pub method: String,
    pub description: String,
    pub gives_types: bool,
    #[serde(flatten)]
    pub scores: Scores,
    /// Against each other system, by its name.
    pub comparisons: Vec<(String, Comparison)>,
    pub errors: Vec<SpanError>,
    /// These two for the look-up method only.
    pub lookups: Option<LookupStats>,
    pub misses: Option<Misses>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SpanError {
    /// Of the post, in its sample.
    pub position: u32,
    pub kind: ErrorKind,
    pub labelled: Option<(String, Option<EntityType>)>,
    pub found: Option<(String, Option<EntityType>)>,
}

/// What is scored against.
struct Ground {
    sample: Sample,
    posts: Vec<Post>,
    truth: Truth,
    rules: Rules,
}

impl Library {
    pub(crate) fn evaluated_methods(&self, query: &EvaluationQuery) -> Result<Vec<Method>> {
        Ok(if query.compares_all {
            query.method.with_peers(self.has_index()?)
        } else {
            vec![query.method]
        })
    }

    fn twiner_toolkit(&self, sample: &Sample) -> Result<Toolkit> {
        self.plain_toolkit(Some(sample.collection), &Method::Twiner(Settings::default()))
    }

    fn ground(&self, query: &EvaluationQuery) -> Result<Ground> {
        let sample = self.sample(query.sample)?;
        let (posts, annotator) =
            (self.sample_posts(sample.id)?, self.annotator(&sample, &query.annotator)?);
        let truth = self.truth(&sample, &posts, &annotator)?;
        if annotator.is_system || truth.posts.is_empty() {
            return Err(Error::failed(format!(
                "“{}” is no person with finished posts in “{}”.",
                annotator.name, sample.name
            )));
        }
        let rules = Rules {
            ignored_types: [query.rules.ignored_types.clone(), unlabelled_types(&truth.posts)]
                .concat(),
            ..query.rules
        };
        Ok(Ground { sample, posts, truth, rules })
    }

    pub fn evaluate(&self, query: &EvaluationQuery, progress: &Progress) -> Result<Evaluation> {
        let ground = self.ground(query)?;
        let mut notes = ground.notes(query);
        let systems = self.systems(&ground, query, &mut notes, progress)?;
        let covered = |(position, _): &(&u32, _)| {
            systems.iter().all(|system| system.found[**position as usize].is_some())
        };
        let scored: Vec<_> =
            ground.truth.positions.iter().zip(&ground.truth.posts).filter(covered).collect();
        if scored.is_empty() {
            return Err(Error::failed("No labelled post has an answer from every system."));
        }
        let uncovered = (ground.truth.posts.len() - scored.len()) as u32;
        notes.extend((uncovered > 0).then(|| {
            format!(
                "Left out for all: {} that some system has no answer for.",
                counted(uncovered, "labelled post")
            )
        }));

        let labels = || scored.iter().flat_map(|(_, post)| &post.labels);
        let are_labels_typed = labels().all(|label| label.kind.is_some());
        let tally = |system: &systems::System| -> Vec<Tally<EntityType>> {
            let found =
                |position: u32| system.found[position as usize].as_deref().unwrap_or_default();
            scored
                .iter()
                .map(|&(&position, post)| {
                    ground.rules.tally(&post.text, &post.labels, found(position))
                })
                .collect()
        };
        let tallies: Vec<_> = systems.iter().map(tally).collect();
        let is_typed = |at: usize| query.typed && are_labels_typed && systems[at].gives_types();
        let result = |at: usize| {
            let compare = |other: usize| {
                (
                    systems[other].name.clone(),
                    evaluation::compare(
                        [&tallies[at], &tallies[other]],
                        is_typed(at) && is_typed(other),
                    ),
                )
            };
            let errors = tallies[at].iter().zip(&scored).flat_map(|(tally, &(&position, post))| {
                let shown =
                    |label: &Label<EntityType>| (label.span.of(&post.text).to_owned(), label.kind);
                tally.errors(is_typed(at)).map(move |(kind, labelled, found)| SpanError {
                    position,
                    kind,
                    labelled: labelled.map(shown),
                    found: found.map(shown),
                })
            });
            let decided = |decisions: &'_ Vec<Vec<Decision>>| {
                let (own, mut misses) =
                    (|position: &u32| &decisions[*position as usize], Misses::default());
                scored
                    .iter()
                    .for_each(|(position, post)| misses.add(post, own(position), &ground.rules));
                (Decision::stats(scored.iter().flat_map(|(position, _)| own(position))), misses)
            };
            let (lookups, misses) = systems[at].decisions.as_ref().map(decided).unzip();
            SystemResult {
                lookups,
                misses,
                method: systems[at].name.clone(),
                description: systems[at].description.clone(),
                gives_types: systems[at].gives_types(),
                scores: Scores::new(&tallies[at], are_labels_typed),
                comparisons: (0..systems.len()).filter(|&other| other != at).map(compare).collect(),
                errors: errors.collect(),
            }
        };
        let accepted_suggestions = labels().filter(|label| label.was_suggested).count() as u32;
        notes.push(match accepted_suggestions {
            0 => "No label was an accepted suggestion.".into(),
            accepted => format!(
                "Accepted suggestions, which flatter the method that made them: {}.",
                counted(accepted, "label")
            ),
        });
        Ok(Evaluation {
            sample: ground.sample.name.clone(),
            annotator: query.annotator.clone(),
            posts: scored.len() as u32,
            labels: labels().count() as u32,
            accepted_suggestions,
            batch: if query.by_day { "day" } else { "sample" }.into(),
            notes,
            systems: (0..systems.len()).map(result).collect(),
        })
    }

    /// The 2012 paper's tables 4 and 5, and precision at K.
    pub fn experiments(&self, query: &EvaluationQuery, progress: &Progress) -> Result<Experiments> {
        let ground = self.ground(query)?;
        progress.begin("Running the experiments", 0);
        Ok(evaluation::experiments(
            &ground.truth.posts,
            &ground.rules,
            self.twiner_toolkit(&ground.sample)?.models(),
            progress,
        )?)
    }

    /// A post's text, and how TwiNER splits it with its sample as the batch.
    pub fn explain(
        &self,
        sample: u32,
        position: u32,
        settings: &Settings,
    ) -> Result<(String, Vec<ExplainedSegment>)> {
        settings.check().map_err(Error::invalid)?;
        let posts = self.sample_posts(sample)?;
        let texts: Vec<_> = posts.iter().map(|post| post.text.as_str()).collect();
        let text = texts.get(position as usize).ok_or_else(|| {
            Error::invalid(format!("The sample has only {}.", counted(texts.len() as u32, "post")))
        })?;
        Ok((
            (*text).into(),
            twiner::explain(
                &texts,
                position as usize,
                settings,
                self.twiner_toolkit(&self.sample(sample)?)?.pack(),
                &Progress::default(),
            )?,
        ))
    }
}

impl Ground {
    fn notes(&self, query: &EvaluationQuery) -> Vec<String> {
        let ignored: Vec<_> = self.rules.ignored_types.iter().map(|kind| kind.code()).collect();
        let notes = [
            (true, format!("{}.", self.sample.origin)),
            (
                self.truth.posts.iter().map(|post| post.labels.len()).sum::<usize>()
                    < FEWEST_LABELS,
                format!(
                    "With fewer than {FEWEST_LABELS} labels, neither the scores nor their intervals can be trusted."
                ),
            ),
            (
                self.sample.kind == "unsure",
                "These are the hardest posts, so the scores do not describe the collection.".into(),
            ),
            (
                true,
                format!(
                    "The batch was {}, and corrections were not applied.",
                    if query.by_day { "each post’s whole day" } else { "the sample" }
                ),
            ),
            (
                true,
                format!(
                    "Spans that are only {} are left out on both sides.",
                    if self.rules.hashtags { "handles" } else { "handles or hashtags" }
                ),
            ),
            (self.rules.overlap, "Any overlap with a label counts as right.".into()),
            (
                !ignored.is_empty(),
                format!(
                    "Not labelled here, and so left out on both sides: {}.",
                    ignored.join(", ")
                ),
            ),
            (
                self.truth.unscored_labels > 0,
                format!(
                    "Left out for a type that is no name: {}.",
                    counted(self.truth.unscored_labels, "label")
                ),
            ),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
    }
}
