//! A Wikipedia dump as batches of pages: one thread unpacks it while the others read its markup.

use std::{
    ops::ControlFlow,
    sync::{OnceLock, mpsc},
    thread,
};

use rayon::prelude::*;
use twiner_engine::Monitor;
use twiner_formats::{
    Source,
    wiki::{Markup, Site, each_page},
};
use twiner_text::WikiPage;

use crate::{Progress, Result};

const BATCH_BYTES: usize = 4 << 20;

/// Gives `visit` the pages in order, and advances `progress` by the bytes of the file.
pub fn each_batch(
    source: &Source,
    progress: &Progress,
    mut visit: impl FnMut(&Site, Vec<WikiPage>) -> Result<()>,
) -> Result<()> {
    let (sender, batches) = mpsc::sync_channel(2);
    let read = move || {
        let (mut batch, mut bytes) = (None, 0);
        let read = each_page(source, |site, page| {
            bytes += 200 + page.wikitext.len();
            batch.get_or_insert_with(|| (site.clone(), Vec::new())).1.push(page);
            let Some(full) = batch.take_if(|_| bytes >= BATCH_BYTES) else {
                return ControlFlow::Continue(());
            };
            bytes = 0;
            sender.send(full).map_or(ControlFlow::Break(()), ControlFlow::Continue)
        });
        // If the other side has stopped, it has the error to report.
        let _ = batch.map(|rest| sender.send(rest));
        read.map_err(|problem| problem.in_file(&source.name))
    };
    thread::scope(|scope| {
        let (reader, markup, mut reported) = (scope.spawn(read), OnceLock::new(), 0);
        for (site, pages) in batches {
            let markup = markup.get_or_init(|| Markup::of(&site));
            visit(&site, pages.into_par_iter().map(|page| markup.read(page)).collect())?;
            let position = source.position();
            progress
                .advance(position.saturating_sub(std::mem::replace(&mut reported, position)))?;
        }
        Ok(reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    })
}
