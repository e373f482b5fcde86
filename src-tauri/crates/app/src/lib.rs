//! The use cases and background jobs. The window and the command line both call these, and hold
//! no feature's logic themselves.
//!
//! A [`Library`] is a folder of collections. Each feature is a module whose functions take a
//! [`Collection`], or the library where they are about no one collection.

pub mod analysis;
pub mod browse;
mod collection;
pub mod collections;
pub mod corrections;
mod dump;
mod error;
pub mod evaluate;
pub mod export;
mod folder;
pub mod import;
pub mod jobs;
pub mod knowledge;
pub mod labels;
pub mod learning;
mod library;
pub mod loading;
pub mod lookup;
mod names;
mod output;
mod progress;
mod query;
mod read_ahead;
pub mod recognisers;
mod session;
mod snapshot;
pub mod tag;
pub mod upkeep;
mod view;
pub mod watchlist;
mod wording;

pub use collection::Collection;
pub use error::{Error, ErrorCode, Failure, Result};
pub use library::Library;
pub use progress::Progress;
pub use query::Query;
pub use session::{Session, Watcher};
pub use twiner_engine::{
    Method, Recogniser,
    entities::Correction,
    evaluation::{Experiments, Rules},
    index::Kind,
    lookup::{Settings as LookupSettings, SourceKind},
    periods::{LabelledPeriod, Period, Unit},
    ranking::{Change as RankChange, Filter, Languages, Order},
    twiner::{ExplainedSegment, Scheme, Settings as TwinerSettings, Stickiness},
};
pub use twiner_formats::{
    DateOrder, Field, Format, ReadOptions,
    labels::LabelFormat,
    write::{Cell, TableFormat, TableWriter},
};
pub use twiner_knowledge::Pack;
pub use twiner_store::{
    Change, CollectionId, CorrectionId, ImportId, LabelType, LabelTypeId, Revision, SampleId,
    SkippedRow, SourceId, Status, Topic,
};
pub use twiner_text::{Day, EntityType, LookupStats, Post};
pub use wording::{counted, grouped};
