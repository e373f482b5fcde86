//! `twiner analyze` and `twiner stats`.

use clap::Args;
use serde_json::json;
use twiner_app::{LookupStats, analysis, collections, counted, grouped};

use crate::{
    options::{CollectionOption, MethodOptions, analyze},
    output::{json_lines, line, note, optional, table},
    result::{OpenLibrary, Result},
};

#[derive(Args)]
pub struct Analyze {
    #[command(flatten)]
    collection: CollectionOption,
    /// Analyse every day again
    #[arg(long)]
    again: bool,
    #[command(flatten)]
    method: MethodOptions,
}

impl Analyze {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let (collection, method) = self.method.applied(self.collection.open(library)?)?;
        if self.again {
            analysis::forget(&collection, &method)?;
        }
        match analyze(&collection, &method)? {
            0 => note("Everything was analysed already."),
            days => note(format!("Analysed {}.", counted(days, "day"))),
        }
        let own =
            analysis::stats(&collection)?.into_iter().filter(|analysis| analysis.method == method);
        let lookups = own.flat_map(|analysis| analysis.batches).filter_map(|batch| batch.lookups);
        LookupStats::sum(lookups).inspect(|lookups| note(format!("{lookups}.")));
        Ok(())
    }
}

#[derive(Args)]
pub struct Stats {
    #[command(flatten)]
    collection: CollectionOption,
    /// Print a line of JSON for each day of each analysis
    #[arg(long)]
    json: bool,
}

impl Stats {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let collection = self.collection.open(library)?;
        let analyses = analysis::stats(&collection)?;
        if analyses.is_empty() {
            note("Nothing is analysed yet. Run `twiner analyze` for each day’s figures.");
        }
        if self.json {
            return json_lines(analyses.iter().flat_map(|analysis| {
                analysis.batches.iter().map(|batch| {
                    json!({
                        "method": analysis.method, "model_version": analysis.model_version, "day": batch.day,
                        "posts": batch.posts, "other_languages": batch.other_languages, "authors": batch.authors,
                        "mentions": batch.mentions, "segments": batch.graph.map(|graph| graph.segments),
                        "graph_nodes": batch.graph.map(|graph| graph.nodes), "graph_edges": batch.graph.map(|graph| graph.edges),
                        "lookups": batch.lookups,
                    })
                })
            }));
        }
        let collection = collections::summary(&collection)?;
        let days = collection
            .days
            .map(|(first, last)| format!(", {first} to {last} ({})", collection.timezone));
        line(format!(
            "{}: {}{}",
            collection.name,
            counted(collection.posts, "post"),
            optional(days)
        ))?;
        for analysis in analyses {
            line("")?;
            line(analysis.description)?;
            let rows = analysis.batches.into_iter().map(|batch| {
                let counts = [batch.posts, batch.other_languages, batch.authors, batch.mentions]
                    .into_iter()
                    .map(grouped);
                let graph = batch
                    .graph
                    .map(|graph| [graph.segments, graph.nodes, graph.edges].map(grouped));
                [batch.day.to_string()]
                    .into_iter()
                    .chain(counts)
                    .chain(graph.unwrap_or_default())
                    .chain([optional(batch.lookups)])
                    .collect()
            });
            table(
                &[
                    "Day",
                    ">Posts",
                    ">Other languages",
                    ">Authors",
                    ">Mentions",
                    ">Segments",
                    ">Graph nodes",
                    ">Graph edges",
                    "Look-ups",
                ],
                rows,
            )?;
        }
        Ok(())
    }
}
