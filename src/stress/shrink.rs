//! Shrinking of a failure, with runs of the solver as the predicate.

use std::cmp::Ordering;
use std::time::{Duration, Instant};

use super::batches::{cap_time_limit, get_run_time};
use super::search::Search;
use super::{Failure, ShrinkStatus, StressError};
use crate::model::Verdict;
use crate::puzzles::Puzzle;
use crate::runner::{InputLayout, Limits, Run, RunnerError, Test};
use crate::shrink::{Outcome, shrink};

/// The maximum number of runs on one input, and the time after which no further one starts.
type RetryBudget = (usize, Duration);

const SINGLE_RUN: RetryBudget = (1, Duration::ZERO);
/// For finding a passing run on a failing input.
const FLAKINESS_RETRIES: RetryBudget = (8, Duration::from_millis(300));
/// For reproducing a flaky failure on a candidate, and on the result of shrinking.
const CANDIDATE_RETRIES: RetryBudget = (64, Duration::from_millis(250));
const VERIFICATION_RETRIES: RetryBudget = (512, Duration::from_secs(2));

struct ShrunkInput<P> {
    cases: Vec<P>,
    /// The failing run on `cases`, or `None` if they are unchanged.
    run: Option<Run>,
    status: ShrinkStatus,
}

impl<P: Puzzle> Search<'_, '_, P> {
    pub fn shrink_failure(&mut self) -> Result<(), StressError> {
        let Some(mut failure) = self.result.failure.take() else { return Ok(()) };
        let result = self.shrink_in_place(&mut failure);
        self.result.failure = Some(failure);
        result
    }

    pub fn get_shrink_deadline(&self) -> Instant {
        self.config.executor.now() + self.config.shrink_budget
    }

    fn shrink_in_place(&mut self, failure: &mut Failure<P>) -> Result<(), StressError> {
        let (deadline, is_timeout) = (self.get_shrink_deadline(), failure.run.verdict == Verdict::TimeLimit);
        if failure.shrink_status == ShrinkStatus::Pending && !(is_timeout && self.shrink_hang(failure, deadline)?) {
            let shrunk = self.shrink_cases(failure, add_margin(self.get_candidate_limits(failure)), deadline)?;
            self.apply_shrunk_input(failure, shrunk)?;
        }
        if !is_timeout {
            self.detect_flakiness(failure)?;
        }
        if failure.layout != InputLayout::default() && !failure.is_flaky {
            let limits = if is_timeout { self.estimate.get_probe_limits() } else { self.get_candidate_limits(failure) };
            let run = self.config.executor.run(&Test::new(self.config.setup.problem, &failure.minimal), limits)?;
            failure.depends_on_layout = !run.verdict.is_failure();
        }
        Ok(())
    }

    /// Unless the failure is a timeout, a candidate that hangs must not consume the time budget.
    fn get_candidate_limits(&self, failure: &Failure<P>) -> Limits {
        let timeout = self.estimate.get_probe_limits().time + get_run_time(&failure.run.measurement) * 10;
        cap_time_limit(self.config.executor.get_limits(failure.test.cell_count()), timeout)
    }

    /// Shrinks a timeout under the probe limits, because each failing candidate would cost the whole time limit, and
    /// verifies the result under the real limits. Returns `false` if the solver is slow rather than hung.
    pub fn shrink_hang(&mut self, failure: &mut Failure<P>, deadline: Instant) -> Result<bool, StressError> {
        let (problem, executor) = (self.config.setup.problem, self.config.executor);
        let is_confirmed = failure.run.limits.time >= executor.get_limits(0).time;
        // Part of the budget is reserved for a slow solver, which is shrunk under the real limits.
        let probe_deadline = deadline - executor.get_limits(0).wall().min(self.config.shrink_budget / 2);
        loop {
            let probe_limits = self.estimate.get_probe_limits();
            let is_pass = |run: &Run| !run.verdict.is_failure();
            failure.is_flaky = failure.is_flaky
                || is_pass(&self.run_until(&failure.test, probe_limits, FLAKINESS_RETRIES, is_pass)?);
            let shrunk = self.shrink_cases(failure, probe_limits, probe_deadline)?;
            if shrunk.run.is_none() && is_confirmed {
                return self.apply_shrunk_input(failure, shrunk).map(|()| true);
            }
            let test = Test::with_layout(problem, failure.layout, &shrunk.cases);
            let retries = if failure.is_flaky { VERIFICATION_RETRIES } else { SINGLE_RUN };
            let run = self.run_until(&test, executor.get_limits(test.cell_count()), retries, |run| !is_pass(run))?;
            if run.verdict == Verdict::TimeLimit {
                return self.apply_shrunk_input(failure, ShrunkInput { run: Some(run), ..shrunk }).map(|()| true);
            }
            // If this is the first run that finished, the probe timeout may have been below the start-up time.
            self.estimate.record_run(test.case_count(), test.cell_count(), &run.measurement);
            if self.estimate.get_probe_limits().time <= probe_limits.time {
                return Ok(false);
            }
        }
    }

