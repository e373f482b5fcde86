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
    Key,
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
        let offset = |bucket: usize| {
            Some(read_u32(pack, self.starts.start + 4 * bucket)? as usize * Self::ENTRY_BYTES)
        };
        let entries = pack[self.entries.clone()].get(offset(bucket)?..offset(bucket + 1)?)?;
        let entry =
            entries.chunks_exact(Self::ENTRY_BYTES).find(|entry| entry[..TAG_BYTES] == tag)?;
        entry[TAG_BYTES..].try_into().ok()
    }
}

/// Takes an entry's place, its bucket and its bytes.
type Visit<'a> = dyn FnMut(u32, usize, &[u8]) -> io::Result<()> + 'a;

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
        let (mut waiting, mut count) = (BufWriter::new(tempfile::tempfile_in(scratch)?), 0);
        self.0.each(|key, value| {
            count += 1;
            waiting.write_all(&key.0.to_le_bytes()).and_then(|()| waiting.write_all(value))
        })?;
        let bucket_bits = (count as usize / KEYS_PER_BUCKET).next_power_of_two().ilog2();
        pack.write_all([count, bucket_bits].map(u32::to_le_bytes).as_flattened())?;
        let mut waiting = BufReader::new(waiting.into_inner()?);
        let mut each = |visit: &mut Visit| {
            waiting.rewind()?;
            let (mut key, mut entry) = ([0; 8], vec![0; TAG_BYTES + WIDTH]);
            (0..count).try_for_each(|at| {
                waiting.read_exact(&mut key)?;
                waiting.read_exact(&mut entry[TAG_BYTES..])?;
                let (bucket, tag) = split(Key(u64::from_le_bytes(key)), bucket_bits);
                entry[..TAG_BYTES].copy_from_slice(&tag);
                visit(at, bucket, &entry)
            })
        };
        let mut started = 0;
        let mut start_buckets = |through: usize, at: u32| {
            (std::mem::replace(&mut started, through + 1)..=through)
                .try_for_each(|_| pack.write_all(&at.to_le_bytes()))
        };
        each(&mut |at, bucket, _| start_buckets(bucket, at))?;
        start_buckets(1 << bucket_bits, count)?;
        each(&mut |_, _, entry| pack.write_all(entry))
    }
}

fn split(key: Key, bucket_bits: u32) -> (usize, [u8; TAG_BYTES]) {
    let kept = key.0 >> (64 - 8 * TAG_BYTES as u32 - bucket_bits);
    let [a, b, c, ..] = kept.to_le_bytes();
    ((kept >> (8 * TAG_BYTES)) as usize, [a, b, c])
}

pub fn read_u32(bytes: &[u8], position: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(position..)?.first_chunk()?))
}
