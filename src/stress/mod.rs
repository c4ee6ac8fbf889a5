//! The search for the smallest input on which a solver fails.
//!
//! ```text
//! stages ─▶ batches ─▶ search ─ suspect run ─▶ confirm ─ failure ─▶ shrink ─▶ Failure
//!                        ▲   (concurrent)         │ (serial)
//!                        └─── discarded timeout ──┘
//! ```

mod batches;
mod confirm;
mod schedule;
mod search;
mod shrink;
mod stages;
#[cfg(test)]
#[path = "../../tests/unit/stress.rs"]
mod tests;

use std::time::Duration;

pub(crate) use schedule::SearchBudget;
pub(crate) use stages::Stage;

use crate::model::Verdict;
use crate::puzzles::Puzzle;
use crate::record::{CaseId, ProgramRun};
use crate::runner::{Executor, InputLayout, Run, RunnerError, Setup, Test};

/// The stress test of one solver.
pub(crate) struct StressTest<'a, P: 'static> {
    pub solver_name: &'a str,
    pub executor: &'a dyn Executor,
    pub setup: &'a Setup,
    pub stages: &'a [Stage<P>],
    /// The layout of the user's file. With `None`, each input gets one of the judge's layouts.
    pub input_layout: Option<InputLayout>,
    /// The maximum number of concurrent runs.
    pub thread_count: usize,
    pub search_budget: SearchBudget,
    pub shrink_budget: Duration,
}

/// The result of a stress test, which is partial after an interrupt.
#[derive(Debug, Default)]
pub(crate) struct StressResult<P> {
    /// One entry for each stage.
    pub coverage: Vec<StageCoverage>,
    /// The number of runs, excluding those of shrinking.
    pub run_count: u64,
    /// The maximum CPU time and peak memory of the runs that printed the expected tokens.
    pub max_cpu: Duration,
    pub max_peak_kib: u64,
    /// The slowest case that was timed individually, or the slowest batch if there is no such case.
    pub slowest_run: Option<SlowestRun>,
    /// The number of timeouts that were caused by the size of a batch or by the machine's load.
    pub discarded_timeout_count: u64,
    /// The first failure, or a presentation error if there was no more severe one.
    pub failure: Option<Failure<P>>,
}

#[derive(Debug)]
pub(crate) struct StageCoverage {
    pub stage_name: String,
    /// The number of cases for which the solver printed the expected tokens.
    pub passed_count: u64,
    /// The size of the whole stage, or `None` if it is unbounded.
    pub case_count: Option<u64>,
}

#[derive(Debug)]
pub(crate) struct SlowestRun {
    pub first_id: CaseId,
    pub case_count: u64,
    pub cpu: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShrinkStatus {
    Pending,
    /// The input consists of copies of the slowest case, and is reported as it is.
    Skipped,
    /// The time budget ended, or the job was interrupted.
    Partial,
    Complete,
}

/// An input on which a solver fails.
#[derive(Debug)]
pub(crate) struct Failure<P> {
    pub stage_name: String,
    /// The cases before shrinking, and the id of the first.
    pub original: Vec<P>,
    pub first_id: CaseId,
    /// The simplest cases that get the same verdict, their test, and the failing run on it.
    pub minimal: Vec<P>,
    pub test: Test,
    pub run: Run,
    /// Whether another run on the same input passed.
    pub is_flaky: bool,
    /// The layout of both inputs, and whether `minimal` passes in the plain layout.
    pub layout: InputLayout,
    pub depends_on_layout: bool,
    pub shrink_status: ShrinkStatus,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum StressError {
    #[error(transparent)]
    Runner(#[from] RunnerError),
    #[error("bitset and flood disagree on an input derived from case {0}; this is a bug in mazebench")]
    SolverMismatch(CaseId),
    #[error(transparent)]
    Observer(anyhow::Error),
}

/// Called in case order with each run, except those of shrinking, and with the progress of its stage.
pub(crate) type Observer<'a> = dyn FnMut(&ProgramRun, &StageCoverage) -> anyhow::Result<()> + Send + 'a;

impl<P: Puzzle> StressTest<'_, P> {
    /// Searches for a failure, confirms it and shrinks it.
    pub fn run(&self, observer: &mut Observer) -> Result<StressResult<P>, StressError> {
        let mut search = search::Search::new(self, observer);
        match search.run_stages().and_then(|()| search.shrink_failure()) {
            Ok(()) | Err(StressError::Runner(RunnerError::Interrupted)) => Ok(search.result),
            Err(error) => Err(error),
        }
    }
}

impl StageCoverage {
    fn new<P: Puzzle>(stage: &Stage<P>) -> Self {
        let case_count = stage.required_count.or(stage.case_count());
        Self { stage_name: stage.name.clone(), passed_count: 0, case_count }
    }

    /// The number of cases that have not passed. It is 0 for an unbounded stage.
    pub fn remaining_count(&self) -> u64 {
        self.case_count.unwrap_or(0).saturating_sub(self.passed_count)
    }
}

impl<P> StressResult<P> {
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Ok, |failure| failure.run.verdict)
    }
}

/// Whether `verdict` ends the search. A presentation error does not, because a more severe failure may follow.
pub(crate) fn is_fatal(verdict: Verdict) -> bool {
    verdict > Verdict::PresentationError
}
