//! The interface through which jobs run a program and read the clock, so that tests can script both.

use std::time::Instant;

use super::{Limits, Program, Run, Runner, RunnerError, Setup, Test};
use crate::model::Problem;

/// The number of cases of the judge's maximum size that one time limit covers.
pub(crate) const CASES_PER_TIME_LIMIT: u64 = 20;

/// Returns the number of cells that one time limit covers.
pub(crate) fn get_cells_per_time_limit(problem: &Problem) -> u64 {
    CASES_PER_TIME_LIMIT * problem.max_side.pow(2) as u64
}

/// Returns `limits` with as many time limits as an input of `cell_count` cells needs, and at least one.
fn scale_time_limit(limits: Limits, problem: &Problem, cell_count: u64) -> Limits {
    let factor = cell_count.div_ceil(get_cells_per_time_limit(problem)).clamp(1, u32::MAX.into());
    Limits { time: limits.time.saturating_mul(factor as u32), ..limits }
}

/// Runs one program, from any number of threads.
pub(crate) trait Executor: Sync {
    /// Returns the limits that decide the verdict on an input of `cell_count` cells.
    fn get_limits(&self, cell_count: u64) -> Limits;

    fn run(&self, test: &Test, limits: Limits) -> Result<Run, RunnerError>;

    fn now(&self) -> Instant {
        Instant::now()
    }
}

/// The executor of real processes.
pub(crate) struct ProgramExecutor<'a> {
    program: &'a Program,
    setup: &'a Setup,
}

impl<'a> ProgramExecutor<'a> {
    pub fn new(program: &'a Program, setup: &'a Setup) -> Self {
        Self { program, setup }
    }
}

impl Executor for ProgramExecutor<'_> {
    /// A time limit that the user gave applies to every input as it is.
    fn get_limits(&self, cell_count: u64) -> Limits {
        let limits = self.program.limits();
        if self.setup.explicit_limits.time { limits } else { scale_time_limit(limits, self.setup.problem, cell_count) }
    }

    fn run(&self, test: &Test, limits: Limits) -> Result<Run, RunnerError> {
        Runner::new(self.program, self.setup)?.run_within(test, limits)
    }
}

#[test]
fn grants_one_time_limit_for_each_twenty_judge_size_cases() {
    let get_seconds =
        |cell_count| scale_time_limit(Limits::of(Problem::SLASH), Problem::SLASH, cell_count).time.as_secs();
    assert_eq!([0, 20 * 75 * 75, 20 * 75 * 75 + 1, 400 * 75 * 75].map(get_seconds), [3, 3, 6, 60]);
}
