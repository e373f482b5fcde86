//! A Wikipedia dump as batches of pages: one thread unpacks it while the others read its markup.

use std::sync::Arc;

use rayon::prelude::*;
use twiner_engine::Monitor;
use twiner_formats::{
    Source,
    wiki::{Markup, RawPage, Site, each_page},
};
use twiner_text::WikiPage;

use crate::{
    error::Result,
    progress::Progress,
    read_ahead::{Pass, read_ahead},
};

const BATCH_BYTES: usize = 4 << 20;
/// What a page takes in memory besides its text.
const PAGE_OVERHEAD_BYTES: usize = 200;

/// Gives `visit` the pages in order, and advances `progress` by the bytes of the file.
pub fn each_batch(
    source: &Source,
    progress: &Progress,
    mut visit: impl FnMut(&Site, Vec<WikiPage>) -> Result<()>,
) -> Result<()> {
    read_ahead(
        BATCH_BYTES,
        |pass| read_pages(source, pass),
        |batches| {
            let mut markup = None;
            let mut reported = 0;
            for batch in batches {
                let Some((site, _)) = batch.first() else { continue };
                let site = site.clone();
                let markup = &*markup.get_or_insert_with(|| Markup::of(&site));
                visit(&site, batch.into_par_iter().map(|(_, page)| markup.read(page)).collect())?;
                let position = source.position();
                progress.advance(position.saturating_sub(reported))?;
                reported = position;
            }
            Ok(())
        },
    )
}

fn read_pages(source: &Source, pass: Pass<(Arc<Site>, RawPage)>) -> Result<()> {
    let read = each_page(source, |site, page| {
        let bytes = PAGE_OVERHEAD_BYTES + page.wikitext.len();
        pass((site.clone(), page), bytes)
    });
    Ok(read.map_err(|problem| problem.in_file(&source.name))?)
}
