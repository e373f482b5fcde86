//! From mentions to rankings, on invented posts whose names are marked in the text: `[PER Ann Lee]`.

mod ambiguity;
mod correcting;
mod growing;
mod merging;
mod periods;
mod posts;
mod rising;
mod settling;
