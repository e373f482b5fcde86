//! Scoring methods against one annotator's labels of one sample. Corrections play no part.
//!
//! Those labels are the *test set*. A *system* is a method, or predictions that were imported.

mod counted;
mod query;
mod report;
mod results;
mod scoring;
mod systems;
mod test_set;
mod twiner;

pub use query::{EvaluationQuery, evaluated_methods};
pub use report::{Table, export_report, write_report};
pub use results::{Evaluation, SpanError, SystemResult};
pub use scoring::evaluate;
pub use systems::analyze_days;
pub use twiner::{experiments, explain};
