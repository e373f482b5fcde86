//! `twiner knowledge`.

use std::path::PathBuf;

use clap::Subcommand;
use twiner_app::{Result, build_pack};

use crate::progress::cancellable;

#[derive(Subcommand)]
pub enum Knowledge {
    /// Build a pack from a folder of tables; docs/knowledge.md describes them
    Build {
        /// Holds words.tsv, ngrams.tsv, titles.txt, redirects.tsv and common-nouns.txt, plain or gzipped
        folder: PathBuf,
        /// Where to write the pack
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
        /// Counts for the true Q(s): phrase, articles that link it, articles that hold it
        #[arg(long, value_name = "FILE")]
        anchors: Option<PathBuf>,
    },
}

impl Knowledge {
    pub fn run(self) -> Result<()> {
        let Self::Build { folder, output, anchors } = self;
        cancellable(|progress| build_pack(&folder, anchors.as_deref(), &output, progress))
    }
}
