//! The `twiner` method: Li et al., SIGIR 2012. `docs/papers.md` maps the paper to these modules.

mod batch;
mod capitals;
mod context;
mod explain;
mod noise;
mod phrases;
mod recogniser;
mod schemes;
mod segmenter;
mod segments;
mod selection;
mod settings;
mod stickiness;
mod terms;

pub use batch::Batch;
pub use context::GlobalContext;
pub use explain::{ExplainedSegment, explain};
pub use recogniser::Twiner;
pub use segmenter::best_split;
pub use segments::{Segment, phrase_stickiness, segment_post, sticky_spans};
pub use selection::{analyze, ranked_uses, tag};
pub use settings::{Scheme, Settings, Stickiness};
