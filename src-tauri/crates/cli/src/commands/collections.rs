//! `twiner collections`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use twiner_app::{Error, Result, counted, grouped};

use crate::{
    OpenLibrary,
    output::{json_lines, note, optional, table},
    progress::cancellable,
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
        let library = library()?;
        match self.action {
            Some(Action::Rename { name, new_name }) => {
                return library.rename_collection(library.collection_named(&name)?.id, &new_name);
            }
            Some(Action::Timezone { name, zone }) => {
                return library.set_timezone(library.collection_named(&name)?.id, &zone);
            }
            Some(Action::Pack { name, file }) => {
                let collection = library.collection_named(&name)?.id;
                return library.set_pack(
                    collection,
                    file.map(|file| library.add_pack(&file)).transpose()?.as_deref(),
                );
            }
            Some(Action::Delete { name, yes }) => {
                let collection = library.collection_named(&name)?;
                let warning = format!(
                    "This deletes {} for good; their labels and corrections stay only in backups. Add --yes to do it.",
                    counted(collection.posts, "post")
                );
                return if yes {
                    library.delete_collection(collection.id)
                } else {
                    Err(Error::invalid(warning))
                };
            }
            Some(Action::Save { name, file }) => {
                let collection = library.collection_named(&name)?.id;
                return cancellable(|progress| library.save_bundle(collection, &file, progress));
            }
            Some(Action::Open { file, name }) => {
                cancellable(|progress| library.open_bundle(&file, name.as_deref(), progress))?;
            }
            Some(Action::Demo) => drop(cancellable(|progress| library.import_demo(progress))?),
            None => {}
        }
        let collections = library.collections()?;
        if self.json {
            return json_lines(collections);
        }
        if collections.is_empty() {
            note("There are no collections yet. `twiner import` makes one.");
            return Ok(());
        }
        let rows = collections.into_iter().map(|collection| {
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
}
