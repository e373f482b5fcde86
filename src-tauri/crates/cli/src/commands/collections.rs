//! `twiner collections`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use twiner_app::{
    Collection, Failure, Library, collections, counted, grouped, import::import_demo, knowledge,
    upkeep::bundle,
};

use crate::{
    output::{json_lines, note, optional, table},
    progress::cancellable,
    result::{OpenLibrary, Result},
};

#[derive(Args)]
pub struct Collections {
    /// Print the list as JSON Lines
    #[arg(long)]
    json: bool,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Give a collection another name
    Rename { name: String, new_name: String },
    /// Set the zone of a collection's days
    Timezone {
        name: String,
        #[arg(allow_hyphen_values = true)]
        zone: String,
    },
    /// Choose the knowledge pack that the twiner method reads in a collection
    Pack {
        name: String,
        /// From `twiner knowledge build`; it is copied into the library [default: the built-in one]
        file: Option<PathBuf>,
    },
    /// Save a collection, with its posts, labels and corrections, as one file
    Save {
        name: String,
        /// Such as storm.twiner
        file: PathBuf,
    },
    /// Add a saved collection to the library
    Open {
        file: PathBuf,
        /// [default: the one that it was saved with, numbered if that is taken]
        #[arg(long)]
        name: Option<String>,
    },
    /// Delete a collection, with its labels, corrections and watchlist
    Delete {
        name: String,
        /// Confirm: only its labels and corrections stay, in a backup
        #[arg(long)]
        yes: bool,
    },
    /// Add the built-in collection of invented posts
    Demo,
}

impl Collections {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let library = &library()?;
        match self.action {
            None => list(library, self.json),
            Some(Action::Rename { name, new_name }) => {
                Ok(collections::rename(&Collection::named(library, &name)?, &new_name)?)
            }
            Some(Action::Timezone { name, zone }) => {
                Ok(collections::set_timezone(&Collection::named(library, &name)?, &zone)?)
            }
            Some(Action::Pack { name, file }) => {
                set_pack(&Collection::named(library, &name)?, file)
            }
            Some(Action::Delete { name, yes }) => delete(&Collection::named(library, &name)?, yes),
            Some(Action::Save { name, file }) => {
                let collection = Collection::named(library, &name)?;
                Ok(cancellable(|progress| bundle::save(&collection, &file, progress))?)
            }
            Some(Action::Open { file, name }) => {
                cancellable(|progress| bundle::open(library, &file, name.as_deref(), progress))?;
                list(library, self.json)
            }
            Some(Action::Demo) => {
                cancellable(|progress| import_demo(library, progress))?;
                list(library, self.json)
            }
        }
    }
}

fn set_pack(collection: &Collection, file: Option<PathBuf>) -> Result<()> {
    let stored = match file {
        Some(file) => Some(knowledge::add_pack(collection.library(), &file)?),
        None => None,
    };
    Ok(knowledge::set_pack(collection, stored.as_deref())?)
}

fn delete(collection: &Collection, is_confirmed: bool) -> Result<()> {
    if is_confirmed {
        return Ok(collections::delete(collection)?);
    }
    Err(Failure::invalid(format!(
        "This deletes {} for good; their labels and corrections stay only in backups. Add --yes to do it.",
        counted(collections::summary(collection)?.posts, "post")
    )))
}

fn list(library: &Library, as_json: bool) -> Result<()> {
    let summaries = collections::list(library)?;
    if as_json {
        return json_lines(summaries);
    }
    if summaries.is_empty() {
        note("There are no collections yet. `twiner import` makes one.");
        return Ok(());
    }
    let rows = summaries.into_iter().map(|collection| {
        let days = collection.days.map(|(first, last)| format!("{first} to {last}"));
        vec![
            collection.name,
            grouped(collection.posts),
            optional(days),
            collection.timezone,
            optional(collection.pack),
            optional(collection.problem),
        ]
    });
    table(&["Name", ">Posts", "Days", "Zone", "Pack", "Problem"], rows)
}
