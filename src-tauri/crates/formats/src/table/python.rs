//! What Python leaves in a table's cells.

use bstr::ByteVec;

/// The text in a Python `b'…'`.
pub fn byte_string(cell: &str) -> Option<String> {
    let inner = ['\'', '"']
        .iter()
        .find_map(|quote| cell.strip_prefix('b')?.strip_prefix(*quote)?.strip_suffix(*quote))?;
    Some(Vec::unescape_bytes(inner.replace("\\'", "'")).into_string_lossy())
}
