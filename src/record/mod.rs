//! The format of result files: the columns of each row kind, and the reader.

mod case_id;
mod case_row;
mod error;
mod field;
mod input_summary;
mod job;
mod program_row;
mod provenance;
mod reader;
#[cfg(any(feature = "report", feature = "stress"))]
mod replay;
mod schema;
mod solver_id;
mod splitter;
mod text;
mod timings;

pub(crate) use case_id::{CaseId, FileCaseId};
pub(crate) use case_row::{CaseRow, RecordedAnswer};
pub use error::{CsvErrorKind, ReadError};
pub(crate) use input_summary::{InputSummary, WorkloadName};
pub(crate) use job::{JobColumns, JobEncoder};
pub(crate) use program_row::{ProgramRow, ProgramRun, ResourceUsage, RunOutcome};
pub(crate) use provenance::{EXECUTABLE_HASH, Provenance};
pub(crate) use reader::{ParsedRow, Row, read_rows};
#[cfg(any(feature = "report", feature = "stress"))]
pub(crate) use replay::ReplayCommand;
pub(crate) use solver_id::SolverId;
pub(crate) use text::{Excerpt, ShortHash};
pub(crate) use timings::Timings;

/// The required columns of the files that `run` and `solve` write, which have a row for each case and solver.
pub const CASE_COLUMNS: [&str; 21] = CaseRow::REQUIRED_COLUMNS;

/// The required columns of the files that `stress`, `bench` and `judge` write, which have a row for each run of a program.
pub const PROGRAM_COLUMNS: [&str; 16] = ProgramRow::REQUIRED_COLUMNS;
