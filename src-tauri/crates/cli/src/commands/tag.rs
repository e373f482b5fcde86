//! `twiner tag`.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    num::NonZeroU16,
    path::PathBuf,
};

use clap::Args;
use twiner_app::{Error, Failure, Progress, recognisers, tag::tag_lines};

use crate::{OpenLibrary, Result, options::MethodOptions, output::note, progress::shown};

const SHOWN_ERRORS: u32 = 100;

/// Prints {"id"?, "entities": [{"start", "end", "text", "type", "confidence"}]} for each line.
/// Offsets count code points. Lines are tagged in batches of up to 50,000, which share evidence.
#[derive(Args)]
pub struct Tag {
    /// JSON Lines [default: standard input]
    file: Option<PathBuf>,
    /// How many threads to use; the output is the same [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
    #[command(flatten)]
    method: MethodOptions,
}

impl Tag {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        // First, since loading a model would start the pool with its default size.
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, |threads| threads.get().into()));
        threads.use_current_thread().build_global().map_err(Failure::failed)?;
        let (method, pack) = self.method.resolve()?;
        let recogniser = recognisers::standalone(&method, pack, library)?;
        if method.is_as_published() {
            note(recogniser.description());
        }
        let input: Box<dyn Read + Send> = match self.file.filter(|path| path.as_os_str() != "-") {
            Some(path) => Box::new(File::open(&path).map_err(Error::cannot("read", &path))?),
            None => {
                if io::stdin().is_terminal() {
                    note(
                        r#"Type lines such as {"text": "Ada Lovelace was born in London"}, then Ctrl-D."#,
                    );
                }
                Box::new(io::stdin())
            }
        };
        let progress = Progress::default();
        let mut errors = 0;
        let lookups = shown(&progress, |bar| {
            // Answers on the same terminal would run into the bar.
            if io::stdout().is_terminal() {
                bar.set_draw_target(indicatif::ProgressDrawTarget::hidden());
            }
            tag_lines(input, io::stdout(), &*recogniser, &progress, |line, reason| {
                errors += 1;
                if errors <= SHOWN_ERRORS {
                    bar.suspend(|| note(format!("line {line}: {reason}.")));
                }
            })
        })?;
        if let Some(lookups) = lookups {
            note(format!("{lookups}."));
        }
        if errors > SHOWN_ERRORS {
            note(format!(
                "{errors} lines in all could not be read. Each has an \"error\" in the output."
            ));
        }
        Ok(())
    }
}
