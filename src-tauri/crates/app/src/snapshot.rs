//! A collection's mentions and entities in memory, loaded again only when something changed.

use std::sync::Arc;

use twiner_engine::{
    Method,
    entities::{Aliases, Correction, Entities},
    ranking::{AddedName, Counter, Filter, MentionIndex},
    words::find_phrase,
};
use twiner_store::CollectionFile;
use twiner_text::EntityType;

use crate::{Library, Result};

const MANY_POSTS: usize = 500_000;

/// What the mentions were loaded from.
#[derive(Clone, PartialEq)]
struct Source {
    collection: u32,
    batches: Vec<u32>,
    added_names: Vec<(String, Option<EntityType>)>,
}

pub(crate) struct Snapshot {
    source: Source,
    aliases: Arc<Aliases>,
    corrections: Vec<Correction>,
    entities: Arc<Entities>,
    /// For the latest filter.
    counter: Option<Arc<Counter>>,
}

impl Snapshot {
    /// While an analysis runs, loading each new day would make every click slow. So the days
    /// loaded so far do until there are twice as many posts, or until the end if they are many.
    fn will_do(&self, newer: &Source, posts: usize) -> bool {
        let (own, loaded) = (&self.source, self.entities.index().posts.len());
        (own.collection, &own.added_names) == (newer.collection, &newer.added_names)
            && own.batches.iter().all(|batch| newer.batches.contains(batch))
            && (posts < 2 * loaded || loaded > MANY_POSTS)
    }
}

impl Library {
    pub(crate) fn counter(
        &self,
        collection: u32,
        method: &Method,
        filter: &Filter,
    ) -> Result<Arc<Counter>> {
        let entities = self.entities(collection, method)?;
        let mut cached = self.snapshot.lock();
        let unshared = &mut None;
        let slot = cached
            .as_mut()
            .filter(|snapshot| Arc::ptr_eq(&snapshot.entities, &entities))
            .map_or(unshared, |snapshot| &mut snapshot.counter);
        slot.take_if(|counter| counter.filter != *filter);
        Ok(slot.get_or_insert_with(|| Arc::new(Counter::new(entities, filter.clone()))).clone())
    }

    /// The entities of the batches analysed so far, after the user's corrections.
    pub(crate) fn entities(&self, collection: u32, method: &Method) -> Result<Arc<Entities>> {
        let (record, file) = self.open_collection(collection)?;
        let mut cached = self.snapshot.lock();
        let key = self.analysis_key(&record, method)?;
        let is_running = self
            .running
            .lock()
            .upgrade()
            .is_some_and(|running| running.0 == collection && running.1 == key);
        let analysis = file.find_analysis(&key)?;
        let batches =
            analysis.map(|analysis| file.batches(analysis)).transpose()?.unwrap_or_default();
        let corrections: Vec<_> =
            self.corrections(collection)?.into_iter().map(|stored| stored.correction).collect();
        let added = corrections.iter().filter_map(|correction| match correction {
            Correction::Add { name, entity_type } => Some((name.clone(), *entity_type)),
            _ => None,
        });
        let source = Source {
            collection,
            batches: batches.iter().map(|(id, _)| *id).collect(),
            added_names: added.collect(),
        };

        let posts = batches.iter().map(|(_, batch)| batch.posts as usize).sum();
        cached.take_if(|snapshot| {
            snapshot.source != source && !(is_running && snapshot.will_do(&source, posts))
        });
        let source = cached.as_ref().map_or(source, |snapshot| snapshot.source.clone());
        let aliases = match &*cached {
            Some(snapshot) if snapshot.corrections == corrections => {
                return Ok(snapshot.entities.clone());
            }
            Some(snapshot) => snapshot.aliases.clone(),
            None => {
                let added = source
                    .added_names
                    .iter()
                    .map(|(name, entity_type)| find_uses(&file, name, *entity_type));
                let load = |append: &mut dyn FnMut(_)| {
                    analysis.map_or(Ok(()), |analysis| file.each_mention_table(analysis, append))
                };
                Aliases::new(
                    MentionIndex::new(posts, &added.collect::<Result<Vec<_>>>()?, load)?,
                    self.plain_toolkit(Some(collection), method)?.pack(),
                )
            }
        };
        let entities = Arc::new(Entities::new(aliases.clone(), &corrections));
        *cached = Some(Snapshot {
            source,
            aliases,
            corrections,
            entities: entities.clone(),
            counter: None,
        });
        Ok(entities)
    }
}

/// Every place where a post spells `name`, in words or as a hashtag.
pub(crate) fn find_uses(
    file: &CollectionFile,
    name: &str,
    entity_type: Option<EntityType>,
) -> Result<AddedName> {
    let mut rows =
        [file.search_phrase(name)?, file.search_phrase(&twiner_engine::words::squeezed(name))?]
            .concat();
    rows.sort_unstable();
    rows.dedup();
    let mut added = AddedName { entity_type, uses: Default::default() };
    for row in rows {
        let text = file.post(row)?.unwrap_or_default().text;
        let uses: Vec<_> = find_phrase(&text, name)
            .into_iter()
            .map(|span| (span, span.of(&text).to_owned()))
            .collect();
        added.uses.extend((!uses.is_empty()).then_some((row, uses)));
    }
    Ok(added)
}
