//! One module for each command or pair of commands.

pub mod analyze;
pub mod collections;
pub mod correct;
pub mod entity;
pub mod evaluate;
pub mod export;
pub mod import;
pub mod knowledge;
pub mod labels;
pub mod posts;
pub mod rank;
pub mod review;
pub mod samples;
pub mod sentences;
pub mod tag;
pub mod upkeep;
