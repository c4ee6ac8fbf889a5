//! The rerun that decides whether a failing run is a failure of the solver or an effect of the machine's load.

use std::time::Duration;

use super::{Executor, Limit, Run, RunnerError, Test};
use crate::model::Verdict;

/// Contention for caches and shared cores can double the CPU time of a run. A CPU timeout counts as a hang only if
/// it took this many times the CPU time of a passing rerun, and at least [`MIN_HANG_EXCESS`] more.
const MIN_HANG_RATIO: u32 = 3;
const MIN_HANG_EXCESS: Duration = Duration::from_millis(200);

/// What a rerun on the same input shows about a failing run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Confirmation {
    /// The rerun failed too.
    Reproduced,
    /// The rerun passed, but load cannot explain the failure.
    Flaky,
    /// The rerun passed, and the first run was a timeout that load can explain.
    Discarded,
}

impl Confirmation {
    pub fn classify(first: &Run, rerun: &Run) -> Self {
        let (first_cpu, rerun_cpu) = (first.measurement.cpu, rerun.measurement.cpu);
        let is_hang = first.exceeded == Some(Limit::Time)
            && first_cpu >= (rerun_cpu * MIN_HANG_RATIO).max(rerun_cpu + MIN_HANG_EXCESS);
        if rerun.verdict > Verdict::PresentationError || rerun.verdict >= first.verdict {
            Self::Reproduced
        } else if first.verdict == Verdict::TimeLimit && !is_hang {
            Self::Discarded
        } else {
            Self::Flaky
        }
    }
}

/// The run that decides a solver's verdict on one test.
#[derive(Clone, Debug)]
pub(crate) struct ConfirmedRun {
    pub run: Run,
    /// Whether `run` failed although another run on the same input passed.
    pub is_flaky: bool,
}

/// Runs `test` under the limits for its size, and reruns it once if it fails.
pub(crate) fn run_confirmed(executor: &dyn Executor, test: &Test) -> Result<ConfirmedRun, RunnerError> {
    let limits = executor.get_limits(test.cell_count());
    let first = executor.run(test, limits)?;
    if !first.verdict.is_failure() {
        return Ok(ConfirmedRun { run: first, is_flaky: false });
    }
    let rerun = executor.run(test, limits)?;
    let is_flaky = Confirmation::classify(&first, &rerun) == Confirmation::Flaky;
    Ok(ConfirmedRun { run: if is_flaky { first } else { rerun }, is_flaky })
}
