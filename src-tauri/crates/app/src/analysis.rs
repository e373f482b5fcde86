//! Runs a method over the batches that it has not seen in their present state.

use std::sync::Arc;

use foldhash::HashSet;
use rayon::prelude::*;
use serde::Serialize;
use twiner_engine::{
    Method, Models,
    ranking::{Unit, mention_table},
};
use twiner_store::{
    AnalysisKey, BatchExtent, BatchStats, CollectionFile, CollectionRecord, NewBatch,
};
use twiner_text::{Day, Post, SpelledMention};

use crate::{Error, Library, Progress, Result, collections::calendar};

/// Small batches are analysed side by side and saved together, up to this many posts.
const GROUP_POSTS: u32 = 70_000;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct AnalysisStats {
    pub method: Method,
    /// The method and its settings, in words.
    pub description: String,
    pub model_version: String,
    pub batches: Vec<BatchStats>,
}

impl Library {
    pub(crate) fn analysis_key(
        &self,
        record: &CollectionRecord,
        method: &Method,
    ) -> Result<AnalysisKey> {
        method.check().map_err(Error::invalid)?;
        let lesson = self.lesson(record.id)?.filter(|_| *method == Method::Hybrid);
        let lesson = lesson.map(|(id, description)| format!(", adaptation {id} to {description}"));
        Ok(AnalysisKey {
            method: method.name().into(),
            settings: serde_json::to_string(method)?,
            model_version: method
                .model_version(self.plain_toolkit(Some(record.id), method)?.models())
                + &lesson.unwrap_or_default(),
            timezone: record.timezone.clone(),
        })
    }

    /// How many posts are in batches that [`Self::analyze`] would run on.
    pub fn unanalysed_posts(&self, collection: u32, method: &Method) -> Result<u32> {
        let (record, file) = self.open_collection(collection)?;
        let (pending, _) = outdated(&file, &self.analysis_key(&record, method)?)?;
        Ok(pending.iter().map(|batch| batch.posts).sum())
    }

    /// Says how many batches it analysed. If it stops early, those already stored stay.
    pub fn analyze(&self, collection: u32, method: &Method, progress: &Progress) -> Result<u32> {
        let (record, mut file) = self.open_collection(collection)?;
        let key = self.analysis_key(&record, method)?;
        let (mut pending, emptied) = outdated(&file, &key)?;
        emptied.into_iter().try_for_each(|batch| file.delete_batch(batch))?;
        progress
            .begin("Finding entities", pending.iter().map(|batch| u64::from(batch.posts)).sum());
        let count = pending.len() as u32;
        if count == 0 {
            return Ok(0);
        }
        let running = Arc::new((collection, key.clone()));
        *self.running.lock() = Arc::downgrade(&running);
        let toolkit = self.toolkit(collection, method)?;
        let models = toolkit.models();
        // From the last day back, since the newest posts are the ones that people open first.
        while let Some(latest) = pending.pop() {
            let mut posts = latest.posts;
            let others = std::iter::from_fn(|| {
                pending.pop_if(|next| {
                    posts += next.posts;
                    posts <= GROUP_POSTS
                })
            });
            let read = |extent: BatchExtent| Ok((file.batch_posts(extent.times.clone())?, extent));
            let group = [latest].into_iter().chain(others).map(read).collect::<Result<Vec<_>>>()?;
            let analysed = group
                .into_par_iter()
                .map(|(posts, extent)| analyze_batch(posts, extent, method, models, progress));
            file.save_batches(&key, &analysed.collect::<Result<Vec<_>>>()?)?;
            progress.note_commit();
        }
        Ok(count)
    }

    /// Analyses what is new, and gives `visit` each post's row and mentions, without corrections.
    pub(crate) fn each_stored_post(
        &self,
        collection: u32,
        method: &Method,
        progress: &Progress,
        mut visit: impl FnMut(u32, &[SpelledMention]),
    ) -> Result<()> {
        self.analyze(collection, method, progress)?;
        let (record, file) = self.open_collection(collection)?;
        let Some(analysis) = file.find_analysis(&self.analysis_key(&record, method)?)? else {
            return Ok(());
        };
        Ok(file.each_mention_table(analysis, |table| {
            table.by_post().for_each(|(post, mentions)| visit(post.row, mentions))
        })?)
    }

