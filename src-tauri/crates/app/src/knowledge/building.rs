//! Building a pack from the files that the user chose.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use twiner_formats::{list_sources, wiki::is_dump};

use super::{stored::add_pack, tables, wiki};
use crate::{
    error::{Error, KnowledgeError, Result},
    library::Library,
    output::{FileKind, Output, folder_of, write_own_kind, write_whole},
    progress::Progress,
};

/// What a pack is built from.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct PackSources {
    /// A Wikipedia dump's files or folder, or a folder of tables.
    pub paths: Vec<PathBuf>,
    /// Web 1T files, in place of the dump's own n-grams.
    pub ngrams: Vec<PathBuf>,
}

/// Temporary files go beside `output`.
pub fn build_pack(sources: &PackSources, output: &Path, progress: &Progress) -> Result<()> {
    write_own_kind(None, output, FileKind::Pack, |file| build(sources, output, file, progress))
}

fn build(
    sources: &PackSources,
    output: &Path,
    file: &mut Output,
    progress: &Progress,
) -> Result<()> {
    progress.begin("Looking at the files", 0);
    let (dumps, others): (Vec<_>, Vec<_>) =
        list_sources(&sources.paths)?.into_iter().partition(is_dump);
    if let Some(named) = others.iter().find(|other| !other.was_found) {
        return Err(KnowledgeError::NotADump(named.name.clone()).into());
    }
    let scratch = folder_of(output);
    let (builder, origin) = if dumps.is_empty() && sources.ngrams.is_empty() {
        (tables::read(&others, &scratch, progress)?, None)
    } else {
        wiki::count(&dumps, &list_sources(&sources.ngrams)?, &scratch, progress)?
    };
    progress.begin("Writing the pack", 0);
    builder.finish(origin.as_ref(), file).map_err(Error::cannot("write", output))
}

/// Builds a pack in the library, and gives its name there.
pub fn build_stored_pack(
    library: &Library,
    sources: &PackSources,
    progress: &Progress,
) -> Result<String> {
    let folder = library.folder().drafts()?;
    let draft = folder.path().join("new");
    write_whole(&draft, |file| build(sources, &draft, file, progress))?;
    add_pack(library, &draft)
}
