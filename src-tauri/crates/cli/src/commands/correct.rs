//! `twiner correct` and `twiner watch`.

use clap::{Args, Subcommand};
use twiner_app::{
    Correction, CorrectionId, EntityType, collections,
    corrections::{self, StoredCorrection},
    watchlist,
};

use crate::{
    options::{CollectionOption, ENTITY_TYPES, MethodOptions, one_of},
    output::line,
    result::{OpenLibrary, Result},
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
    Undo { number: Option<CorrectionId> },
}

impl Correct {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let collection = self.collection.open(library)?;
        let correction = match self.action {
            None => return corrections::list(&collection)?.iter().try_for_each(print),
            Some(Action::Undo { number }) => {
                let undone = corrections::undo(&collection, number)?;
                return line(format!("Undone: {}", undone.description));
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
        let (collection, method) = self.method.analysed(collection)?;
        print(&corrections::correct(&collection, &method, correction)?)
    }
}

fn print(stored: &StoredCorrection) -> Result<()> {
    line(format!("{}: {}", stored.id, stored.description))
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
        let collection = self.collection.open(library)?;
        let method = collections::summary(&collection)?.method;
        for name in &self.names {
            watchlist::set_watched(&collection, &method, name, !self.remove)?;
        }
        watchlist::list(&collection, &method)?.iter().try_for_each(|watched| line(&watched.name))
    }
}
