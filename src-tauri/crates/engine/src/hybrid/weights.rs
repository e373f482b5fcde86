//! The trained weights, read from the safetensors file that `training/train.py` writes.

use half::f16;
use safetensors::SafeTensors;
use twiner_knowledge::Key;

static FILE: &[u8] = include_bytes!("../../../../../assets/tagger.safetensors");

/// Borrows the file inside the program, so the large tables are never loaded whole.
pub struct Weights(SafeTensors<'static>);

impl Weights {
    pub fn built_in() -> Self {
        Self(SafeTensors::deserialize(FILE).expect("the built-in weights are whole"))
    }

    fn bytes(&self, name: &str) -> &'static [u8] {
        self.0.tensor(name).expect("the built-in weights have every layer").data()
    }

    pub fn floats(&self, name: &str) -> Vec<f32> {
        self.halves(name).iter().map(|&bytes| f16::from_le_bytes(bytes).to_f32()).collect()
    }

    pub fn halves(&self, name: &str) -> &'static [[u8; 2]] {
        self.bytes(name).as_chunks().0
    }

    pub fn vocabulary(&self) -> Vocabulary {
        Vocabulary(self.bytes("vocabulary").as_chunks().0)
    }

    /// A hash of the whole file.
    pub fn hash(&self) -> &'static str {
        env!("TAGGER_HASH")
    }

    /// What the trainer noted about its inputs: `tokenizer` and `pack`.
    pub fn trained_with(name: &str) -> Option<String> {
        SafeTensors::read_metadata(FILE).ok()?.1.metadata().as_ref()?.get(name).cloned()
    }
}

/// The keys of the words with an embedding of their own, sorted as signed numbers.
pub struct Vocabulary(&'static [[u8; 8]]);

impl Vocabulary {
    /// Every other word shares the row after the last.
    pub fn row(&self, word: Key) -> usize {
        self.0
            .binary_search_by_key(&word.0.cast_signed(), |&key| i64::from_le_bytes(key))
            .unwrap_or(self.0.len())
    }
}
