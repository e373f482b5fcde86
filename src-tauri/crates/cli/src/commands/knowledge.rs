//! `twiner knowledge`.

use std::path::PathBuf;

use clap::Subcommand;
use twiner_app::{
    Pack,
    knowledge::{PackSources, build_pack, phrase_facts, read_pack},
};

use crate::{Result, output::json_lines, progress::cancellable};

#[derive(Subcommand)]
pub enum Knowledge {
    /// Build a pack for `twiner collections pack` or --pack; temporary files go beside it
    Build {
        /// A dump in any language, as files or a folder of parts; or a folder of tables
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
        /// Where to write the pack
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
        /// Web 1T files or folders (n-gram, tab, count), in place of the dump's n-grams; may be repeated
        #[arg(long, value_name = "PATH")]
        ngrams: Vec<PathBuf>,
    },
    /// Print what a pack knows of phrases, as JSON Lines
    Show {
        #[arg(value_name = "PHRASE", required = true)]
        phrases: Vec<String>,
        /// [default: the built-in pack]
        #[arg(long, value_name = "FILE")]
        pack: Option<PathBuf>,
    },
}

impl Knowledge {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Build { paths, output, ngrams } => {
                let sources = PackSources { paths, ngrams };
                Ok(cancellable(|progress| build_pack(&sources, &output, progress))?)
            }
            Self::Show { phrases, pack } => {
                let pack = match pack {
                    Some(path) => read_pack(&path)?.into(),
                    None => Pack::built_in().clone(),
                };
                json_lines(phrases.iter().map(|phrase| phrase_facts(&pack, phrase)))
            }
        }
    }
}
