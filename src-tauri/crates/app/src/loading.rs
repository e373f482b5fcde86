//! Keeps a collection's snapshot up to date, at the cost of what has changed.

use std::{ops::ControlFlow, sync::Arc};

use foldhash::{HashMap, HashSet};
use twiner_engine::{
    Method, Recogniser,
    entities::{AddedUses, Correction, Entities, Groups, RecordedCorrection},
    index::IndexBuilder,
    periods::Period,
    words::{find_phrase, squeezed},
};
use twiner_store::{
    AnalysisKey, BatchId, CollectionFile, CollectionId, CorrectionId, Topic, UserFile,
};
use twiner_text::{MentionTable, PostRow};

use crate::{
    analysis,
    collection::Collection,
    error::Result,
    read_ahead::{Pass, read_ahead},
    recognisers,
    snapshot::{LoadedDays, Snapshot},
};

/// The topics whose changes may add, replace or remove a day.
pub(crate) const DAY_TOPICS: [Topic; 2] = [Topic::Posts, Topic::Analysis];
/// One thread decodes about this many posts at a time, while another indexes the last lot.
const DECODED_POSTS: usize = 20_000;

/// The snapshot to answer from. It has every correction. Where a watcher loads new days, it may
/// lack the very latest, so that no question waits for them.
pub(crate) fn snapshot(
    collection: &Collection,
    method: &Method,
    recogniser: &dyn Recogniser,
) -> Result<Arc<Snapshot>> {
    let cell = &collection.caches.snapshot;
    let key = analysis::key(collection, method, recogniser)?;
    if let Some(current) = cell.get().filter(|current| current.days.key == key) {
        let may_lag = cell.is_watched() && !current.days.batches.is_empty();
        let topics: &[Topic] = if may_lag { &[Topic::Everything] } else { &DAY_TOPICS };
        if !collection.has_changed(topics, current.days.revision)? {
            return with_latest_corrections(collection, current);
        }
    }
    load(collection, method, key)
}

/// [`snapshot`], for a caller that needs no recogniser itself.
pub(crate) fn snapshot_of(collection: &Collection, method: &Method) -> Result<Arc<Snapshot>> {
    snapshot(collection, method, &*recognisers::of_collection(collection, method)?)
}

/// Brings up to date the snapshot that is shown, or else makes that of the collection's method.
/// If that fails it leaves none, so that the next question meets the error itself.
pub fn refresh(collection: &Collection) -> Result<()> {
    let cell = &collection.caches.snapshot;
    if !cell.is_watched() {
        return Ok(());
    }
    if let Err(error) = load_shown(collection) {
        log::warn!("The collection could not be loaded: {error}");
        cell.set(None);
    }
    Ok(())
}

fn load_shown(collection: &Collection) -> Result<()> {
    let method = match collection.caches.snapshot.get() {
        Some(current) => current.days.method,
        None => collection.method()?,
    };
    let recogniser = recognisers::of_collection(collection, &method)?;
    load(collection, &method, analysis::key(collection, &method, &*recogniser)?).map(drop)
}

fn load(collection: &Collection, method: &Method, key: AnalysisKey) -> Result<Arc<Snapshot>> {
    let cell = &collection.caches.snapshot;
    let _turn = cell.turn_to_load();
    let mut earlier = cell.get().filter(|current| current.days.key == key);
    if let Some(current) = earlier.clone() {
        if !collection.has_changed(&DAY_TOPICS, current.days.revision)? {
            return with_latest_corrections(collection, current);
        }
        if collection.has_changed(&[Topic::Everything], current.days.revision)? {
            earlier = None;
        }
    }
    if earlier.is_none() {
        // Nothing of it can be shared, and two whole collections need not be in memory at once.
        cell.set(None);
    }
    let days = load_days(collection, method, key, earlier.as_ref().map(|earlier| &*earlier.days))?;
    let snapshot = Arc::new(corrected(collection, days, earlier.as_deref())?);
    cell.set(Some(snapshot.clone()));
    Ok(snapshot)
}

/// The groups of a method's stored days. The snapshot that is shown stays, whatever its method.
pub(crate) fn groups(collection: &Collection, method: &Method) -> Result<Arc<Groups>> {
    let key = analysis::key(collection, method, &*recognisers::of_collection(collection, method)?)?;
    let mut shown = collection.caches.snapshot.get().filter(|shown| shown.days.key == key);
    if let Some(current) = &shown
        && collection.has_changed(&[Topic::Everything], current.days.revision)?
    {
        shown = None;
    }
    let days = load_days(collection, method, key, shown.as_ref().map(|shown| &*shown.days))?;
    Ok(days.groups.clone())
}

