//! An evaluation as one page to cite.

use std::path::Path;

use twiner_engine::{Method, evaluation::Measure};
use twiner_formats::write::{Block, Cell, write_report};

use super::{Evaluation, EvaluationQuery};
use crate::{Library, Progress, Result, counted, export::write_whole, grouped};

/// A heading, the columns' names, and the rows.
pub type Table = (&'static str, Vec<&'static str>, Vec<Vec<String>>);

impl Evaluation {
    pub fn summary(&self) -> String {
        format!(
            "“{}”: {} with {} by {}.",
            self.sample,
            counted(self.posts, "post"),
            counted(self.labels, "label"),
            self.annotator
        )
    }

    pub fn tables(&self) -> [Table; 3] {
        let with_interval =
            |value: f64, (low, high): (f64, f64)| format!("{value:.3} ({low:.3} to {high:.3})");
        let (mut scores, mut differences) = (Vec::new(), Vec::new());
        for (at, system) in self.systems.iter().enumerate() {
            let mut add = |scope: &str, cells: [String; 3]| {
                scores
                    .push([system.method.clone(), scope.into()].into_iter().chain(cells).collect())
            };
            let cells = |m: &Measure| {
                [
                    with_interval(m.precision, m.precision_interval),
                    with_interval(m.recall, m.recall_interval),
                    with_interval(m.f1, m.f1_interval),
                ]
            };
            add("untyped", cells(&system.scores.untyped));
            if let Some((typed, average)) = system
                .scores
                .typed
                .as_ref()
                .zip(system.scores.macro_average)
                .filter(|_| system.gives_types)
            {
                add("typed, micro", cells(typed));
                add("typed, macro", <[f64; 3]>::from(average).map(|value| format!("{value:.3}")));
                system
                    .scores
                    .by_type
                    .iter()
                    .for_each(|(kind, measure)| add(kind.code(), cells(measure)));
            }
            for (other, found) in system.comparisons.iter().skip(at) {
                let welch = found.welch.map(|welch| format!("{:.3}", welch.p)).unwrap_or_default();
                let scope = if found.is_typed { "typed" } else { "untyped" };
                differences.push(vec![
                    format!("{} less {other}", system.method),
                    scope.into(),
                    with_interval(found.difference, found.interval),
                    format!("{:.3}", found.p),
                    welch,
                ]);
            }
        }
        [
            (
                "Scores, with 95% bootstrap intervals",
                vec!["Method", "Scope", "Precision", "Recall", "F1"],
                scores,
            ),
            (
                "Differences",
                vec!["Methods", "Scope", "F1", "Paired bootstrap p", "Welch p"],
                differences,
            ),
            (
                "The look-up method’s misses, by step",
                vec![
                    "Method",
                    "Labels",
                    "2: no candidate",
                    "3: no sentences",
                    "4: misclassified",
                    "Look-ups",
                ],
                self.systems
                    .iter()
                    .filter_map(|system| {
                        let (misses, lookups) = system.misses.zip(system.lookups)?;
                        let counts = [
                            misses.labels,
                            misses.not_candidates,
                            misses.without_sentences,
                            misses.misclassified,
                        ]
                        .map(grouped);
                        Some(
                            [system.method.clone()]
                                .into_iter()
                                .chain(counts)
                                .chain([lookups.to_string()])
                                .collect(),
                        )
                    })
                    .collect(),
            ),
        ]
    }
}

impl Library {
    pub fn export_evaluation(
        &self,
        query: &EvaluationQuery,
        path: &Path,
        progress: &Progress,
    ) -> Result<()> {
        let evaluation = self.evaluate(query, progress)?;
        let mut blocks = vec![Block::Paragraph(evaluation.summary())];
        for (heading, columns, rows) in
            evaluation.tables().into_iter().filter(|(.., rows)| !rows.is_empty())
        {
            blocks.extend([
                Block::Heading(heading.into()),
                Block::Table(
                    columns,
                    rows.into_iter().map(|row| row.into_iter().map(Cell::from).collect()).collect(),
                ),
            ]);
        }
        blocks.push(Block::Heading("Methods".into()));
        let collection = self.sample(query.sample)?.collection;
        let version = |method: &Method| {
            Ok(method.model_version(self.plain_toolkit(Some(collection), method)?.models()))
        };
        let mut versions =
            self.evaluated_methods(query)?.iter().map(version).collect::<Result<Vec<_>>>()?;
        versions.dedup();
        let software = format!("TwiNER {}; {}.", env!("CARGO_PKG_VERSION"), versions.join("; "));
        let systems = evaluation
            .systems
            .iter()
            .map(|system| format!("{}: {}.", system.method, system.description));
        blocks.extend(
            [software]
                .into_iter()
                .chain(systems)
                .chain(evaluation.notes.clone())
                .map(Block::Paragraph),
        );
        write_whole(path, |file| Ok(write_report(file, "Evaluation", &blocks)?))
    }
}
