//! How long computations report progress and learn that they should stop.

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Cancelled.")]
pub struct Cancelled;

pub trait Monitor: Sync {
    /// Reports that `amount` more of the work is done.
    fn advance(&self, amount: u64) -> Result<(), Cancelled>;

    fn check(&self) -> Result<(), Cancelled> {
        self.advance(0)
    }
}

/// For work that nobody watches or cancels.
pub struct Unwatched;

impl Monitor for Unwatched {
    fn advance(&self, _: u64) -> Result<(), Cancelled> {
        Ok(())
    }
}

/// Passes on cancelling, but not progress, for a step that is only part of the counted work.
pub(crate) struct Uncounted<'a>(pub &'a dyn Monitor);

impl Monitor for Uncounted<'_> {
    fn advance(&self, _: u64) -> Result<(), Cancelled> {
        self.0.check()
    }
}
