//! `twiner correct` and `twiner watch`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use twiner_app::{
    Correction, CorrectionId, EntityType, collections,
    corrections::{self, StoredCorrection},
    watchlist,
};

use crate::{
    options::{CollectionOption, ENTITY_TYPES, MethodOptions, one_of},
    output::{line, note},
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
    /// Count one entity, or several, as another
    Merge {
        #[arg(value_name = "ENTITY", required = true)]
        entities: Vec<String>,
        into: String,
    },
    /// Say that two entities are not one
    KeepApart { entity: String, other: String },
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
    /// Say that the uses of a spelling which were not counted are no name
    Ignore { name: String },
    /// Save the corrections as a CSV file
    Save { file: PathBuf },
    /// Add the corrections of such a file, as from another collection
    Apply { file: PathBuf },
    /// Undo a correction by its number, or the latest
    Undo { number: Option<CorrectionId> },
}

impl Correct {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let collection = self.collection.open(library)?;
        let wanted = match self.action {
            None => return corrections::list(&collection)?.iter().try_for_each(print),
            Some(Action::Undo { number }) => {
                let undone = corrections::undo(&collection, number)?;
                return line(format!("Undone: {}", undone.description));
            }
            Some(Action::Save { file }) => return Ok(corrections::save_file(&collection, &file)?),
            Some(Action::Apply { file }) => {
                let (collection, method) = self.method.analysed(collection)?;
                let receipt = corrections::apply_file(&collection, &method, &file)?;
                receipt.left_out.iter().for_each(note);
                return line(receipt.summary);
            }
            Some(Action::Merge { entities, into }) => {
                let merges = entities
                    .into_iter()
                    .map(|entity| Correction::Merge { entity, into: into.clone() });
                merges.collect()
            }
            Some(Action::KeepApart { entity, other }) => {
                vec![Correction::KeepApart { entity, other }]
            }
            Some(Action::Split { spelling }) => vec![Correction::Split { spelling }],
            Some(Action::Rename { entity, name }) => vec![Correction::Rename { entity, name }],
            Some(Action::Type { entity, entity_type }) => {
                vec![Correction::SetType { entity, entity_type }]
            }
            Some(Action::Hide { entity }) => vec![Correction::Hide { entity }],
            Some(Action::Add { name, entity_type }) => vec![Correction::Add { name, entity_type }],
            Some(Action::Ignore { name }) => vec![Correction::Ignore { name }],
        };
        let (collection, method) = self.method.analysed(collection)?;
        corrections::correct_all(&collection, &method, wanted)?.iter().try_for_each(print)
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
