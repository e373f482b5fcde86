//! A map from keys to fixed-size values that is searched where it lies.
//!
//! A key's top bits pick a bucket and its next 24 bits are stored, so about one absent key in a
//! million is taken for a present one.

use std::ops::Range;

use crate::Key;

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

    /// Appends a table to `pack`. Of several values for one key, the smallest is kept.
    pub fn write(mut entries: Vec<(Key, [u8; WIDTH])>, pack: &mut Vec<u8>) {
        entries.sort_unstable();
        entries.dedup_by_key(|(key, _)| *key);
        let bucket_bits = (entries.len() / KEYS_PER_BUCKET).next_power_of_two().ilog2();
        pack.extend((entries.len() as u32).to_le_bytes());
        pack.extend(bucket_bits.to_le_bytes());
        for bucket in 0..=1 << bucket_bits {
            let start = entries.partition_point(|&(key, _)| split(key, bucket_bits).0 < bucket);
            pack.extend((start as u32).to_le_bytes());
        }
        for (key, value) in entries {
            pack.extend(split(key, bucket_bits).1);
            pack.extend(value);
        }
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
