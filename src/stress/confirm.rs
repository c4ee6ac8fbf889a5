//! Serial reruns that decide whether a suspect run is a failure of the solver.

use std::time::Duration;

use super::batches::{BatchSize, get_run_time};
use super::search::{BatchRun, Search, is_indivisible};
use super::stages::build_grids;
use super::{Failure, ShrinkStatus, StressError, is_fatal};
use crate::model::Verdict;
use crate::puzzles::Puzzle;
use crate::record::CaseId;
use crate::runner::{Confirmation, InputLayout, Test};

impl<P: Puzzle> Search<'_, '_, P> {
    /// Either stores the suspect `batch` as the failure, or counts its cases as passed.
    pub fn confirm_failure(&mut self, batch: BatchRun<P>, was_concurrent: bool) -> Result<(), StressError> {
        let max_size = BatchSize::per_time_limit(self.config.setup.problem);
        if batch.run.verdict == Verdict::TimeLimit && !is_indivisible(&batch.cases) && !max_size.contains(&batch.cases)
        {
            self.split_batch(batch, max_size, was_concurrent)
        } else {
            self.rerun_batch(batch, was_concurrent)
        }
    }

    /// A batch that timed out with more cases than one time limit covers is rerun in parts of `max_size`. The batch
    /// itself remains suspect only if its parts are too fast to explain the timeout, as with stale state.
    fn split_batch(
        &mut self,
        batch: BatchRun<P>,
        max_size: BatchSize,
        was_concurrent: bool,
    ) -> Result<(), StressError> {
        self.record_run(&batch, Verdict::Unchecked)?;
        self.estimate.record_timeout(batch.cases.len() as u64);
        let (timeout, passed_count) = (batch.run.limits.time, self.result.coverage[self.stage_index].passed_count);
        let (mut remaining, mut work_time) = (&batch.cases[..], Duration::ZERO);
        while !remaining.is_empty() && !(work_time > timeout && self.is_past_deadline(self.search_deadline)) {
            let length = (1..=remaining.len()).take_while(|&length| max_size.contains(&remaining[..length])).count();
            let part = self.config.run_batch(remaining[..length].into(), self.should_screen())?;
            remaining = &remaining[length..];
            work_time += get_run_time(&part.run.measurement).saturating_sub(self.estimate.get_start_up_time());
            self.record_or_confirm(part)?;
            if is_fatal(self.result.verdict()) {
                return Ok(());
            }
        }
        if work_time > timeout / 4 {
            self.result.discarded_timeout_count += 1;
            return Ok(());
        }
        // The rerun counts these cases again if it passes.
        self.result.coverage[self.stage_index].passed_count = passed_count;
        self.rerun_batch(batch, was_concurrent)
    }

    fn record_or_confirm(&mut self, batch: BatchRun<P>) -> Result<(), StressError> {
        if self.is_suspect(&batch) { self.rerun_batch(batch, false) } else { self.record_pass(&batch) }
    }

    fn rerun_batch(&mut self, first: BatchRun<P>, was_concurrent: bool) -> Result<(), StressError> {
        let mut failure = self.create_failure(&first)?;
        let limits = self.config.get_batch_limits(&first.cases);
        if first.run.verdict == Verdict::TimeLimit && first.run.limits.time < limits.time {
            return self.confirm_screening_timeout(first, failure);
        }
        let run = self.config.executor.run(&failure.test, limits)?;
        let second = BatchRun { cases: first.cases.clone(), layout: first.layout, run, repeat: 2 };
        match Confirmation::classify(&first.run, &second.run) {
            Confirmation::Reproduced => failure.run = second.run.clone(),
            // Later runs are serial, so another timeout is an intermittent hang or a solver at the limit.
            Confirmation::Discarded if was_concurrent || !self.has_overruled_timeout => {
                (self.thread_count, self.has_overruled_timeout) = (1, true);
                self.result.discarded_timeout_count += 1;
                self.record_run(&first, Verdict::Unchecked)?;
                // The rerun may be a presentation error.
                return self.record_or_confirm(second);
            }
            Confirmation::Discarded | Confirmation::Flaky => failure.is_flaky = true,
        }
        self.record_run(&first, first.run.verdict)?;
        match is_fatal(failure.run.verdict) {
            true => self.record_run(&second, second.run.verdict)?,
            false => self.record_pass(&second)?,
        }
        self.result.failure = Some(failure);
        Ok(())
    }

    /// A run that was stopped before the time limit decides nothing. If the solver hangs, the shrunk input proves that
    /// under the full limit. Otherwise the batch runs again, and all later runs get the full limit.
    fn confirm_screening_timeout(&mut self, batch: BatchRun<P>, mut failure: Failure<P>) -> Result<(), StressError> {
        self.record_run(&batch, Verdict::Unchecked)?;
        if std::mem::take(&mut self.is_screening) && self.shrink_hang(&mut failure, self.get_shrink_deadline())? {
            self.result.failure = Some(failure);
            return Ok(());
        }
        let batch = self.config.run_batch(batch.cases, false)?;
        self.record_or_confirm(batch)
    }

    fn create_failure(&self, batch: &BatchRun<P>) -> Result<Failure<P>, StressError> {
        let (stage, first_id) = (&self.config.stages[self.stage_index], batch.cases[0].id());
        let original = build_grids(&batch.cases);
        // Removing copies of a slow case only moves the run time closer to the limit.
        let is_too_slow = stage.is_speed_test() && batch.run.verdict == Verdict::TimeLimit;
        Ok(Failure {
            stage_name: stage.name.clone(),
            test: self.create_verified_test(&original, batch.layout, &first_id)?,
            minimal: original.clone(),
            original,
            first_id,
            layout: batch.layout,
            run: batch.run.clone(),
            is_flaky: false,
            depends_on_layout: false,
            shrink_status: if is_too_slow { ShrinkStatus::Skipped } else { ShrinkStatus::Pending },
        })
    }

    /// Creates a test of `grids`, and fails unless the reference and the fastest solver agree on it.
    pub fn create_verified_test(
        &self,
        grids: &[P],
        layout: InputLayout,
        first_id: &CaseId,
    ) -> Result<Test, StressError> {
        let problem = self.config.setup.problem;
        let test = Test::with_layout(problem, layout, grids);
        let is_verified = test.expected() == Test::from_input(problem, test.input().into(), grids).expected();
        if is_verified { Ok(test) } else { Err(StressError::SolverMismatch(first_id.clone())) }
    }
}
