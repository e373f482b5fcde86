//! `twiner labels`: files of labels, and agreement.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use twiner_app::{
    LabelFormat, Status, counted,
    labels::{self, Agreement, LabelExport, LabelImport, MarkedPost, Split, Verdict},
};

use super::samples::{Draw, Samples, Types};
use crate::{
    OpenLibrary, Result,
    options::{SampleOption, one_of},
    output::{json_lines, line, note, optional, stdout},
    progress::cancellable,
};

const FORMATS: &[(&str, LabelFormat)] = &[
    ("jsonl", LabelFormat::Jsonl),
    ("sample", LabelFormat::Sample),
    ("conll", LabelFormat::Conll),
    ("bilou", LabelFormat::Bilou),
    ("doccano", LabelFormat::Doccano),
    ("prodigy", LabelFormat::Prodigy),
    ("label-studio", LabelFormat::LabelStudio),
    ("brat", LabelFormat::Brat),
];
const SPLITS: &[(&str, Split)] = &[("train", Split::Train), ("test", Split::Test)];
const VERDICTS: &[(&str, Verdict)] = &[
    ("first", Verdict::First),
    ("second", Verdict::Second),
    ("shared", Verdict::Shared),
    ("drop", Verdict::Drop),
];

#[derive(Subcommand)]
pub enum Labels {
    /// List the samples and their annotators, or delete one
    Samples(Samples),
    /// Draw a sample to label in the window
    Draw(Draw),
    /// List, add, rename, map or merge the types of labels
    Types(Types),
    /// Read labels: CoNLL, JSON Lines, doccano, Prodigy, Label Studio, brat, MSM2013 or a colleague's sample
    Import(Import),
    /// Write an annotator's labels
    Export(Export),
    /// Measure how far two annotators agree, and settle the rest into the annotator “Gold”
    Agree(Agree),
}

impl Labels {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        match self {
            Self::Samples(command) => command.run(library),
            Self::Draw(command) => command.run(library),
            Self::Types(command) => command.run(library),
            Self::Import(command) => command.run(library),
            Self::Export(command) => command.run(library),
            Self::Agree(command) => command.run(library),
        }
    }
}

#[derive(Args)]
pub struct Import {
    /// For brat, an .ann file, a folder or a zip
    file: PathBuf,
    #[command(flatten)]
    sample: SampleOption,
    /// Whose labels they are [default: the name in a colleague's sample]
    #[arg(long, short, value_name = "NAME")]
    annotator: Option<String>,
    /// The file is another system's output for a sample, for `twiner evaluate --all`
    #[arg(long)]
    predictions: bool,
    /// Print the receipt as JSON
    #[arg(long)]
    json: bool,
}

impl Import {
    fn run(self, library: OpenLibrary) -> Result<()> {
        let library = library()?;
        let request = LabelImport {
            path: self.file,
            collection: self.sample.collection.collection,
            annotator: self.annotator,
            sample: self.sample.sample,
            is_predictions: self.predictions,
        };
        let receipt = cancellable(|progress| labels::import(&library, &request, progress))?;
        for reason in &receipt.left_out {
            note(format!("Left out. {reason}."));
        }
        if self.json { json_lines([receipt]) } else { line(receipt.summary) }
    }
}

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    sample: SampleOption,
    /// Whose labels; a sample for a colleague needs none
    #[arg(long, short, value_name = "NAME")]
    annotator: Option<String>,
    /// “sample” is the file to exchange with a colleague; “brat” is a zip
    #[arg(long, default_value = "jsonl", value_parser = one_of(FORMATS))]
    format: LabelFormat,
    /// Only this part of a 60:40 split
    #[arg(long, value_name = "PART", value_parser = one_of(SPLITS))]
    split: Option<Split>,
    /// Of the split
    #[arg(long, default_value_t = 1, requires = "split")]
    seed: u32,
    /// Where to write [default: standard output]
    #[arg(long, short, value_name = "FILE", required_if_eq("format", "brat"))]
    output: Option<PathBuf>,
}

impl Export {
    fn run(self, library: OpenLibrary) -> Result<()> {
        let (collection, sample) = self.sample.open_all(library)?;
        let export = LabelExport {
            collection: collection.id(),
            sample,
            annotator: self.annotator,
            format: self.format,
            split: self.split,
            seed: self.seed,
        };
        let summary = match self.output {
            Some(path) => labels::export_to(&collection, &export, &path)?,
            None => labels::export(&collection, &export, stdout())?,
        };
        note(summary);
        Ok(())
    }
}

#[derive(Args)]
pub struct Agree {
    /// An annotator
    first: String,
    /// Another
    second: String,
    #[command(flatten)]
    sample: SampleOption,
    /// Settle every open disagreement: keep one side's labels or the shared ones, or drop the post
    #[arg(long, value_name = "HOW", value_parser = one_of(VERDICTS))]
    settle: Option<Verdict>,
    /// Settle only this post, by its number
    #[arg(long, value_name = "NUMBER", requires = "settle", value_parser = clap::value_parser!(u32).range(1..))]
    post: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Agree {
    fn run(self, library: OpenLibrary) -> Result<()> {
        let (collection, sample) = self.sample.open(library, Some(&self.first))?;
        if let Some(verdict) = self.settle {
            let position = self.post.map(|number| number - 1);
            labels::settle(&collection, sample, &self.first, &self.second, position, verdict)?;
        }
        let agreement = labels::agreement(&collection, sample, &self.first, &self.second)?;
        if self.json { json_lines([agreement]) } else { self.print(&agreement) }
    }

    fn print(&self, agreement: &Agreement) -> Result<()> {
        let (low, high) = agreement.typed.f1_interval;
        line(format!(
            "{}: span F1 {:.3} ({low:.3} to {high:.3}), untyped {:.3}{}",
            counted(agreement.posts, "post"),
            agreement.typed.f1,
            agreement.untyped.f1,
            optional(agreement.kappa.map(|kappa| format!("; kappa on words {kappa:.3}")))
        ))?;
        let by_type: Vec<_> =
            agreement.by_type.iter().map(|(kind, f1)| format!("{} {f1:.3}", kind.name)).collect();
        line(by_type.join(", "))?;
        for open in agreement.disagreements.iter().filter(|post| post.settled == Status::Open) {
            line(format!(
                "Post {}: {} has {}; {} has {}",
                open.first.position + 1,
                self.first,
                names(&open.first),
                self.second,
                names(&open.second)
            ))?;
        }
        line(format!("The gold set has {}.", counted(agreement.gold_posts, "post")))
    }
}

fn names(post: &MarkedPost) -> String {
    let mut names = Vec::new();
    for mark in &post.marks {
        let name = mark.span.in_bytes(&post.text).map_or("", |span| span.of(&post.text));
        names.push(match &mark.kind {
            Some(kind) => format!("“{name}” {}", kind.name),
            None => format!("“{name}”"),
        });
    }
    if names.is_empty() { "nothing".into() } else { names.join(", ") }
}
