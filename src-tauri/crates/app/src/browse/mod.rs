//! Looking at an analysed collection. Nothing here tags or writes.

mod entity;
mod overview;
mod periods;
mod pieces;
mod posts;
pub(crate) mod ranking;
mod reason;
mod review;
pub(crate) mod timelines;
mod uncounted;

pub use entity::{BriefEntity, EntityDetail, entity, find_entities};
pub use overview::{Overview, overview};
pub use periods::period_between;
pub use pieces::ShownPost;
pub use posts::{PostPage, each_matching_post, each_post, posts};
pub use ranking::{EntityRow, Ranking, each_ranking};
pub use review::{ReviewItem, ReviewKind, likely_merges, review, review_posts};
pub use timelines::{Timelines, timelines};
pub use uncounted::{each_uncounted_post, uncounted_posts};
