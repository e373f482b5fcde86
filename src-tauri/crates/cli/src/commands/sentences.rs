//! `twiner sentences`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use twiner_app::{
    EntityType, Failure, Library, LookupSettings, Method, SourceId, SourceKind, grouped,
    lookup::{self, Service, ShownDecision},
};

use crate::{
    OpenLibrary, Result,
    options::{SOURCES, one_of},
    output::{json_lines, line, note, table},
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
    Remove { number: SourceId },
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
            None if self.json => json_lines([lookup::setup(&library)?]),
            None => list(&library),
            Some(Action::Add { paths }) => line(
                cancellable(|progress| lookup::add_sentences(&library, &paths, progress))?.summary,
            ),
            Some(Action::Remove { number }) => Ok(lookup::remove_sentences(&library, number)?),
            Some(Action::On { source, url, contact, yes }) => {
                let old = lookup::service(&library, source)?;
                let url = url.unwrap_or(old.url);
                check_consent(source, &url, yes)?;
                let service = Service { url, contact: contact.unwrap_or(old.contact), is_on: true };
                Ok(lookup::set_service(&library, source, service)?)
            }
            Some(Action::Off { source }) => {
                let service = Service { is_on: false, ..lookup::service(&library, source)? };
                Ok(lookup::set_service(&library, source, service)?)
            }
            Some(Action::Forget) => Ok(lookup::forget_answers(&library)?),
            Some(Action::Abbreviate { short, expansion }) => {
                Ok(lookup::set_abbreviation(&library, &short, expansion.as_deref())?)
            }
            Some(Action::Explain { text, paper, source }) => {
                explain(&library, &text, &Method::Lookup(LookupSettings { paper, source }))
            }
        }
    }
}

fn check_consent(source: SourceKind, url: &str, has_agreed: bool) -> Result<()> {
    if url.is_empty() {
        return Err(Failure::invalid("Give the address of your SearXNG with --url."));
    }
    if has_agreed {
        return Ok(());
    }
    let onward = if source == SourceKind::Searxng {
        ", which passes them to search engines; their result pages are then fetched"
    } else {
        ""
    };
    Err(Failure::invalid(format!(
        "Names from your posts would be sent to {url}{onward}. They show what you are studying. Add --yes to agree."
    )))
}

fn list(library: &Library) -> Result<()> {
    let setup = lookup::setup(library)?;
    if setup.files.is_empty() {
        note(
            "The offline index is empty. `twiner sentences add PATH` fills it from text files or a Wikipedia dump.",
        );
    } else {
        let files = setup.files.into_iter();
        let rows = files.map(|file| vec![file.id.to_string(), file.name, grouped(file.sentences)]);
        table(&[">#", "File", ">Sentences"], rows)?;
    }
    for (name, service) in [("mediawiki", setup.mediawiki), ("searxng", setup.searxng)] {
        if service.is_on {
            line(format!("{name}: on, {}", service.url))?;
        } else {
            line(format!("{name}: off"))?;
        }
    }
    line(format!("Stored answers: {}", grouped(setup.cached_answers)))?;
    for (short, long) in setup.abbreviations {
        line(format!("{short} = {long}"))?;
    }
    Ok(())
}

/// Prints each candidate of a text, with the sentences that decided it.
pub fn explain(library: &Library, text: &str, method: &Method) -> Result<()> {
    line(text)?;
    for decision in cancellable(|progress| lookup::explain(library, text, method, progress))? {
        line("")?;
        line(headline(&decision))?;
        if decision.sentences.is_empty() {
            line("  No sentences were found.")?;
        }
        for found in decision.sentences {
            let (before, name, after) = found.parts;
            let source = found.link.unwrap_or(found.title);
            line(format!("  {}: {before}[{name}]{after} ({source})", verdict(found.vote)))?;
        }
    }
    Ok(())
}

fn headline(decision: &ShownDecision) -> String {
    let mut headline = format!("“{}”", decision.candidate);
    if decision.looked_up != decision.candidate {
        headline += &format!(", looked up as “{}”", decision.looked_up);
    }
    headline += &format!(": {}", verdict(decision.entity_type));
    if decision.has_context {
        headline += &format!("; the post itself says {}", verdict(decision.context));
    }
    headline
}

fn verdict(kind: Option<EntityType>) -> &'static str {
    kind.map_or("not an entity", EntityType::code)
}
