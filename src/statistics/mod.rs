//! Statistics over timed runs, measured or read from result files.

#![cfg(feature = "report")]

mod comparison;
mod estimate;
mod ranking;
mod runs;
mod workload_ranking;

pub(crate) use comparison::{Comparison, ERROR_RATE, GateResult, WorkloadRatio};
pub(crate) use estimate::RatioEstimate;
pub(crate) use ranking::Ranking;
pub(crate) use runs::{BenchmarkRuns, InputId, Sample};
