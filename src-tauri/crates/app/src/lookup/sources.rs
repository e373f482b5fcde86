//! All of a library's sources of sentences, and the recogniser that reads one.

use serde::Serialize;
use twiner_engine::{
    hybrid::Tagger,
    lookup::{Abbreviations, Lookup, Sentences, Settings, SourceKind},
};
use twiner_store::SentenceSource;

use super::{
    index::{Index, open_index},
    online::{Online, open_answers},
    settings::{Service, abbreviations, service},
};
use crate::{error::Result, library::Library};

/// Everything that the user has given the look-up method.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct LookupSetup {
    pub files: Vec<SentenceSource>,
    pub mediawiki: Service,
    pub searxng: Service,
    pub cached_answers: u32,
    /// The user's own.
    pub abbreviations: Vec<(String, String)>,
}

/// The sources as they are now.
pub fn setup(library: &Library) -> Result<LookupSetup> {
    Ok(LookupSetup {
        files: open_index(library)?.sources()?,
        mediawiki: service(library, SourceKind::Mediawiki)?,
        searxng: service(library, SourceKind::Searxng)?,
        cached_answers: open_answers(library)?.count()?,
        abbreviations: abbreviations(library)?,
    })
}

/// The look-up method with this library's sentences and abbreviations.
pub fn recogniser(library: &Library, settings: Settings) -> Result<Lookup> {
    let sentences: Box<dyn Sentences + Send> = match settings.source {
        SourceKind::Offline => Box::new(Index::open(library)?),
        online => Box::new(Online::open(library, online)?),
    };
    Ok(Lookup {
        settings,
        sentences,
        abbreviations: Abbreviations::with(&abbreviations(library)?),
        tagger: Tagger::built_in().clone(),
    })
}
