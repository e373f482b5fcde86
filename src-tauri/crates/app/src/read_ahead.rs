//! Reading a file on one thread while others work on what has been read.

use std::{mem::take, ops::ControlFlow, sync::mpsc, thread};

use crate::error::Result;

/// How many bundles the reader may be ahead.
const WAITING_BUNDLES: usize = 3;

/// Takes an item and about how many bytes it holds. It breaks once the other side has stopped.
pub type Pass<'a, T> = &'a mut dyn FnMut(T, usize) -> ControlFlow<()>;

/// `work` gets what `read` passes, in order, in bundles of about `bundle_bytes`. Its error comes
/// first, since it is why the reading stopped.
pub fn read_ahead<T: Send, Outcome: Send>(
    bundle_bytes: usize,
    read: impl FnOnce(Pass<T>) -> Result<Outcome> + Send,
    work: impl FnOnce(mpsc::IntoIter<Vec<T>>) -> Result<()>,
) -> Result<Outcome> {
    let (sender, bundles) = mpsc::sync_channel(WAITING_BUNDLES);
    thread::scope(|scope| {
        let reader = scope.spawn(move || {
            let mut bundle = Vec::new();
            let mut bytes = 0;
            let outcome = read(&mut |item, size| {
                bundle.push(item);
                bytes += size;
                if bytes < bundle_bytes {
                    return ControlFlow::Continue(());
                }
                bytes = 0;
                sender.send(take(&mut bundle)).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            });
            let _ = sender.send(bundle);
            outcome
        });
        work(bundles.into_iter())?;
        reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
