//! Many cases at once: in parallel, in order, and in memory that does not grow with their number.

mod file_source;
mod job;
mod result;
mod rows;
mod scheduler;
mod source;

use std::convert::Infallible;

pub(crate) use file_source::FileSource;
pub(crate) use job::{NamedSolver, SolveJob};
pub use result::{CrossCheckResult, Mismatch, SolverStatistics};
pub(crate) use scheduler::process_chunks_in_order;
pub(crate) use source::{Chunk, PlanSource, Source};

use crate::model::{Answer, Problem};
use crate::puzzles::Puzzle;
use crate::workload::Plan;

/// Checks `solver` against the naive reference on every case of a plan, on all threads of the current rayon pool.
///
/// Where `problem` accepts several answers, such as any best wall, each of them is correct.
///
/// # Panics
///
/// If `solver` panics. The message then includes the id of the case.
pub fn cross_check<P: Puzzle>(
    problem: &'static Problem,
    plan: &Plan<P>,
    solver: impl Fn(&P) -> Answer + Sync,
) -> CrossCheckResult {
    let solvers = vec![NamedSolver::new("yours", solver)];
    let job = SolveJob { problem, solvers, check: true, timed: true, rows: false, answers: false };
    let Ok(result) = job.run(PlanSource::new(plan), |_| Ok::<_, Infallible>(()));
    result
}
