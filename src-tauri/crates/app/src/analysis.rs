//! Runs a recogniser over the batches that it has not seen in their present state.

use std::ops::Range;

use foldhash::HashSet;
use rayon::prelude::*;
use serde::Serialize;
use twiner_engine::{Findings, Method, Recogniser, index::mention_table, periods::Unit};
use twiner_store::{
    AnalysisKey, BatchExtent, BatchId, BatchStats, CollectionFile, NewBatch, Topic,
};
use twiner_text::{Day, Post, PostRow, SpelledMention, Standing};

use crate::{
    collection::Collection,
    error::{Error, Result},
    names::calendar,
    progress::Progress,
    recognisers,
};

/// Small batches are analysed side by side and saved together, up to this many posts.
const GROUP_POSTS: u32 = 70_000;

/// A stored analysis, with the figures of each of its days.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct AnalysisStats {
    pub method: Method,
    /// The method and its settings, in words.
    pub description: String,
    pub model_version: String,
    pub batches: Vec<BatchStats>,
}

/// What a recogniser's results are stored under.
pub(crate) fn key(
    collection: &Collection,
    method: &Method,
    recogniser: &dyn Recogniser,
) -> Result<AnalysisKey> {
    Ok(AnalysisKey {
        method: method.name().into(),
        settings: serde_json::to_string(method)?,
        model_version: recogniser.version(),
        timezone: collection.record()?.timezone,
    })
}

fn key_of_method(collection: &Collection, method: &Method) -> Result<AnalysisKey> {
    key(collection, method, &*recognisers::of_collection(collection, method)?)
}

/// How many posts are in batches that [`analyze`] would run on.
pub fn unanalysed_posts(collection: &Collection, method: &Method) -> Result<u32> {
    let outdated = outdated(&collection.file()?, &key_of_method(collection, method)?)?;
    Ok(outdated.days.iter().map(|batch| batch.posts).sum())
}

/// Says how many batches it analysed. If it stops early, those already stored stay.
pub fn analyze(collection: &Collection, method: &Method, progress: &Progress) -> Result<u32> {
    let recogniser = &*recognisers::of_collection(collection, method)?;
    let key = key(collection, method, recogniser)?;
    let mut file = collection.file()?;
    let Outdated { mut days, emptied } = outdated(&file, &key)?;
    for batch in emptied {
        collection.write_file(Topic::Analysis, &mut file, |file| Ok(file.delete_batch(batch)?))?;
    }
    progress.begin("Finding entities", days.iter().map(|batch| u64::from(batch.posts)).sum());
    let count = days.len() as u32;
    while !days.is_empty() {
        recogniser.prepare(progress)?;
        let mut group = Vec::new();
        for extent in take_latest_group(&mut days) {
            group.push((file.batch_posts(extent.times.clone())?, extent));
        }
        let analysed = group
            .into_par_iter()
            .map(|(posts, extent)| analyze_batch(posts, extent, recogniser, progress))
            .collect::<Result<Vec<_>>>()?;
        collection.write_file(Topic::Analysis, &mut file, |file| {
            Ok(file.save_batches(&key, &analysed)?)
        })?;
    }
    Ok(count)
}

/// From the last day back, since the newest posts are the ones that people open first.
fn take_latest_group(days: &mut Vec<BatchExtent>) -> Vec<BatchExtent> {
    let mut group = Vec::new();
    let mut posts = 0;
    while let Some(day) = days.pop_if(|day| posts == 0 || posts + day.posts <= GROUP_POSTS) {
        posts += day.posts;
        group.push(day);
    }
    group
}

/// Analyses what is new, and gives `visit` each post's row and stored mentions. Candidates are
/// among them, whether they count or not.
pub(crate) fn each_stored_post(
    collection: &Collection,
    method: &Method,
    progress: &Progress,
    mut visit: impl FnMut(PostRow, &[SpelledMention]),
) -> Result<()> {
    analyze(collection, method, progress)?;
    let file = collection.file()?;
    file.freeze()?;
    let Some(analysis) = file.find_analysis(&key_of_method(collection, method)?)? else {
        return Ok(());
    };
    let mut counted = Vec::new();
    for (batch, _) in file.batches(analysis)? {
        for (post, mentions) in file.mention_table(batch)?.unwrap_or_default().by_post() {
            counted.clear();
            counted.extend(mentions.iter().filter(|own| own.standing != Standing::PastLimit));
            visit(post.row, &counted);
        }
    }
    Ok(())
}

/// Forgets what a method found, so that the next analysis starts afresh.
pub fn forget(collection: &Collection, method: &Method) -> Result<()> {
    let mut file = collection.file()?;
    let Some(analysis) = file.find_analysis(&key_of_method(collection, method)?)? else {
        return Ok(());
    };
    collection.write_file(Topic::Analysis, &mut file, |file| Ok(file.delete_analysis(analysis)?))
}