    /// Forgets what a method found, so that the next analysis starts afresh.
    pub fn forget_analysis(&self, collection: u32, method: &Method) -> Result<()> {
        let (record, file) = self.open_collection(collection)?;
        let analysis = file.find_analysis(&self.analysis_key(&record, method)?)?;
        Ok(analysis.map_or(Ok(()), |analysis| file.delete_analysis(analysis))?)
    }

    /// The stored analyses that are in the collection's zone and by today's models, newest first.
    pub fn stats(&self, collection: u32) -> Result<Vec<AnalysisStats>> {
        let (record, file) = self.open_collection(collection)?;
        let mut stats = Vec::new();
        for (id, key) in file.analyses()? {
            if let Ok(method) = serde_json::from_str::<Method>(&key.settings)
                && self.analysis_key(&record, &method).is_ok_and(|current| current == key)
            {
                let description = self.describe(Some(collection), &method)?;
                stats.push(AnalysisStats {
                    method,
                    description,
                    model_version: key.model_version,
                    batches: file.batch_stats(id)?,
                });
            }
        }
        Ok(stats)
    }
}

/// The batches that need analysing, in order, and the stored ones whose day has no posts any more.
fn outdated(file: &CollectionFile, key: &AnalysisKey) -> Result<(Vec<BatchExtent>, Vec<u32>)> {
    let stored = file
        .find_analysis(key)?
        .map(|analysis| file.batches(analysis))
        .transpose()?
        .unwrap_or_default();
    let mut days = extents(file, &key.timezone)?;
    let with_posts: HashSet<_> = days.iter().map(|extent| extent.day).collect();
    let current: HashSet<_> = stored.iter().map(|(_, extent)| extent).collect();
    days.retain(|extent| !current.contains(extent));
    Ok((
        days,
        stored
            .iter()
            .filter(|(_, extent)| !with_posts.contains(&extent.day))
            .map(|(id, _)| *id)
            .collect(),
    ))
}

fn extents(file: &CollectionFile, zone: &str) -> Result<Vec<BatchExtent>> {
    let calendar = calendar(zone, Unit::Day)?;
    let extent = |day, times: Option<_>| {
        file.count(times.clone()).map(|(posts, last_row)| BatchExtent {
            day,
            times,
            posts,
            last_row,
        })
    };
    let (mut extents, mut from) = (Vec::new(), i64::MIN);
    while let Some(time) = file.first_time_from(from)? {
        let day = calendar.period_at(time);
        extents.push(extent(
            calendar.label(day).parse().map_err(Error::failed)?,
            Some(day.start.max(from)..day.end),
        )?);
        from = day.end;
    }
    extents.extend(Some(extent(Day::Undated, None)?).filter(|undated| undated.posts > 0));
    Ok(extents)
}

/// Posts in other languages are tagged too, so that including them needs no new analysis, but
/// apart, so that they do not sway the others.
fn analyze_batch(
    mut posts: Vec<(u32, Post)>,
    extent: BatchExtent,
    method: &Method,
    models: Models,
    progress: &Progress,
) -> Result<NewBatch> {
    posts
        .iter_mut()
        .for_each(|(_, post)| post.is_foreign = post.is_foreign_to(models.pack.language()));
    let texts = |foreign| {
        posts
            .iter()
            .filter(|(_, post)| post.is_foreign == foreign)
            .map(|(_, post)| post.text.as_str())
            .collect::<Vec<_>>()
    };
    let (own, foreign) = (
        method.analyze(&texts(false), models, progress)?,
        method.tag(&texts(true), models, progress)?.mentions,
    );
    let (other_languages, mentions) =
        (foreign.len() as u32, own.mentions.iter().map(Vec::len).sum::<usize>() as u32);
    let mut found = [own.mentions.into_iter(), foreign.into_iter()];
    let in_order: Vec<_> =
        posts.iter().filter_map(|(_, post)| found[usize::from(post.is_foreign)].next()).collect();
    let table = mention_table(&posts, &in_order);
    let authors: HashSet<_> = table
        .posts
        .iter()
        .filter(|post| post.foreign.is_none() && post.author != 0)
        .map(|post| post.author)
        .collect();
    let stats = BatchStats {
        day: extent.day,
        posts: extent.posts,
        other_languages,
        authors: authors.len() as u32,
        mentions,
        graph: own.graph,
        lookups: own.lookups,
    };
    Ok(NewBatch { extent, stats, table, scores: own.scores })
}
