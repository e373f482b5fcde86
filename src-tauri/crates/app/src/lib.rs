//! The use cases and background jobs. The window and the command line both call these, and hold
//! no feature's logic themselves.

mod analysis;
mod browse;
mod collections;
mod corrections;
mod dump;
mod error;
mod evaluate;
mod export;
mod folder;
mod import;
mod jobs;
mod knowledge;
mod labels;
mod learning;
mod library;
mod lookup;
mod progress;
mod read_ahead;
mod snapshot;
mod tag;
mod toolkit;
mod upkeep;
mod wording;

pub use analysis::AnalysisStats;
pub use browse::{
    BriefEntity, Change, EntityDetail, EntityRow, Order, Overview, OverviewQuery, PostPage,
    PostQuery, Ranking, Selection, Span, Timelines, View,
};
pub use collections::Collection;
pub use corrections::StoredCorrection;
pub use error::{Error, ErrorCode, Result};
pub use evaluate::{Evaluation, EvaluationQuery};
pub use export::{Export, ExportKind};
pub use import::{ImportRequest, Preview, Receipt, UndoEffect};
pub use jobs::{JobOutcome, JobStatus, Jobs};
pub use knowledge::{PackSources, StoredPack, build_pack, phrase_facts, read_pack};
pub use labels::{
    Agreement, Draw, GUIDELINES, LabelAction, LabelExport, LabelImport, LabelReceipt, LabelScreen,
    MarkedPost, SampleSummary, Split, Verdict,
};
pub use library::Library;
pub use lookup::{LookupSetup, Service, ShownDecision};
pub use progress::Progress;
pub use tag::tag_lines;
pub use toolkit::Toolkit;
pub use twiner_engine::{
    Method,
    entities::{Correction, Kind},
    evaluation::{Experiments, Rules},
    lookup::{Settings as LookupSettings, SourceKind},
    ranking::{Filter, Languages, Unit},
    twiner::{ExplainedSegment, Scheme, Settings as TwinerSettings, Stickiness},
};
pub use twiner_formats::{
    DateOrder, Field, Format, ReadOptions,
    labels::LabelFormat,
    write::{Cell, TableFormat, TableWriter},
};
pub use twiner_knowledge::Pack;
pub use twiner_store::{LabelType, SkippedRow, Status};
pub use twiner_text::{Day, EntityType, LookupStats, Post};
pub use upkeep::{CheckReport, ListedBackup, Restore, backups, restore};
pub use wording::{counted, grouped};
