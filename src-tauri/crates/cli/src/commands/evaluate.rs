//! `twiner evaluate`, `twiner explain` and `twiner learn`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use twiner_app::{
    EntityType, Error, Evaluation, EvaluationQuery, Experiments, Method, Result, Rules,
    TwinerSettings,
};

use crate::{
    OpenLibrary,
    options::{ENTITY_TYPES, MethodOptions, SampleOption, one_of},
    output::{json_lines, line, note, optional, table},
    progress::cancellable,
};

const BATCHES: &[(&str, bool)] = &[("sample", false), ("day", true)];
const SHOWN_K: [usize; 5] = [10, 25, 50, 100, 200];

#[derive(Args)]
pub struct Evaluate {
    #[command(flatten)]
    sample: SampleOption,
    /// Whose labels are the truth; “Gold” for a settled set
    #[arg(long, short, value_name = "NAME")]
    annotator: String,
    /// Compare every method, and the imported predictions
    #[arg(long)]
    all: bool,
    /// What a method reads together
    #[arg(long, default_value = "sample", action = clap::ArgAction::Set, value_parser = one_of(BATCHES))]
    batch: bool,
    /// Score the spans that are only hashtags too
    #[arg(long)]
    hashtags: bool,
    /// Count any overlap with a label as right
    #[arg(long)]
    overlap: bool,
    /// Leave these types out on both sides [default: those that 100 labels or more never use]
    #[arg(long, value_name = "TYPE", value_delimiter = ',', ignore_case = true, value_parser = one_of(ENTITY_TYPES))]
    ignore_types: Vec<EntityType>,
    /// List each error
    #[arg(long)]
    errors: bool,
    /// Run the 2012 paper's experiments instead: tables 4 and 5, and precision at K
    #[arg(long, conflicts_with_all = ["all", "errors", "report", "overlap"])]
    experiments: bool,
    /// Also write an HTML page with a methods note
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Print a line of JSON for each method
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    method: MethodOptions,
}

impl Evaluate {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let (library, sample) = self.sample.open(library, Some(&self.annotator))?;
        let (method, pack) = self.method.resolve()?;
        let library = library.with_pack(pack);
        let query = EvaluationQuery {
            sample,
            annotator: self.annotator,
            method,
            compares_all: self.all,
            by_day: self.batch,
            rules: Rules {
                overlap: self.overlap,
                hashtags: self.hashtags,
                ignored_types: self.ignore_types,
            },
            typed: true,
        };
        if self.experiments {
            let experiments = cancellable(|progress| library.experiments(&query, progress))?;
            return if self.json {
                json_lines([experiments])
            } else {
                print_experiments(experiments)
            };
        }
        let mut evaluation = cancellable(|progress| {
            self.report
                .map_or(Ok(()), |path| library.export_evaluation(&query, &path, progress))?;
            library.evaluate(&query, progress)
        })?;
        if !self.errors {
            evaluation.systems.iter_mut().for_each(|system| system.errors.clear());
        }
        if self.json { print_json(evaluation) } else { print_tables(&evaluation) }
    }
}

/// Each system's line also says what it was scored on.
fn print_json(mut evaluation: Evaluation) -> Result<()> {
    let systems = std::mem::take(&mut evaluation.systems);
    let objects = |values: [serde_json::Value; 2]| {
        values.into_iter().filter_map(|value| value.as_object().cloned()).flatten()
    };
    json_lines(systems.iter().map(|system| {
        objects([json!(evaluation), json!(system)])
            .filter(|(key, _)| key != "systems")
            .collect::<serde_json::Map<_, _>>()
    }))
}

