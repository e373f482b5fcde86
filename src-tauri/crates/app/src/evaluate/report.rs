//! An evaluation as tables, and as one page to cite.

use std::path::Path;

use twiner_engine::evaluation::Measure;
use twiner_formats::write::{self, Block, Cell};

use super::{
    query::{EvaluationQuery, evaluated_methods},
    results::{Evaluation, SystemResult},
    scoring::evaluate,
};
use crate::{
    collection::Collection,
    error::Result,
    output::write_file,
    progress::Progress,
    recognisers,
    wording::{counted, grouped},
};

/// Part of an evaluation, ready to be shown.
pub struct Table {
    pub heading: &'static str,
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

impl Evaluation {
    /// What was scored, in a sentence.
    pub fn summary(&self) -> String {
        let posts = counted(self.posts, "post");
        let labels = counted(self.labels, "label");
        format!("“{}”: {posts} with {labels} by {}.", self.sample, self.annotator)
    }

    /// Those that have rows.
    pub fn tables(&self) -> Vec<Table> {
        let mut tables = vec![
            scores_table(&self.systems),
            differences_table(&self.systems),
            misses_table(&self.systems),
        ];
        tables.retain(|table| !table.rows.is_empty());
        tables
    }
}

fn scores_table(systems: &[SystemResult]) -> Table {
    let mut rows = Vec::new();
    for SystemResult { method, scores, gives_types, .. } in systems {
        rows.push(measure_row(method, "untyped", &scores.untyped));
        if *gives_types
            && let Some(typed) = &scores.typed
            && let Some((precision, recall, f1)) = scores.macro_average
        {
            rows.push(measure_row(method, "typed, micro", typed));
            let scope = "typed, macro".into();
            rows.push(vec![
                method.clone(),
                scope,
                rounded(precision),
                rounded(recall),
                rounded(f1),
            ]);
            for (kind, measure) in &scores.by_type {
                rows.push(measure_row(method, kind.code(), measure));
            }
        }
    }
    let columns = vec!["Method", "Scope", "Precision", "Recall", "F1"];
    Table { heading: "Scores, with 95% bootstrap intervals", columns, rows }
}

fn measure_row(method: &str, scope: &str, measure: &Measure) -> Vec<String> {
    vec![
        method.into(),
        scope.into(),
        with_interval(measure.precision, measure.precision_interval),
        with_interval(measure.recall, measure.recall_interval),
        with_interval(measure.f1, measure.f1_interval),
    ]
}

fn differences_table(systems: &[SystemResult]) -> Table {
    let mut rows = Vec::new();
    for (earlier_systems, system) in systems.iter().enumerate() {
        // Each pair is shown once.
        for (other, comparison) in system.comparisons.iter().skip(earlier_systems) {
            rows.push(vec![
                format!("{} less {other}", system.method),
                if comparison.is_typed { "typed" } else { "untyped" }.into(),
                with_interval(comparison.difference, comparison.interval),
                rounded(comparison.p),
                comparison.welch.map(|welch| rounded(welch.p)).unwrap_or_default(),
            ]);
        }
    }
    let columns = vec!["Methods", "Scope", "F1", "Paired bootstrap p", "Welch p"];
    Table { heading: "Differences", columns, rows }
}

fn misses_table(systems: &[SystemResult]) -> Table {
    let mut rows = Vec::new();
    for system in systems {
        if let Some((misses, lookups)) = system.misses.zip(system.lookups) {
            rows.push(vec![
                system.method.clone(),
                grouped(misses.labels),
                grouped(misses.not_candidates),
                grouped(misses.without_sentences),
                grouped(misses.misclassified),
                lookups.to_string(),
            ]);
        }
    }
    let columns = vec![
        "Method",
        "Labels",
        "2: no candidate",
        "3: no sentences",
        "4: misclassified",
        "Look-ups",
    ];
    Table { heading: "The look-up method’s misses, by step", columns, rows }
}

fn rounded(value: f64) -> String {
    format!("{value:.3}")
}

fn with_interval(value: f64, (low, high): (f64, f64)) -> String {
    format!("{value:.3} ({low:.3} to {high:.3})")
}

/// Evaluates, and then does [`write_report`].
pub fn export_report(
    collection: &Collection,
    query: &EvaluationQuery,
    path: &Path,
    progress: &Progress,
) -> Result<()> {
    write_report(collection, query, &evaluate(collection, query, progress)?, path)
}

/// Writes the evaluation that `query` gave as an HTML page, with a note on the methods.
pub fn write_report(
    collection: &Collection,
    query: &EvaluationQuery,
    evaluation: &Evaluation,
    path: &Path,
) -> Result<()> {
    let mut blocks = vec![Block::Paragraph(evaluation.summary())];
    for table in evaluation.tables() {
        let cells = table.rows.into_iter().map(|row| row.into_iter().map(Cell::from).collect());
        blocks.push(Block::Heading(table.heading.into()));
        blocks.push(Block::Table(table.columns, cells.collect()));
    }
    blocks.push(Block::Heading("Methods".into()));
    blocks.push(Block::Paragraph(versions(collection, query)?));
    for system in &evaluation.systems {
        blocks.push(Block::Paragraph(format!("{}: {}.", system.method, system.description)));
    }
    blocks.extend(evaluation.notes.iter().cloned().map(Block::Paragraph));
    write_file(collection.library(), path, |file| {
        Ok(write::write_report(file, "Evaluation", &blocks)?)
    })
}

/// Of the program, and of all that each method read.
fn versions(collection: &Collection, query: &EvaluationQuery) -> Result<String> {
    let mut versions = Vec::new();
    for method in evaluated_methods(collection, query)? {
        versions.push(recognisers::of_collection(collection, &method)?.version());
    }
    versions.dedup();
    Ok(format!("TwiNER {}; {}.", env!("CARGO_PKG_VERSION"), versions.join("; ")))
}
