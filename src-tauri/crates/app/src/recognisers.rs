//! Makes the recogniser that a method stands for, with the models that it reads.

use std::sync::Arc;

use twiner_engine::{
    Method, Recogniser,
    hybrid::{Hybrid, Lesson, Tagger},
    twiner::Twiner,
};
use twiner_knowledge::Pack;

use crate::{
    collection::Collection,
    error::{Error, Result},
    knowledge,
    library::Library,
    lookup,
};

/// With the collection's own pack, learning and sources of sentences.
pub fn of_collection(collection: &Collection, method: &Method) -> Result<Arc<dyn Recogniser>> {
    let pack = match method {
        Method::Hybrid => return Ok(hybrid(collection)?),
        Method::Twiner(_) => Some(pack(collection)?),
        Method::Lookup(_) => None,
    };
    standalone(method, pack, || Ok(collection.sources.clone()))
}

/// For posts that are in no collection. Only `twiner` reads `pack`, and only `lookup` opens the library.
pub fn standalone(
    method: &Method,
    pack: Option<Arc<Pack>>,
    open_library: impl FnOnce() -> Result<Library>,
) -> Result<Arc<dyn Recogniser>> {
    method.check().map_err(Error::Setting)?;
    Ok(match *method {
        Method::Hybrid => Arc::new(Hybrid::new(Tagger::built_in().clone(), None)),
        Method::Twiner(settings) => {
            Arc::new(Twiner { settings, pack: pack.unwrap_or_else(|| Pack::built_in().clone()) })
        }
        Method::Lookup(settings) => Arc::new(lookup::recogniser(&open_library()?, settings)?),
    })
}

/// The pack that `twiner` reads in a collection.
pub(crate) fn pack(collection: &Collection) -> Result<Arc<Pack>> {
    if let Some(given) = &collection.given_pack {
        return Ok(given.clone());
    }
    let Some(file) = collection.record()?.pack else { return Ok(Pack::built_in().clone()) };
    let mut cached = collection.caches.pack.lock();
    if let Some((_, pack)) = cached.as_ref().filter(|(name, _)| *name == file) {
        return Ok(pack.clone());
    }
    let pack = Arc::new(knowledge::read_stored_pack(collection.library(), &file)?);
    *cached = Some((file, pack.clone()));
    Ok(pack)
}

/// The pack that a method's spellings are merged with: its own, or else the built-in one.
pub(crate) fn pack_for_merging(collection: &Collection, method: &Method) -> Result<Arc<Pack>> {
    match method {
        Method::Twiner(_) => pack(collection),
        _ => Ok(Pack::built_in().clone()),
    }
}

fn hybrid(collection: &Collection) -> Result<Arc<Hybrid>> {
    let base = Tagger::built_in().clone();
    let Some((hash, _)) = collection.read(|user| Ok(user.lesson(collection.id())?))? else {
        return Ok(Arc::new(Hybrid::new(base, None)));
    };
    let mut cached = collection.caches.adapted.lock();
    if let Some((_, hybrid)) = cached.as_ref().filter(|(cached, _)| *cached == hash) {
        return Ok(hybrid.clone());
    }
    let hybrid = Arc::new(Hybrid::new(base, lesson(collection)?));
    *cached = Some((hash, hybrid.clone()));
    Ok(hybrid)
}

/// What the collection's tagger learns from. Only this is stored: learning is quick and always
/// gives the same weights, and so a lesson outlives a new built-in model.
pub(crate) fn lesson(collection: &Collection) -> Result<Option<Lesson>> {
    let id = collection.id();
    let stored = collection.read(|user| Ok(user.lesson(id)?.zip(user.lesson_posts(id)?)))?;
    let Some(((hash, description), posts)) = stored else { return Ok(None) };
    Ok(Some(Lesson { hash, description, posts: serde_json::from_str(&posts)? }))
}
