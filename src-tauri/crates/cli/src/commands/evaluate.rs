//! `twiner evaluate`, `twiner explain` and `twiner learn`.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Map, Value, json};
use twiner_app::{
    EntityType, Experiments, ExplainedSegment, Failure, Method, Rules, TwinerSettings,
    evaluate::{self, Evaluation, EvaluationQuery, SpanError},
    labels, learning,
};

use crate::{
    OpenLibrary, Result,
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
        let (collection, sample) = self.sample.open(library, Some(&self.annotator))?;
        let (method, pack) = self.method.resolve()?;
        let collection = collection.with_pack(pack);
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
            let experiments =
                cancellable(|progress| evaluate::experiments(&collection, &query, progress))?;
            return if self.json {
                json_lines([experiments])
            } else {
                print_experiments(experiments)
            };
        }
        let mut evaluation =
            cancellable(|progress| evaluate::evaluate(&collection, &query, progress))?;
        if let Some(path) = self.report {
            evaluate::write_report(&collection, &query, &evaluation, &path)?;
        }
        if !self.errors {
            for system in &mut evaluation.systems {
                system.errors.clear();
            }
        }
        if self.json { print_json(evaluation) } else { print_tables(&evaluation) }
    }
}

/// Each system's line also says what it was scored on.
fn print_json(mut evaluation: Evaluation) -> Result<()> {
    let systems = std::mem::take(&mut evaluation.systems);
    let mut shared = fields(json!(evaluation));
    shared.retain(|key, _| key != "systems");
    json_lines(systems.iter().map(|system| {
        let mut line = shared.clone();
        line.extend(fields(json!(system)));
        line
    }))
}

fn fields(object: Value) -> Map<String, Value> {
    if let Value::Object(fields) = object { fields } else { Map::new() }
}

fn print_tables(evaluation: &Evaluation) -> Result<()> {
    line(evaluation.summary())?;
    for system in &evaluation.systems {
        line(format!("{}: {}.", system.method, system.description))?;
    }
    for note in &evaluation.notes {
        line(note)?;
    }
    for table in evaluation.tables() {
        headed(table.heading, &table.columns, table.rows)?;
    }
    for system in evaluation.systems.iter().filter(|system| !system.errors.is_empty()) {
        let heading = format!("Errors of {}", system.method);
        headed(
            &heading,
            &[">Post", "Error", "Labelled", "Found"],
            system.errors.iter().map(error_row),
        )?;
    }
    Ok(())
}

fn error_row(error: &SpanError) -> Vec<String> {
    let mut row = vec![(error.position + 1).to_string(), error.kind.name().into()];
    for side in [&error.labelled, &error.found] {
        row.push(match side {
            Some((text, kind)) => format!("{text} {}", optional(kind.map(EntityType::code))),
            None => String::new(),
        });
    }
    row
}

fn print_experiments(experiments: Experiments) -> Result<()> {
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
        let mut row = vec![name];
        row.extend(SHOWN_K.map(|k| optional(curve.get(k - 1).copied().map(share))));
        row
    });
    headed("Precision at K", &["Method", ">10", ">25", ">50", ">100", ">200"], curves)
}

fn share(value: f64) -> String {
    format!("{value:.3}")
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
        let (method, pack) = self.method.resolve()?;
        let (collection, sample) = self.sample.open(library, None)?;
        let position = self.post - 1;
        let settings = match method {
            Method::Lookup(_) => {
                let text = labels::sample_text(&collection, sample, position)?;
                return super::sentences::explain(collection.library(), &text, &method);
            }
            Method::Twiner(settings) => settings,
            Method::Hybrid => TwinerSettings::default(),
        };
        let (text, segments) =
            evaluate::explain(&collection.with_pack(pack), sample, position, &settings)?;
        line(text)?;
        let columns = ["Segment", ">Stickiness", ">If split", "Title", "Entity", "Why"];
        table(&columns, segments.into_iter().map(segment_row))
    }
}

fn segment_row(segment: ExplainedSegment) -> Vec<String> {
    vec![
        segment.text,
        format!("{:.2e}", segment.stickiness),
        optional(segment.stickiness_apart.map(|value| format!("{value:.2e}"))),
        optional(segment.is_title.then_some("yes")),
        if segment.is_kept { "kept" } else { "dropped" }.into(),
        segment.reason,
    ]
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
        let (collection, sample) = self.sample.open_all(library)?;
        let Some(annotator) = self.annotator else {
            if learning::lesson(&collection)?.is_none() {
                return Err(Failure::failed("This collection uses the built-in model already."));
            }
            return Ok(learning::unlearn(&collection)?);
        };
        let lesson =
            cancellable(|progress| learning::learn(&collection, sample, &annotator, progress))?;
        note(format!(
            "In this collection, hybrid has learnt from {lesson}. `twiner evaluate` shows the effect."
        ));
        Ok(())
    }
}
