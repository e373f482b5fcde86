//! Derived data: what a method found in each batch. A batch is stored whole or not at all.

use std::ops::Range;

use rusqlite::{Row, params, types::Type};
use serde::Serialize;
use twiner_text::{Day, GraphStats, LookupStats, MentionTable, SegmentScore};

use crate::{
    error::Result,
    ids::{AnalysisId, BatchId},
    posts::CollectionFile,
    sql::all,
};

/// How many analyses of one method are kept, so that trying settings does not fill the disk.
const KEPT_ANALYSES: u32 = 4;

/// Everything that results depend on, besides the posts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnalysisKey {
    pub method: String,
    pub settings: String,
    pub model_version: String,
    pub timezone: String,
}

/// Which posts a batch holds. A stored batch is current while its day has the same extent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BatchExtent {
    pub day: Day,
    pub times: Option<Range<i64>>,
    pub posts: u32,
    pub last_row: u32,
}

/// The sizes of one analysed batch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct BatchStats {
    pub day: Day,
    pub posts: u32,
    /// Posts that are clearly not in the method's language. The figures below leave them out.
    pub other_languages: u32,
    pub authors: u32,
    pub mentions: u32,
    pub graph: Option<GraphStats>,
    pub lookups: Option<LookupStats>,
}

/// A batch that is analysed and not yet stored.
pub struct NewBatch {
    pub extent: BatchExtent,
    pub stats: BatchStats,
    pub table: MentionTable,
    pub scores: Vec<SegmentScore>,
}

impl CollectionFile {
    /// Every stored analysis with its id, newest first.
    pub fn analyses(&self) -> Result<Vec<(AnalysisId, AnalysisKey)>> {
        all(
            &self.0,
            "SELECT id, method, settings, model_version, timezone FROM analyses ORDER BY id DESC",
            [],
            |row| {
                let (id, method, settings, model_version, timezone) = row.try_into()?;
                Ok((id, AnalysisKey { method, settings, model_version, timezone }))
            },
        )
    }

    /// `None` until a batch is stored under this key.
    pub fn find_analysis(&self, key: &AnalysisKey) -> Result<Option<AnalysisId>> {
        Ok(self.analyses()?.into_iter().find(|(_, stored)| stored == key).map(|(id, _)| id))
    }

    /// With all of its batches.
    pub fn delete_analysis(&self, analysis: AnalysisId) -> Result<()> {
        self.0.execute("DELETE FROM analyses WHERE id = ?", [analysis])?;
        Ok(())
    }

    /// Stores `batches` in place of the earlier ones of their days.
    pub fn save_batches(&mut self, key: &AnalysisKey, batches: &[NewBatch]) -> Result<()> {
        let transaction = self.0.transaction()?;
        let analysis: AnalysisId = transaction.query_one(
            "INSERT INTO analyses VALUES (NULL, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET method = method RETURNING id",
            [&key.method, &key.settings, &key.model_version, &key.timezone],
            |row| row.get(0),
        )?;
        transaction.execute(
            "DELETE FROM analyses WHERE id IN (
                 SELECT id FROM analyses WHERE method = ? AND id != ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            params![key.method, analysis, KEPT_ANALYSES - 1],
        )?;
        for NewBatch { extent, stats, table, scores } in batches {
            let (times, graph) = (extent.times.as_ref(), stats.graph);
            transaction.prepare_cached("INSERT OR REPLACE INTO batches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?.execute(params![
                analysis, extent.day.to_string(), times.map(|times| times.start), times.map(|times| times.end),
                extent.posts, extent.last_row, stats.other_languages, stats.authors, stats.mentions,
                graph.map(|graph| graph.segments), graph.map(|graph| graph.nodes), graph.map(|graph| graph.edges),
                stats.lookups.map(|lookups| lookups.candidates), stats.lookups.map(|lookups| lookups.with_sentences),
                postcard::to_stdvec(table)?,
            ])?;
            let batch = transaction.last_insert_rowid();
            let mut insert = transaction
                .prepare_cached("INSERT INTO segment_scores VALUES (?, ?, ?, ?, ?, ?)")?;
            for (score, rank) in scores.iter().zip(1..) {
                insert.execute(params![
                    batch,
                    rank,
                    score.spelling,
                    score.teleport,
                    score.stationary,
                    score.score
                ])?;
            }
        }
        Ok(transaction.commit()?)
    }

    /// For a day that has no posts any more.
    pub fn delete_batch(&self, batch: BatchId) -> Result<()> {
        self.0.execute("DELETE FROM batches WHERE id = ?", [batch])?;
        Ok(())
    }

    /// An analysis's batches with their ids, in order of their days.
    pub fn batches(&self, analysis: AnalysisId) -> Result<Vec<(BatchId, BatchExtent)>> {
        let sql = "SELECT day, id, start_time, end_time, posts, last_row FROM batches WHERE analysis = ? ORDER BY day";
        all(&self.0, sql, [analysis], |row| {
            let (_, id, start, end, posts, last_row): (String, _, _, _, _, _) = row.try_into()?;
            let times = Option::zip(start, end).map(|(start, end)| start..end);
            Ok((id, BatchExtent { day: day(row)?, times, posts, last_row }))
        })
    }

    /// In order of their days.
    pub fn batch_stats(&self, analysis: AnalysisId) -> Result<Vec<BatchStats>> {
        let sql = "SELECT day, posts, other_languages, authors, mentions, segments, graph_nodes, graph_edges,
                          candidates, with_sentences FROM batches WHERE analysis = ? ORDER BY day";
        all(&self.0, sql, [analysis], |row| {
            let graph = || {
                Some(GraphStats {
                    segments: row.get(5).ok()?,
                    nodes: row.get(6).ok()?,
                    edges: row.get(7).ok()?,
                })
            };
            let lookups = || {
                Some(LookupStats { candidates: row.get(8).ok()?, with_sentences: row.get(9).ok()? })
            };
            Ok(BatchStats {
                day: day(row)?,
                posts: row.get(1)?,
                other_languages: row.get(2)?,
                authors: row.get(3)?,
                mentions: row.get(4)?,
                graph: graph(),
                lookups: lookups(),
            })
        })
    }

    /// A batch's posts and mentions. `None` if it has been replaced or removed meanwhile.
    pub fn mention_table(&self, batch: BatchId) -> Result<Option<MentionTable>> {
        let sql = "SELECT mention_table FROM batches WHERE id = ?";
        let mut decoded = all(&self.0, sql, [batch], |row| {
            Ok(postcard::from_bytes::<MentionTable>(row.get_ref(0)?.as_blob()?))
        })?;
        match decoded.pop().transpose()? {
            Some(table) if !table.is_whole() => Err(postcard::Error::DeserializeBadEncoding.into()),
            table => Ok(table),
        }
    }

    /// Best first.
    pub fn segment_scores(&self, analysis: AnalysisId, day: Day) -> Result<Vec<SegmentScore>> {
        let sql = "SELECT spelling, teleport, stationary, score FROM segment_scores
                   WHERE batch = (SELECT id FROM batches WHERE analysis = ? AND day = ?) ORDER BY rank";
        all(&self.0, sql, params![analysis, day.to_string()], |row| {
            let (spelling, teleport, stationary, score) = row.try_into()?;
            Ok(SegmentScore { spelling, teleport, stationary, score })
        })
    }
}

/// The day in a row's first column.
fn day(row: &Row) -> rusqlite::Result<Day> {
    let parsed = row.get_ref(0)?.as_str()?.parse();
    parsed.map_err(|message: String| {
        rusqlite::Error::FromSqlConversionFailure(0, Type::Text, message.into())
    })
}
