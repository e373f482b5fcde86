//! `twiner correct` and `twiner watch`.

use clap::{Args, Subcommand};
use twiner_app::{Correction, EntityType, Result};

use crate::{
    OpenLibrary,
    options::{CollectionOption, ENTITY_TYPES, MethodOptions, one_of},
    output::line,
};

/// Without an action, lists the collection's corrections. Name an entity by any of its spellings.
#[derive(Args)]
pub struct Correct {
    #[command(flatten)]
    collection: CollectionOption,
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    method: MethodOptions,
}

#[derive(Subcommand)]
enum Action {
    /// Count one entity as another
    Merge { entity: String, into: String },
    /// Take a spelling out of its entity
    Split { spelling: String },
    /// Show an entity under another name
    Rename { entity: String, name: String },
    /// Change an entity's type
    Type {
        entity: String,
        #[arg(value_name = "TYPE", ignore_case = true, value_parser = one_of(ENTITY_TYPES))]
        entity_type: EntityType,
    },
    /// Mark something as not an entity
    Hide { entity: String },
    /// Count every use of a name that the method missed
    Add {
        name: String,
        #[arg(value_name = "TYPE", ignore_case = true, value_parser = one_of(ENTITY_TYPES))]
        entity_type: Option<EntityType>,
    },
    /// Undo a correction by its number, or the latest
    Undo { number: Option<u32> },
}

impl Correct {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let (library, collection) = self.collection.open(library)?;
        let correction = match self.action {
            None => {
                return library
                    .corrections(collection.id)?
                    .iter()
                    .try_for_each(|stored| line(format!("{}: {}", stored.id, stored.description)));
            }
            Some(Action::Undo { number }) => {
                return line(format!(
                    "Undone: {}",
                    library.undo_correction(collection.id, number)?.description
                ));
            }
            Some(Action::Merge { entity, into }) => Correction::Merge { entity, into },
            Some(Action::Split { spelling }) => Correction::Split { spelling },
            Some(Action::Rename { entity, name }) => Correction::Rename { entity, name },
            Some(Action::Type { entity, entity_type }) => {
                Correction::SetType { entity, entity_type }
            }
            Some(Action::Hide { entity }) => Correction::Hide { entity },
            Some(Action::Add { name, entity_type }) => Correction::Add { name, entity_type },
        };
        let (library, method) = self.method.analysed(library, collection.id)?;
        let stored = library.correct(collection.id, &method, correction)?;
        line(format!("{}: {}", stored.id, stored.description))
    }
}

/// Prints the watchlist, after any change.
#[derive(Args)]
pub struct Watch {
    /// Names to watch; no post needs to have them yet
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    collection: CollectionOption,
    /// Stop watching the names
    #[arg(long, requires = "names")]
    remove: bool,
}

impl Watch {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let (library, collection) = self.collection.open(library)?;
        self.names.iter().try_for_each(|name| {
            library.set_watched(collection.id, &collection.method, name, !self.remove)
        })?;
        library.watchlist(collection.id)?.iter().try_for_each(line)
    }
}
