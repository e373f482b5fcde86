//! A Wikipedia dump as batches of pages: one thread unpacks it while the others read its markup.

use rayon::prelude::*;
use twiner_engine::Monitor;
use twiner_formats::{
    Source,
    wiki::{Markup, Site, each_page},
};
use twiner_text::WikiPage;

use crate::{
    Progress, Result,
    read_ahead::{Pass, read_ahead},
};

const BATCH_BYTES: usize = 4 << 20;

/// Gives `visit` the pages in order, and advances `progress` by the bytes of the file.
pub fn each_batch(
    source: &Source,
    progress: &Progress,
    mut visit: impl FnMut(&Site, Vec<WikiPage>) -> Result<()>,
) -> Result<()> {
    let read = |pass: Pass<_>| {
        let read = each_page(source, |site, page| {
            let bytes = 200 + page.wikitext.len();
            pass((site.clone(), page), bytes)
        });
        Ok(read.map_err(|problem| problem.in_file(&source.name))?)
    };
    let (mut known, mut reported) = (None, 0);
    read_ahead(BATCH_BYTES, read, |batches| {
        for batch in batches.filter(|batch| !batch.is_empty()) {
            let (site, markup) =
                &*known.get_or_insert_with(|| (batch[0].0.clone(), Markup::of(&batch[0].0)));
            visit(site, batch.into_par_iter().map(|(_, page)| markup.read(page)).collect())?;
            let position = source.position();
            progress
                .advance(position.saturating_sub(std::mem::replace(&mut reported, position)))?;
        }
        Ok(())
    })
}