fn print_tables(evaluation: &Evaluation) -> Result<()> {
    line(evaluation.summary())?;
    evaluation
        .systems
        .iter()
        .try_for_each(|system| line(format!("{}: {}.", system.method, system.description)))?;
    evaluation.notes.iter().try_for_each(line)?;
    for (heading, columns, rows) in
        evaluation.tables().into_iter().filter(|(.., rows)| !rows.is_empty())
    {
        headed(heading, &columns, rows)?;
    }
    for system in evaluation.systems.iter().filter(|system| !system.errors.is_empty()) {
        let span = |span: &Option<(String, Option<EntityType>)>| {
            optional(
                span.as_ref()
                    .map(|(text, kind)| format!("{text} {}", optional(kind.map(EntityType::code)))),
            )
        };
        let rows = system.errors.iter().map(|error| {
            vec![
                (error.position + 1).to_string(),
                error.kind.name().into(),
                span(&error.labelled),
                span(&error.found),
            ]
        });
        headed(
            &format!("Errors of {}", system.method),
            &[">Post", "Error", "Labelled", "Found"],
            rows,
        )?;
    }
    Ok(())
}

fn print_experiments(experiments: Experiments) -> Result<()> {
    let share = |value: f64| format!("{value:.3}");
    let variants =
        experiments.segmentation.into_iter().map(|(name, whole)| vec![name, share(whole)]);
    headed("Table 4: the labels that are one segment", &["Stickiness", ">Share"], variants)?;
    let schemes = experiments.schemes.into_iter().map(|row| {
        vec![row.scheme, row.k.to_string(), share(row.precision), share(row.recall), share(row.f1)]
    });
    headed(
        "Table 5: the schemes, each at its best K above 50 (tuned on these labels)",
        &["Scheme", ">K", ">Precision", ">Recall", ">F1"],
        schemes,
    )?;
    let curves = experiments.precision_at_k.into_iter().map(|(name, curve)| {
        [name]
            .into_iter()
            .chain(SHOWN_K.map(|k| optional(curve.get(k - 1).copied().map(share))))
            .collect()
    });
    headed("Precision at K", &["Method", ">10", ">25", ">50", ">100", ">200"], curves)
}

fn headed(
    heading: &str,
    columns: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Result<()> {
    line("")?;
    line(heading)?;
    table(columns, rows)
}

#[derive(Args)]
pub struct Explain {
    /// The post's number in its sample
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    post: u32,
    #[command(flatten)]
    sample: SampleOption,
    #[command(flatten)]
    method: MethodOptions,
}

impl Explain {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let ((method, pack), (library, sample)) =
            (self.method.resolve()?, self.sample.open(library, None)?);
        if matches!(method, Method::Lookup(_)) {
            return super::sentences::explain(
                &library,
                &library.sample_text(sample, self.post - 1)?,
                &method,
            );
        }
        let settings = if let Method::Twiner(settings) = method {
            settings
        } else {
            TwinerSettings::default()
        };
        let (text, segments) = library.with_pack(pack).explain(sample, self.post - 1, &settings)?;
        line(text)?;
        let rows = segments.into_iter().map(|segment| {
            let [together, apart] = [Some(segment.stickiness), segment.stickiness_apart]
                .map(|value| optional(value.map(|value| format!("{value:.2e}"))));
            vec![
                segment.text,
                together,
                apart,
                optional(segment.is_title.then_some("yes")),
                if segment.is_kept { "kept" } else { "dropped" }.into(),
                segment.reason,
            ]
        });
        table(&["Segment", ">Stickiness", ">If split", "Title", "Entity", "Why"], rows)
    }
}

#[derive(Args)]
pub struct Learn {
    #[command(flatten)]
    sample: SampleOption,
    /// Whose finished posts to learn from, in all samples unless one is named
    #[arg(long, short, value_name = "NAME", required_unless_present = "revert")]
    annotator: Option<String>,
    /// Go back to the built-in model
    #[arg(long, conflicts_with = "annotator")]
    revert: bool,
}

impl Learn {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let (library, collection, sample) = self.sample.open_all(library)?;
        let Some(annotator) = self.annotator else {
            library
                .lesson(collection)?
                .ok_or_else(|| Error::failed("This collection uses the built-in model already."))?;
            return library.unlearn(collection);
        };
        let lesson =
            cancellable(|progress| library.learn(collection, sample, &annotator, progress))?;
        note(format!(
            "In this collection, hybrid has learnt from {lesson}. `twiner evaluate` shows the effect."
        ));
        Ok(())
    }
}
