//! Positions in a text. Rust counts UTF-8 bytes and JSON counts code points, so each has a type.

use serde::{Deserialize, Serialize};

/// A half-open range of UTF-8 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ByteSpan {
    pub start: u32,
    pub end: u32,
}

impl ByteSpan {
    /// From two offsets in bytes.
    ///
    /// # Panics
    /// Past 4 GiB. Readers refuse texts long before that.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: narrow(start), end: narrow(end) }
    }

    /// The part of `text` that it covers.
    pub fn of(self, text: &str) -> &str {
        &text[self.start as usize..self.end as usize]
    }

    /// Whether it holds some whole characters of `text`.
    pub fn fits(self, text: &str) -> bool {
        text.get(self.start as usize..self.end as usize).is_some_and(|part| !part.is_empty())
    }

    /// Whether the two share a byte.
    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// Whether it has every byte of `other`.
    pub fn covers(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// Whether it has every byte of `other`, and more.
    pub fn surrounds(self, other: Self) -> bool {
        self != other && self.covers(other)
    }

    /// The span from `start` to `end`, counted in units of which a character takes `units(c)`.
    /// `None` if it is empty, or an edge is past the text or inside a character.
    pub fn from_units(
        text: &str,
        start: usize,
        end: usize,
        units: impl Fn(char) -> usize,
    ) -> Option<Self> {
        if start >= end {
            return None;
        }
        let mut first_byte = None;
        let mut counted = 0;
        for (byte, character) in text.char_indices() {
            if counted == start {
                first_byte = Some(byte);
            }
            counted += units(character);
            if counted == end {
                return Some(Self::new(first_byte?, byte + character.len_utf8()));
            }
        }
        None
    }

    /// Without white space at its edges. `None` if nothing else is in it.
    pub fn trimmed(self, text: &str) -> Option<Self> {
        let rest = self.of(text).trim_start();
        let start = self.end as usize - rest.len();
        (!rest.is_empty()).then(|| Self::new(start, start + rest.trim_end().len()))
    }

    /// From the start of this span to the end of `last`.
    pub fn through(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

fn narrow(offset: usize) -> u32 {
    u32::try_from(offset).expect("a text is shorter than 4 GiB")
}

/// A half-open range of Unicode code points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct CharSpan {
    pub start: u32,
    pub end: u32,
}

impl CharSpan {
    /// `None` if it is empty, or ends past the text.
    pub fn in_bytes(self, text: &str) -> Option<ByteSpan> {
        ByteSpan::from_units(text, self.start as usize, self.end as usize, |_| 1)
    }
}

/// Converts the spans of one text. Spans given in order cost one pass over the text in all.
pub struct CharCursor<'a> {
    text: &'a str,
    byte: usize,
    chars: usize,
}

impl<'a> CharCursor<'a> {
    /// At the start of `text`.
    pub fn new(text: &'a str) -> Self {
        Self { text, byte: 0, chars: 0 }
    }

    /// The same span in code points.
    pub fn convert(&mut self, span: ByteSpan) -> CharSpan {
        CharSpan { start: self.seek(span.start as usize), end: self.seek(span.end as usize) }
    }

    fn seek(&mut self, byte: usize) -> u32 {
        if byte < self.byte {
            *self = Self::new(self.text);
        }
        self.chars += self.text[self.byte..byte].chars().count();
        self.byte = byte;
        self.chars as u32
    }
}
