//! A map from keys to fixed-size values that is searched where it lies.
//!
//! A key's top bits pick a bucket and its next 24 bits are stored, so about one absent key in a
//! million is taken for a present one.

use std::{
    io::{self, BufReader, BufWriter, Read, Seek, Write},
    ops::Range,
    path::Path,
};

use crate::{
    key::Key,
    sorted::{Merge, Sorted},
};

const TAG_BYTES: usize = 3;
const KEYS_PER_BUCKET: usize = 16;
const MOST_BUCKET_BITS: u32 = 28;

/// Where a table with values of `WIDTH` bytes lies in a pack.
#[derive(Clone, Debug)]
pub struct Table<const WIDTH: usize> {
    bucket_bits: u32,
    starts: Range<usize>,
    entries: Range<usize>,
}

impl<const WIDTH: usize> Table<WIDTH> {
    const ENTRY_BYTES: usize = TAG_BYTES + WIDTH;

    /// Reads the header at `position` and moves past the table. `None` if it does not fit.
    pub fn locate(pack: &[u8], position: &mut usize) -> Option<Self> {
        let count = read_u32(pack, *position)? as usize;
        let bucket_bits = read_u32(pack, *position + 4).filter(|&bits| bits <= MOST_BUCKET_BITS)?;
        let starts = *position + 8..*position + 8 + 4 * ((1 << bucket_bits) + 1);
        let entries = starts.end..starts.end.checked_add(count.checked_mul(Self::ENTRY_BYTES)?)?;
        *position = entries.end;
        (entries.end <= pack.len()).then_some(Self { bucket_bits, starts, entries })
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn get(&self, pack: &[u8], key: Key) -> Option<[u8; WIDTH]> {
        let (bucket, tag) = split(key, self.bucket_bits);
        let entries = pack[self.entries.clone()]
            .get(self.offset(pack, bucket)?..self.offset(pack, bucket + 1)?)?;
        let entry =
            entries.chunks_exact(Self::ENTRY_BYTES).find(|entry| entry[..TAG_BYTES] == tag)?;
        entry[TAG_BYTES..].try_into().ok()
    }

    /// Where a bucket starts among the entries' bytes.
    fn offset(&self, pack: &[u8], bucket: usize) -> Option<usize> {
        Some(read_u32(pack, self.starts.start + 4 * bucket)? as usize * Self::ENTRY_BYTES)
    }
}

/// Collects a table's entries in any order. Of several values for one key, the smallest is kept.
pub struct TableWriter<const WIDTH: usize>(Sorted);

impl<const WIDTH: usize> TableWriter<WIDTH> {
    pub fn new(scratch: &Path) -> Self {
        Self(Sorted::new(
            scratch,
            Merge(|values| values.iter().min().map_or(Vec::new(), |least| least.to_vec())),
        ))
    }

    pub fn insert(&mut self, key: Key, value: [u8; WIDTH]) -> io::Result<()> {
        self.0.insert(key, &value)
    }

    /// The layout depends on the number of entries, so they wait in a file until that is known.
    pub fn write(self, scratch: &Path, pack: &mut impl Write) -> io::Result<()> {
        let mut waiting = BufWriter::new(tempfile::tempfile_in(scratch)?);
        let mut count: u32 = 0;
        self.0.each(|key, value| {
            count += 1;
            waiting.write_all(&key.0.to_le_bytes()).and_then(|()| waiting.write_all(value))
        })?;
        let bucket_bits = (count as usize / KEYS_PER_BUCKET).next_power_of_two().ilog2();
        pack.write_all([count, bucket_bits].map(u32::to_le_bytes).as_flattened())?;
        let mut waiting = BufReader::new(waiting.into_inner()?);

        // First the place of each bucket's first entry, and one past the last.
        waiting.rewind()?;
        let mut next_bucket = 0;
        for place in 0..=count {
            let bucket = if place < count {
                split(Self::read_entry(&mut waiting)?.0, bucket_bits).0
            } else {
                1 << bucket_bits
            };
            while next_bucket <= bucket {
                pack.write_all(&place.to_le_bytes())?;
                next_bucket += 1;
            }
        }

        waiting.rewind()?;
        for _ in 0..count {
            let (key, value) = Self::read_entry(&mut waiting)?;
            let (_, tag) = split(key, bucket_bits);
            pack.write_all(&tag)?;
            pack.write_all(&value)?;
        }
        Ok(())
    }

    fn read_entry(waiting: &mut impl Read) -> io::Result<(Key, [u8; WIDTH])> {
        let mut key = [0; 8];
        let mut value = [0; WIDTH];
        waiting.read_exact(&mut key)?;
        waiting.read_exact(&mut value)?;
        Ok((Key(u64::from_le_bytes(key)), value))
    }
}

/// A key's bucket, and the tag that is stored for it.
fn split(key: Key, bucket_bits: u32) -> (usize, [u8; TAG_BYTES]) {
    let kept = key.0 >> (64 - 8 * TAG_BYTES as u32 - bucket_bits);
    let [a, b, c, ..] = kept.to_le_bytes();
    ((kept >> (8 * TAG_BYTES)) as usize, [a, b, c])
}

pub fn read_u32(bytes: &[u8], position: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(position..)?.first_chunk()?))
}
