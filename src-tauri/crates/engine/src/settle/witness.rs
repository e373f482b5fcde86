//! What the judge is given: the evidence of spellings, and what their collection is like.

use twiner_text::Evidence;

/// One way to type a form, with the evidence of all its uses.
#[derive(Clone, Copy, Debug)]
pub struct Witness<'a> {
    /// The spelling.
    pub typed: &'a str,
    /// Summed over the batches.
    pub evidence: &'a Evidence,
}

/// The size and the habits of the collection in which forms are judged.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setting {
    /// How many posts it has.
    pub posts: usize,
    /// The share of its tagged names that are typed without a capital. Among fans, a word that is
    /// capitalised half the time is a name; in press releases it is not.
    pub lower_case_names: f32,
}

impl Setting {
    /// From all the spellings of a collection of `posts` posts.
    pub fn of<'a>(spellings: impl Iterator<Item = Witness<'a>>, posts: usize) -> Self {
        let mut tagged = 0;
        let mut lower_case = 0;
        for Witness { typed, evidence } in spellings {
            if typed.starts_with(char::is_alphabetic) {
                tagged += u64::from(evidence.tagged);
            }
            if typed.starts_with(char::is_lowercase) {
                lower_case += u64::from(evidence.tagged);
            }
        }
        Self { posts, lower_case_names: lower_case as f32 / tagged.max(1) as f32 }
    }
}
