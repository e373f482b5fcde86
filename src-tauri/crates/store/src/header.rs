//! What the first bytes of a file say that it is. See sqlite.org/fileformat.html.

const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";
/// This byte is 2 in a file with a write-ahead log, which a copy never has.
const WRITE_VERSION: usize = 18;
const APPLICATION_ID: usize = 68;

/// What one of TwiNER's databases is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DatabaseRole {
    Backup,
    PartOfLibrary,
}

impl DatabaseRole {
    /// How much of a file [`Self::of`] needs.
    pub const HEADER_BYTES: u64 = 100;

    /// `None` for any file but a database of TwiNER's.
    pub fn of(header: &[u8]) -> Option<Self> {
        let id = header.get(APPLICATION_ID..).filter(|_| header.starts_with(SQLITE_MAGIC))?;
        if id.starts_with(b"TwNu") && header[WRITE_VERSION] != 2 {
            return Some(Self::Backup);
        }
        id.starts_with(b"TwN").then_some(Self::PartOfLibrary)
    }
}
