//! The files behind the paths that a user gives: plain, compressed, in a folder or in a zip.

use std::{
    fs::File,
    io::{self, BufReader, Cursor, Read, Seek},
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use sha2::{Digest, Sha256};
use zip::{ZipArchive, result::ZipError};

use crate::error::{Problem, ReadError};

/// Posts shrink about tenfold, and a file that repeats itself a hundredfold.
const MOST_UNPACKED_RATIO: u64 = 300;
const ALWAYS_ALLOWED_BYTES: u64 = 256 << 20;

type SharedZip = Arc<Mutex<ZipArchive<BufReader<File>>>>;

/// A file to read. It may be compressed, or lie in a zip.
#[derive(Clone, Debug)]
pub struct Source {
    /// The file's name, after those of the folder or zip that it was found in.
    pub name: String,
    /// Its size, outside any zip.
    pub bytes: u64,
    /// Whether it was found in a folder or a zip, which may hold other things too.
    pub was_found: bool,
    path: PathBuf,
    /// Its zip, whose list of files is read only once, and its place there.
    member: Option<(SharedZip, usize)>,
    packed_bytes: u64,
    position: Arc<AtomicU64>,
}

/// Every file at `paths`, in a fixed order.
pub fn list_sources(paths: &[PathBuf]) -> Result<Vec<Source>, ReadError> {
    let mut sources = Vec::new();
    for path in paths {
        let found = sources_at(path);
        sources.extend(found.map_err(|problem| problem.in_file(&path.display().to_string()))?);
    }
    Ok(sources)
}

fn sources_at(path: &Path) -> Result<Vec<Source>, Problem> {
    let mut sources = Vec::new();
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let shown = entries.filter_entry(|entry| {
        entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy())
    });
    for entry in shown {
        let entry = entry.map_err(io::Error::from)?;
        let name = entry.path().strip_prefix(path.parent().unwrap_or(path)).unwrap_or(path);
        if entry.path().is_file() {
            sources.extend(Source::in_file(entry.path(), name, entry.depth() > 0)?);
        } else if entry.depth() == 0 && !path.is_dir() {
            return Err(Problem::NotAFile);
        }
    }
    if sources.is_empty() { Err(Problem::NoPosts("no files".into())) } else { Ok(sources) }
}

impl Source {
    fn in_file(path: &Path, name: &Path, was_found: bool) -> Result<Vec<Self>, Problem> {
        let mut file = File::open(path)?;
        let bytes = file.metadata()?.len();
        let whole = Self {
            name: name.to_string_lossy().replace('\\', "/"),
            bytes,
            was_found,
            path: path.to_owned(),
            member: None,
            packed_bytes: bytes,
            position: Arc::default(),
        };
        let mut magic = Vec::new();
        (&mut file).take(2).read_to_end(&mut magic)?;
        if magic != b"PK" {
            return Ok(vec![whole]);
        }
        // Office files are zips too, and a text may begin with "PK".
        let zip = match ZipArchive::new(BufReader::new(file)) {
            Ok(zip) if zip.index_for_name("[Content_Types].xml").is_none() => zip,
            _ => return Ok(vec![whole]),
        };
        let count = zip.len();
        let zip = Arc::new(Mutex::new(zip));
        let folder = format!("{}/", whole.name);
        let mut members = Vec::new();
        for index in 0..count {
            members.extend(whole.zip_member(&zip, index, &folder)?);
        }
        members.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(members)
    }

    /// `None` for a folder or a hidden file. `prefix` goes before its name.
    fn zip_member(
        &self,
        zip: &SharedZip,
        index: usize,
        prefix: &str,
    ) -> Result<Option<Self>, Problem> {
        let mut archive = zip.lock().unwrap_or_else(PoisonError::into_inner);
        let member = archive.by_index_raw(index).map_err(zip_problem)?;
        let name = member.name().map_err(zip_problem)?;
        Ok((member.is_file() && !name.split('/').any(is_hidden)).then(|| Self {
            name: format!("{prefix}{name}"),
            bytes: member.size(),
            was_found: true,
            path: self.path.clone(),
            member: Some((zip.clone(), index)),
            packed_bytes: member.compressed_size(),
            position: Arc::default(),
        }))
    }

