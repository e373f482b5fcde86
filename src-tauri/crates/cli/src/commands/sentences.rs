//! `twiner sentences`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use twiner_app::{
    EntityType, Error, Library, LookupSettings, Method, Result, Service, SourceKind, grouped,
};

use crate::{
    OpenLibrary,
    options::{SOURCES, one_of},
    output::{json_lines, line, note, optional, table},
    progress::cancellable,
};

#[derive(Args)]
pub struct Sentences {
    /// Print the sources as JSON
    #[arg(long)]
    json: bool,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Add text files, folders or a Wikipedia dump to the offline index
    Add {
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Take a file out of the index, by its number in the list
    Remove { number: u32 },
    /// Allow an online source. Names from your posts are then sent to it whenever --source names it
    On {
        #[arg(value_parser = one_of(SOURCES.split_at(1).1))]
        source: SourceKind,
        /// A wiki's api.php, or your SearXNG [default for mediawiki: English Wikipedia]
        #[arg(long)]
        url: Option<String>,
        /// Your e-mail address, web page or wiki name, which MediaWiki sites ask for
        #[arg(long)]
        contact: Option<String>,
        /// Confirm that names from your posts may be sent
        #[arg(long)]
        yes: bool,
    },
    /// Stop using an online source
    Off {
        #[arg(value_parser = one_of(SOURCES.split_at(1).1))]
        source: SourceKind,
    },
    /// Delete the stored answers of the online sources
    Forget,
    /// Add an abbreviation; an empty expansion turns a built-in one off, and none removes yours
    Abbreviate { short: String, expansion: Option<String> },
    /// Show the sentences behind each decision in a text
    Explain {
        text: String,
        /// Exactly as published
        #[arg(long)]
        paper: bool,
        /// Where to find sentences
        #[arg(long, default_value = "offline", value_parser = one_of(SOURCES))]
        source: SourceKind,
    },
}

impl Sentences {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let library = library()?;
        match self.action {
            None if self.json => json_lines([library.lookup_setup()?]),
            None => list(&library),
            Some(Action::Add { paths }) => {
                line(cancellable(|progress| library.add_sentences(&paths, progress))?.summary)
            }
            Some(Action::Remove { number }) => library.remove_sentences(number),
            Some(Action::On { source, url, contact, yes }) => {
                let old = library.service(source)?;
                let service = Service {
                    url: url.unwrap_or(old.url),
                    contact: contact.unwrap_or(old.contact),
                    is_on: true,
                };
                let onward = if source == SourceKind::Searxng {
                    ", which passes them to search engines; their result pages are then fetched"
                } else {
                    ""
                };
                match (service.url.as_str(), yes) {
                    ("", _) => Err(Error::invalid("Give the address of your SearXNG with --url.")),
                    (url, false) => Err(Error::invalid(format!(
                        "Names from your posts would be sent to {url}{onward}. They show what you are studying. Add --yes to agree."
                    ))),
                    _ => library.set_service(source, service),
                }
            }
            Some(Action::Off { source }) => {
                library.set_service(source, Service { is_on: false, ..library.service(source)? })
            }
            Some(Action::Forget) => library.forget_answers(),
            Some(Action::Abbreviate { short, expansion }) => {
                library.set_abbreviation(&short, expansion.as_deref())
            }
            Some(Action::Explain { text, paper, source }) => {
                explain(&library, &text, &Method::Lookup(LookupSettings { paper, source }))
            }
        }
    }
}

fn list(library: &Library) -> Result<()> {
    let setup = library.lookup_setup()?;
    if setup.files.is_empty() {
        note(
            "The offline index is empty. `twiner sentences add PATH` fills it from text files or a Wikipedia dump.",
        );
    } else {
        table(
            &[">#", "File", ">Sentences"],
            setup
                .files
                .into_iter()
                .map(|file| vec![file.id.to_string(), file.name, grouped(file.sentences)]),
        )?;
    }
    for (name, service) in [("mediawiki", setup.mediawiki), ("searxng", setup.searxng)] {
        line(if service.is_on {
            format!("{name}: on, {}", service.url)
        } else {
            format!("{name}: off")
        })?;
    }
    line(format!("Stored answers: {}", grouped(setup.cached_answers)))?;
    setup.abbreviations.iter().try_for_each(|(short, long)| line(format!("{short} = {long}")))
}

pub fn explain(library: &Library, text: &str, method: &Method) -> Result<()> {
    let code = |kind: Option<EntityType>| kind.map_or("not an entity", EntityType::code);
    line(text)?;
    for decision in cancellable(|progress| library.explain_lookup(text, method, progress))? {
        let looked_up = Some(&decision.looked_up)
            .filter(|phrase| **phrase != decision.candidate)
            .map(|phrase| format!(", looked up as “{phrase}”"));
        let context = decision
            .has_context
            .then(|| format!("; the post itself says {}", code(decision.context)));
        line("")?;
        line(format!(
            "“{}”{}: {}{}",
            decision.candidate,
            optional(looked_up),
            code(decision.entity_type),
            optional(context)
        ))?;
        if decision.sentences.is_empty() {
            line("  No sentences were found.")?;
        }
        for found in decision.sentences {
            let (before, name, after) = found.parts;
            line(format!(
                "  {}: {before}[{name}]{after} ({})",
                code(found.vote),
                found.link.unwrap_or(found.title)
            ))?;
        }
    }
    Ok(())
}