/// The stored analyses that are in the collection's zone and by today's models, newest first.
pub fn stats(collection: &Collection) -> Result<Vec<AnalysisStats>> {
    let file = collection.file()?;
    let mut stats = Vec::new();
    for (id, stored_key) in file.analyses()? {
        let Ok(method) = serde_json::from_str::<Method>(&stored_key.settings) else { continue };
        let Ok(recogniser) = recognisers::of_collection(collection, &method) else { continue };
        if key(collection, &method, &*recogniser)? == stored_key {
            stats.push(AnalysisStats {
                method,
                description: recogniser.description(),
                model_version: stored_key.model_version,
                batches: file.batch_stats(id)?,
            });
        }
    }
    Ok(stats)
}

/// How an analysis differs from the posts.
struct Outdated {
    /// The batches that need analysing, in order.
    days: Vec<BatchExtent>,
    /// The stored ones whose day has no posts any more.
    emptied: Vec<BatchId>,
}

fn outdated(file: &CollectionFile, key: &AnalysisKey) -> Result<Outdated> {
    let stored = match file.find_analysis(key)? {
        Some(analysis) => file.batches(analysis)?,
        None => Vec::new(),
    };
    let mut days = extents(file, &key.timezone)?;
    let with_posts: HashSet<_> = days.iter().map(|extent| extent.day).collect();
    let emptied = stored.iter().filter(|(_, extent)| !with_posts.contains(&extent.day));
    let emptied = emptied.map(|(id, _)| *id).collect();
    let current: HashSet<_> = stored.iter().map(|(_, extent)| extent).collect();
    days.retain(|extent| !current.contains(extent));
    Ok(Outdated { days, emptied })
}

/// Each day that has posts, and then the undated posts.
fn extents(file: &CollectionFile, zone: &str) -> Result<Vec<BatchExtent>> {
    let calendar = calendar(zone, Unit::Day)?;
    let mut extents = Vec::new();
    let mut from = i64::MIN;
    while let Some(time) = file.first_time_from(from)? {
        let period = calendar.period_at(time);
        let day = calendar.label(period).parse().map_err(Error::Setting)?;
        extents.push(extent(file, day, Some(period.start.max(from)..period.end))?);
        from = period.end;
    }
    extents.push(extent(file, Day::Undated, None)?);
    extents.retain(|extent| extent.posts > 0);
    Ok(extents)
}

fn extent(file: &CollectionFile, day: Day, times: Option<Range<i64>>) -> Result<BatchExtent> {
    let (posts, last_row) = file.count(times.clone())?;
    Ok(BatchExtent { day, times, posts, last_row })
}

/// Marks a post as foreign if it is clearly in none of `languages`.
pub(crate) fn mark_foreign(post: &mut Post, languages: &[String]) {
    post.is_foreign = languages.iter().all(|language| post.is_foreign_to(language));
}

/// Posts in other languages are tagged too, so that including them needs no new analysis, but
/// apart, so that they do not sway the others.
fn analyze_batch(
    mut posts: Vec<(PostRow, Post)>,
    extent: BatchExtent,
    recogniser: &dyn Recogniser,
    progress: &Progress,
) -> Result<NewBatch> {
    let languages = recogniser.abilities().languages;
    let mut own_texts = Vec::new();
    let mut foreign_texts = Vec::new();
    for (_, post) in &mut posts {
        mark_foreign(post, &languages);
    }
    for (_, post) in &posts {
        if post.is_foreign { &mut foreign_texts } else { &mut own_texts }.push(post.text.as_str());
    }
    let mut own = recogniser.analyze(&own_texts, progress)?;
    let foreign = recogniser.tag(&foreign_texts, progress)?;

    let mentions = own.found_count() as u32;
    own.candidates.of_posts = in_order_of(&posts, own.candidates.of_posts, Vec::new());
    let findings = Findings {
        mentions: in_order_of(&posts, own.mentions, foreign.mentions),
        past_limit: in_order_of(&posts, own.past_limit, foreign.past_limit),
        ..own
    };
    let table = mention_table(&posts, &findings);
    let counted = table.posts.iter().filter(|post| post.foreign.is_none() && post.author != 0);
    let authors: HashSet<_> = counted.map(|post| post.author).collect();
    let stats = BatchStats {
        day: extent.day,
        posts: extent.posts,
        other_languages: foreign_texts.len() as u32,
        authors: authors.len() as u32,
        mentions,
        graph: findings.graph,
        lookups: findings.lookups,
    };
    Ok(NewBatch { extent, stats, table, scores: findings.scores })
}

/// Puts together again what was found in a batch's own posts and in its foreign ones.
fn in_order_of<T: Default>(posts: &[(PostRow, Post)], own: Vec<T>, foreign: Vec<T>) -> Vec<T> {
    let mut own = own.into_iter();
    let mut foreign = foreign.into_iter();
    let found =
        posts.iter().map(|(_, post)| if post.is_foreign { foreign.next() } else { own.next() });
    found.map(Option::unwrap_or_default).collect()
}
