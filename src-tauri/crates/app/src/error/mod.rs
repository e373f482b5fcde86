//! Everything that can go wrong, as types. A message suits the window and the command line alike,
//! so it names no button and no flag: each interface adds its own advice by the [`ErrorCode`].

mod all;
mod browsing;
mod code;
mod failure;
mod importing;
mod knowledge;
mod labelling;
mod upkeep;

pub use all::{Error, Result};
pub use browsing::{CollectionError, QueryError};
pub use code::ErrorCode;
pub use failure::Failure;
pub use importing::ImportError;
pub use knowledge::{KnowledgeError, ServiceError};
pub use labelling::LabelError;
pub use upkeep::UpkeepError;
