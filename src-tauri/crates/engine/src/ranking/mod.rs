//! Counts, rankings and lists of posts, all through one [`Counter`].

mod central;
mod change;
mod counter;
mod counts;
mod coverage;
mod filter;
mod order;
mod review;
mod rising;
mod timeline;

pub use change::Change;
pub use counter::Counter;
pub use counts::EntityCounts;
pub use coverage::Coverage;
pub use filter::{Filter, Languages, RowSet};
pub use order::{Figures, Order, Ranked, Ranker};
pub use review::{Doubt, Question};
pub use rising::{Baseline, Repeats, Rise};
