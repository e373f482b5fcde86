//! Looking at an analysed collection. Nothing here tags or writes.

mod entity;
mod overview;
mod periods;
mod posts;
pub(crate) mod ranking;
mod reason;
pub(crate) mod timelines;

pub use entity::{BriefEntity, EntityDetail, entity, find_entities};
pub use overview::{Overview, overview};
pub use periods::period_between;
pub use posts::{PostPage, each_matching_post, each_post, posts};
pub use ranking::{EntityRow, Ranking, each_ranking};
pub use timelines::{Timelines, timelines};