fn load_days(
    collection: &Collection,
    method: &Method,
    key: AnalysisKey,
    earlier: Option<&LoadedDays>,
) -> Result<Arc<LoadedDays>> {
    // Read first, so that whatever changes meanwhile is loaded again later.
    let revision = collection.library().revision()?;
    let file = collection.file()?;
    file.freeze()?;
    let mut stored = Vec::new();
    let mut lookups = Vec::new();
    if let Some(analysis) = file.find_analysis(&key)? {
        for ((id, extent), stats) in
            file.batches(analysis)?.into_iter().zip(file.batch_stats(analysis)?)
        {
            let period = extent.times.map(|times| Period { start: times.start, end: times.end });
            lookups.extend(stats.lookups.map(|found| (period.unwrap_or(Period::UNDATED), found)));
            stored.push(id);
        }
    }

    let mut batches = HashMap::default();
    let mut builder = IndexBuilder::default();
    if let Some(earlier) = earlier {
        batches.extend(stored.iter().filter_map(|id| Some((*id, *earlier.batches.get(id)?))));
        if batches.len() == stored.len() && batches.len() == earlier.batches.len() {
            let groups = earlier.groups.clone();
            return Ok(Arc::new(LoadedDays {
                method: *method,
                key,
                revision,
                batches,
                groups,
                lookups,
            }));
        }
        let kept: HashSet<_> = batches.values().collect();
        let index = &earlier.groups.index;
        builder = IndexBuilder::continuing(index, |batch| kept.contains(&batch.first_time()));
    }
    stored.retain(|id| !batches.contains_key(id));
    read_ahead(
        DECODED_POSTS,
        move |pass| read_tables(&file, &stored, pass),
        |lots| {
            for (id, table) in lots.flatten() {
                batches.extend(table.posts.first().map(|post| (id, post.time)));
                builder.add(table);
            }
            Ok(())
        },
    )?;

    let pack = recognisers::pack_for_merging(collection, method)?;
    let groups = Arc::new(Groups::new(Arc::new(builder.finish()), &pack));
    Ok(Arc::new(LoadedDays { method: *method, key, revision, batches, groups, lookups }))
}

fn read_tables(
    file: &CollectionFile,
    batches: &[BatchId],
    pass: Pass<(BatchId, MentionTable)>,
) -> Result<()> {
    for &id in batches {
        let Some(table) = file.mention_table(id)? else { continue };
        let posts = table.posts.len();
        if pass((id, table), posts) == ControlFlow::Break(()) {
            break;
        }
    }
    Ok(())
}

fn with_latest_corrections(
    collection: &Collection,
    current: Arc<Snapshot>,
) -> Result<Arc<Snapshot>> {
    if !collection.has_changed(&[Topic::Corrections], current.revision)? {
        return Ok(current);
    }
    let snapshot = Arc::new(corrected(collection, current.days.clone(), Some(&current))?);
    collection.caches.snapshot.replace(&current, snapshot.clone());
    Ok(snapshot)
}

fn corrected(
    collection: &Collection,
    days: Arc<LoadedDays>,
    earlier: Option<&Snapshot>,
) -> Result<Snapshot> {
    let revision = collection.library().revision()?;
    let id = collection.id();
    let (stored, watchlist) =
        collection.read(|user| Ok((recorded_corrections(user, id)?, user.watchlist(id)?)))?;
    let corrections: Vec<_> = stored.into_iter().map(|(_, recorded)| recorded).collect();

    let has_same_days = earlier.is_some_and(|earlier| Arc::ptr_eq(&earlier.days, &days));
    let mut added_uses = HashMap::default();
    for recorded in &corrections {
        let Correction::Add { name, .. } = &recorded.correction else { continue };
        let uses = match earlier.and_then(|earlier| earlier.added_uses.get(name)) {
            Some(known) if has_same_days => known.clone(),
            known => Arc::new(find_uses(&collection.file()?, name, known.map(Arc::as_ref))?),
        };
        added_uses.insert(name.clone(), uses);
    }
    let entities = Arc::new(Entities::new(days.groups.clone(), &corrections, &added_uses));
    Ok(Snapshot { days, revision, added_uses, entities, watchlist, counters: Default::default() })
}

/// The corrections in force, oldest first, with the spellings that the user saw.
pub(crate) fn recorded_corrections(
    user: &UserFile,
    collection: CollectionId,
) -> Result<Vec<(CorrectionId, RecordedCorrection)>> {
    let mut corrections = Vec::new();
    for (id, json) in user.corrections(collection)? {
        corrections.push((id, serde_json::from_str(&json)?));
    }
    Ok(corrections)
}

/// Every place where a post spells `name`, in words or as a hashtag. A text never changes, so the
/// posts that are `known` already are not read again.
fn find_uses(file: &CollectionFile, name: &str, known: Option<&AddedUses>) -> Result<AddedUses> {
    let mut uses = AddedUses::default();
    for row in rows_that_may_spell(file, name)? {
        if uses.contains_key(&row) {
            continue;
        }
        if let Some(spans) = known.and_then(|known| known.get(&row)) {
            uses.insert(row, spans.clone());
        } else if let Some(post) = file.post(row)? {
            let spans = find_phrase(&post.text, name).into_iter();
            uses.insert(row, spans.map(|span| (span, span.of(&post.text).to_owned())).collect());
        }
    }
    Ok(uses)
}

/// Whether any post spells `name`.
pub(crate) fn is_in_any_post(file: &CollectionFile, name: &str) -> Result<bool> {
    for row in rows_that_may_spell(file, name)? {
        if file.post(row)?.is_some_and(|post| !find_phrase(&post.text, name).is_empty()) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The posts that the search index finds for `name`, in words or as a hashtag. Some may repeat.
pub(crate) fn rows_that_may_spell(file: &CollectionFile, name: &str) -> Result<Vec<PostRow>> {
    Ok([file.search_phrase(name)?, file.search_phrase(&squeezed(name))?].concat())
}