    fn shrink_cases(
        &self,
        failure: &Failure<P>,
        limits: Limits,
        deadline: Instant,
    ) -> Result<ShrunkInput<P>, StressError> {
        let (setup, verdict) = (self.config.setup, failure.run.verdict);
        let (mut cases, mut failing_run, mut error) = (failure.minimal.clone(), None, None);
        let mut min_case_count = cases.len();
        let retries = if failure.is_flaky { CANDIDATE_RETRIES } else { SINGLE_RUN };
        let has_passed = |case: &P| self.passed_inputs.contains(&(case.fingerprint(), failure.layout));
        let is_finished = shrink(&mut cases, setup.accepts_multiple_cases, |input| {
            if !failure.is_flaky && matches!(input, [case] if has_passed(case)) {
                return Some(Outcome::Passes);
            }
            let has_time = self.config.executor.now() < deadline;
            let test = has_time.then(|| Test::with_layout(setup.problem, failure.layout, input))?;
            let run = self.run_until(&test, limits, retries, |run| run.verdict >= verdict);
            let run = run.map_err(|cause| error = Some(cause)).ok()?;
            Some(match run.verdict.cmp(&verdict) {
                Ordering::Less => Outcome::Passes,
                Ordering::Greater => Outcome::Masked,
                Ordering::Equal => {
                    // An input with more cases is a group of substitutes, not a candidate.
                    if input.len() <= min_case_count {
                        (min_case_count, failing_run) = (input.len(), Some(run));
                    }
                    Outcome::Fails
                }
            })
        });
        let status = if is_finished { ShrinkStatus::Complete } else { ShrinkStatus::Partial };
        match error {
            None | Some(RunnerError::Interrupted) => Ok(ShrunkInput { cases, run: failing_run, status }),
            Some(error) => Err(error.into()),
        }
    }

    fn apply_shrunk_input(&self, failure: &mut Failure<P>, shrunk: ShrunkInput<P>) -> Result<(), StressError> {
        if let Some(run) = shrunk.run {
            failure.test = self.create_verified_test(&shrunk.cases, failure.layout, &failure.first_id)?;
            // The report states the real limits, which a run that exceeded those with a margin exceeded too.
            let limits = self.config.executor.get_limits(failure.test.cell_count());
            (failure.minimal, failure.run) = (shrunk.cases, Run { limits, ..run });
        }
        failure.shrink_status = shrunk.status;
        Ok(())
    }

    /// Reruns the shrunk input under the real limits, and keeps such a run for the report.
    fn detect_flakiness(&self, failure: &mut Failure<P>) -> Result<(), StressError> {
        let limits = self.config.executor.get_limits(failure.test.cell_count());
        let run = self.run_until(&failure.test, limits, FLAKINESS_RETRIES, |run| !run.verdict.is_failure())?;
        failure.is_flaky |= !run.verdict.is_failure();
        if run.verdict == failure.run.verdict {
            failure.run = run;
        }
        Ok(())
    }

    /// Runs `test` until a run satisfies `condition` or the retry budget ends, and returns the last run.
    fn run_until(
        &self,
        test: &Test,
        limits: Limits,
        (max_run_count, time_budget): RetryBudget,
        condition: impl Fn(&Run) -> bool,
    ) -> Result<Run, RunnerError> {
        let executor = self.config.executor;
        let deadline = executor.now() + time_budget;
        let mut run = executor.run(test, limits)?;
        for _ in 1..max_run_count {
            if condition(&run) || executor.now() >= deadline {
                break;
            }
            run = executor.run(test, limits)?;
        }
        Ok(run)
    }
}

/// Shrinking converges on a limit, where the verdict is random: the stack starts at a random offset, for example.
/// An input that fails with this margin fails on every run under `limits`.
fn add_margin(limits: Limits) -> Limits {
    let (memory, stack) = (limits.memory + limits.memory / 32 + (256 << 10), limits.stack + (16 << 10));
    Limits { time: limits.time + limits.time / 5, memory, stack, ..limits }
}
