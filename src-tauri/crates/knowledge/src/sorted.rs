//! Values by key, sorted on disk, so that memory does not grow with their number.

use std::{
    borrow::Cow,
    convert::Infallible,
    fs::File,
    io,
    path::{Path, PathBuf},
};

use grenad::{ChunkCreator, MergeFunction, SortAlgorithm, Sorter};

use crate::key::Key;

const MEMORY_BYTES: usize = 48 << 20;

/// Makes one value of the several that a key was given.
#[derive(Clone, Copy)]
pub struct Merge(pub fn(&[Cow<[u8]>]) -> Vec<u8>);

impl MergeFunction for Merge {
    type Error = Infallible;

    fn merge<'a>(&self, _: &[u8], values: &[Cow<'a, [u8]>]) -> Result<Cow<'a, [u8]>, Infallible> {
        Ok(if let [only] = values { only.clone() } else { self.0(values).into() })
    }
}

/// Not the system's temporary folder, which may be memory.
struct Scratch(PathBuf);

impl ChunkCreator for Scratch {
    type Chunk = File;
    type Error = io::Error;

    fn create(&self) -> io::Result<File> {
        tempfile::tempfile_in(&self.0)
    }
}

pub struct Sorted(Sorter<Merge, Scratch>);

impl Sorted {
    pub fn new(scratch: &Path, merge: Merge) -> Self {
        let mut sorter = Sorter::builder(merge);
        sorter.dump_threshold(MEMORY_BYTES).sort_algorithm(SortAlgorithm::Unstable);
        Self(sorter.chunk_creator(Scratch(scratch.into())).build())
    }

    pub fn insert(&mut self, key: Key, value: &[u8]) -> io::Result<()> {
        self.0.insert(key.0.to_be_bytes(), value).map_err(io::Error::other)
    }

    /// In order of the keys.
    pub fn each(self, mut visit: impl FnMut(Key, &[u8]) -> io::Result<()>) -> io::Result<()> {
        let mut entries = self.0.into_stream_merger_iter().map_err(io::Error::other)?;
        while let Some((key, value)) = entries.next().map_err(io::Error::other)? {
            visit(Key(u64::from_be_bytes(key.try_into().map_err(io::Error::other)?)), value)?;
        }
        Ok(())
    }
}
