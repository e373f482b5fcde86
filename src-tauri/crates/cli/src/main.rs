//! The `twiner` command. Results go to standard output, and everything else to standard error.

mod commands;
mod options;
mod output;
mod progress;
mod result;

use std::{cell::RefCell, io::Write, path::PathBuf, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};
use commands::{
    analyze, collections, correct, entity, evaluate, export, import, knowledge, labels, posts,
    rank, review, sentences, tag, upkeep,
};
use twiner_app::{
    ErrorCode, Library,
    upkeep::{backups, open_library},
};

pub(crate) use crate::result::{OpenLibrary, Result};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Finds the people, places and organisations in a collection of posts, and ranks them by day.
#[derive(Parser)]
#[command(name = "twiner", version, max_term_width = 100, after_help = EXAMPLES)]
struct Arguments {
    /// The library's folder, created if need be [default: in your data folder]
    #[arg(
        long,
        global = true,
        env = "TWINER_LIBRARY",
        value_name = "DIR",
        help_heading = "Library"
    )]
    library: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "Examples:
  twiner rank posts.csv --top 10
  twiner import posts.csv --collection storm --timezone America/Chicago
  twiner rank --collection storm --day 2024-03-08 --by rise
  echo '{\"text\": \"Ada Lovelace was born in London\"}' | twiner tag";

#[derive(Subcommand)]
enum Command {
    /// Add files, folders or zips of posts to a collection
    Import(import::Import),
    /// Show a collection's import receipts, or undo an import
    Imports(import::Imports),
    /// List, rename or delete collections, or move one to another computer
    Collections(collections::Collections),
    /// Print a collection's posts as JSON Lines, or search them
    Posts(posts::Posts),
    /// Find the entities of the days that are not analysed yet
    Analyze(analyze::Analyze),
    /// Show each analysed day's posts, authors, mentions, segments and graph size
    Stats(analyze::Stats),
    /// Rank the entities of each day, from a collection or straight from files
    Rank(rank::Rank),
    /// Show an entity's spellings, related entities and timeline, or compare several
    Entity(entity::Entity),
    /// List likely duplicates, and frequent names that were not counted
    Review(review::Review),
    /// Merge, split, rename, retype, hide or add entities, and undo that
    Correct(correct::Correct),
    /// Show or change a collection's watchlist
    Watch(correct::Watch),
    /// Write rankings, timelines, mentions, a graph, a chart or a report to a file
    Export(export::Export),
    /// Draw samples, import and export labels, and compare annotators
    #[command(subcommand)]
    Labels(labels::Labels),
    /// Score methods against an annotator's labels
    Evaluate(evaluate::Evaluate),
    /// Show why twiner or lookup keeps or drops each part of a sample's post
    Explain(evaluate::Explain),
    /// Adapt the hybrid method to an annotator's labels, or revert that
    Learn(evaluate::Learn),
    /// Tag JSON Lines of {"text", "id"?}: one line out for each line in
    Tag(tag::Tag),
    /// Show or change where the lookup method finds its sentences
    Sentences(sentences::Sentences),
    /// Build a knowledge pack from a Wikipedia dump
    #[command(subcommand)]
    Knowledge(knowledge::Knowledge),
    /// Look for damage in the library, and repair it
    Check(upkeep::Check),
    /// Back up your labels and corrections, or list the backups
    Backup(upkeep::Backup),
    /// Bring back the labels and corrections in a backup
    Restore(upkeep::Restore),
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if log::set_logger(&output::Warnings).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    let folder = arguments.library.as_deref();
    let opened = RefCell::new(None::<Library>);
    let library: OpenLibrary = &|| Ok(opened.borrow_mut().insert(open_library(folder)?).clone());
    let outcome = match arguments.command {
        Command::Import(command) => command.run(library),
        Command::Imports(command) => command.run(library),
        Command::Collections(command) => command.run(library),
        Command::Posts(command) => command.run(library),
        Command::Analyze(command) => command.run(library),
        Command::Stats(command) => command.run(library),
        Command::Rank(command) => command.run(library),
        Command::Entity(command) => command.run(library),
        Command::Review(command) => command.run(library),
        Command::Correct(command) => command.run(library),
        Command::Watch(command) => command.run(library),
        Command::Export(command) => command.run(library),
        Command::Labels(command) => command.run(library),
        Command::Evaluate(command) => command.run(library),
        Command::Explain(command) => command.run(library),
        Command::Learn(command) => command.run(library),
        Command::Tag(command) => command.run(library),
        Command::Sentences(command) => command.run(library),
        Command::Knowledge(command) => command.run(),
        Command::Check(command) => command.run(library),
        Command::Backup(command) => command.run(folder),
        Command::Restore(command) => command.run(folder),
        Command::Completions { shell } => print_completions(shell),
    };
    // Also after a failure, since a command may have stored some work before it.
    if let Some(library) = opened.take() {
        backups::before_closing(&library);
    }
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    let hint = match error.code {
        ErrorCode::OutputClosed => return ExitCode::SUCCESS,
        ErrorCode::NoTextColumn => " Use --text-column NAME.",
        ErrorCode::UnreadableTimes => " Use --time-column NAME, or --time-column none.",
        ErrorCode::AmbiguousDates => " Use --date-order day-first, month-first or year-first.",
        ErrorCode::NoSentences => " Use `twiner sentences add PATH`.",
        ErrorCode::SourceOff => " Use `twiner sentences on SOURCE`.",
        ErrorCode::SeveralSamples => " Use --sample NAME.",
        ErrorCode::SavedCollection => " Use `twiner collections open`.",
        ErrorCode::LaterWork => " Add --replace to do that.",
        ErrorCode::Damaged => " Use `twiner check`.",
        ErrorCode::NeedsRestoring => " Use `twiner restore`.",
        ErrorCode::Cancelled | ErrorCode::Invalid | ErrorCode::Failed => "",
    };
    output::note(format!("twiner: {error}{hint}"));
    let is_misuse = matches!(error.code, ErrorCode::Invalid | ErrorCode::SeveralSamples);
    ExitCode::from(if is_misuse { 2 } else { 1 })
}

fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    // Into memory, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "twiner", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
