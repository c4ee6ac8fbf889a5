//! Timing programs on the same inputs.

mod cases;
mod scheduler;

pub(crate) use cases::BenchmarkCases;
pub(crate) use scheduler::{BenchmarkScheduler, TimedRun};