    /// The file on disk: itself, or its zip.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The last part of its name.
    pub fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// The file called `name` in the same folder, on disk or in the zip.
    pub(crate) fn sibling(&self, name: &str) -> Option<Self> {
        let wanted = format!("{}{name}", self.name.strip_suffix(self.file_name())?);
        let Some((zip, own)) = &self.member else {
            return Self::in_file(&self.path.with_file_name(name), Path::new(&wanted), true)
                .ok()?
                .pop();
        };
        let archive = zip.lock().unwrap_or_else(PoisonError::into_inner);
        let inner = archive.name_for_index(*own)?.ok()?.into_owned();
        let index =
            archive.index_for_name(&format!("{}{name}", inner.strip_suffix(self.file_name())?))?;
        drop(archive);
        self.zip_member(zip, index, self.name.strip_suffix(&inner)?).ok()?
    }

    /// How many of its [`Self::bytes`] the pass in progress has read.
    pub fn position(&self) -> u64 {
        self.position.load(Relaxed).min(self.bytes)
    }

    pub(crate) fn set_position(&self, bytes: u64) {
        self.position.store(bytes, Relaxed);
    }

    /// Of its bytes outside any zip, in hexadecimal.
    pub fn sha256(&self) -> Result<String, Problem> {
        let mut hasher = Sha256::new();
        self.with_stored_bytes(|bytes| {
            let mut buffer = vec![0; 1 << 16];
            loop {
                match bytes.read(&mut buffer)? {
                    0 => return Ok(()),
                    read => hasher.update(&buffer[..read]),
                }
            }
        })?;
        Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// Gives `read` the source's bytes, unpacked.
    pub(crate) fn with_bytes<T>(
        &self,
        read: impl FnOnce(&mut dyn Read) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.with_stored_bytes(|stored| {
            // The library needs five bytes to tell a format, and no packed file is shorter.
            if self.bytes < 5 {
                return read(stored);
            }
            let (unpacked, _) = niffler::get_reader(Box::new(stored)).map_err(Problem::damaged)?;
            read(&mut self.limited(unpacked, &AtomicU64::new(0)))
        })
    }

    pub(crate) fn head(&self, bytes: usize) -> Result<Vec<u8>, Problem> {
        let mut head = Vec::new();
        match self.with_bytes(|all| Ok(all.take(bytes as u64).read_to_end(&mut head)?)) {
            // A file that ends early still has a start worth reading.
            Err(problem) if head.is_empty() => Err(problem),
            _ => Ok(head),
        }
    }

    /// For the formats that are read out of order.
    pub(crate) fn seekable(&self, magic: &[u8]) -> Result<File, Problem> {
        let mut file = File::open(&self.path)?;
        let mut start = Cursor::new(Vec::new());
        io::copy(&mut (&mut file).take(magic.len() as u64), &mut start)?;
        if self.member.is_some() || start.get_ref() != magic {
            file = tempfile::tempfile()?;
            self.with_bytes(|bytes| Ok(io::copy(bytes, &mut file)?))?;
        }
        file.rewind()?;
        Ok(file)
    }

    pub(crate) fn check_unpacked_size(&self, unpacked: u64) -> Result<(), Problem> {
        if unpacked
            > ALWAYS_ALLOWED_BYTES.max(self.packed_bytes.saturating_mul(MOST_UNPACKED_RATIO))
        {
            return Err(Problem::PastLimit(format!(
                "it unpacks to more than {MOST_UNPACKED_RATIO} times its size, which no real \
                 collection does. If you trust it, unpack it and import the result."
            )));
        }
        Ok(())
    }

    fn with_stored_bytes<T>(
        &self,
        read: impl FnOnce(&mut dyn Read) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.set_position(0);
        let Some((zip, index)) = &self.member else {
            return read(&mut self.limited(File::open(&self.path)?, &self.position));
        };
        let mut archive = zip.lock().unwrap_or_else(PoisonError::into_inner);
        read(&mut self.limited(archive.by_index(*index).map_err(zip_problem)?, &self.position))
    }

    fn limited<'a>(&'a self, inner: impl Read + 'a, count: &'a AtomicU64) -> impl Read + 'a {
        Limited { inner, count, source: self }
    }
}

struct Limited<'a, R> {
    inner: R,
    count: &'a AtomicU64,
    source: &'a Source,
}

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.inner.read(buffer)?;
        let total = self.count.fetch_add(read as u64, Relaxed) + read as u64;
        self.source.check_unpacked_size(total).map_err(io::Error::other)?;
        Ok(read)
    }
}

/// Systems and spreadsheets leave such files beside the real ones.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$") || name == "__MACOSX"
}

fn zip_problem(error: ZipError) -> Problem {
    match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            Problem::PastLimit(format!("the zip cannot be opened ({error}). Unpack it first."))
        }
        _ => Problem::damaged(error),
    }
}
