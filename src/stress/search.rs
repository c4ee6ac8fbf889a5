//! Concurrent runs on the batches of a stage, until one fails.

use std::collections::{BTreeMap, HashSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::batches::{BatchQueue, BatchSize, ThroughputEstimate, cap_time_limit};
use super::stages::{StageCase, build_grids, count_cells};
use super::{Observer, SlowestRun, StageCoverage, StressError, StressResult, StressTest, is_fatal};
use crate::model::Verdict;
use crate::puzzles::Puzzle;
use crate::record::{CaseId, InputSummary, ProgramRun, WorkloadName};
use crate::runner::{InputLayout, Limits, Run, Test, lock};

/// Under a time limit over `LONG_TIME_LIMIT`, runs are stopped after `SCREENING_TIMEOUT` until the first of them
/// times out. A hang then costs the full limit only once, on the shrunk input.
const LONG_TIME_LIMIT: Duration = Duration::from_secs(10);
const SCREENING_TIMEOUT: Duration = Duration::from_secs(3);

/// The state of a running [`StressTest`].
pub(super) struct Search<'a, 'o, P: 'static> {
    pub config: &'a StressTest<'a, P>,
    observer: &'a mut Observer<'o>,
    pub thread_count: usize,
    pub estimate: ThroughputEstimate,
    pub stage_index: usize,
    /// When the current stage gives way to the next one, and when no stage can resume any more.
    pub stage_deadline: Option<Instant>,
    pub search_deadline: Option<Instant>,
    /// Whether the cases of the current stage run one at a time, so that a run's time is that of its case.
    is_timing_cases: bool,
    pub slowest_case: Option<StageCase<P>>,
    /// Whether runs get [`SCREENING_TIMEOUT`] instead of the time limit.
    pub is_screening: bool,
    /// Whether a rerun has already overruled a timeout.
    pub has_overruled_timeout: bool,
    /// The fingerprints and layouts of small cases that passed as a whole input, which shrinking skips.
    pub passed_inputs: HashSet<(u64, InputLayout)>,
    pub result: StressResult<P>,
}

/// One run on one batch.
pub(super) struct BatchRun<P: 'static> {
    pub cases: Vec<StageCase<P>>,
    pub layout: InputLayout,
    pub run: Run,
    /// The number of this run on the batch, from 1.
    pub repeat: u64,
}

/// The state that the threads of a search share.
struct SharedState<'s, 'a, 'o, P: 'static> {
    search: &'s mut Search<'a, 'o, P>,
    queue: &'s mut BatchQueue<'a, P>,
    /// By batch index, the runs that follow an unfinished or suspect one.
    pending_runs: BTreeMap<usize, BatchRun<P>>,
    /// The index of the next batch to record.
    record_index: usize,
    is_stopped: bool,
}

impl<'a, 'o, P: Puzzle> Search<'a, 'o, P> {
    pub fn new(config: &'a StressTest<'a, P>, observer: &'a mut Observer<'o>) -> Self {
        let limits = config.executor.get_limits(0);
        let coverage = config.stages.iter().map(StageCoverage::new).collect();
        Self {
            config,
            observer,
            thread_count: config.thread_count,
            estimate: ThroughputEstimate::new(limits, BatchSize::per_time_limit(config.setup.problem)),
            stage_index: 0,
            stage_deadline: None,
            search_deadline: None,
            is_timing_cases: false,
            slowest_case: None,
            is_screening: limits.time > LONG_TIME_LIMIT,
            has_overruled_timeout: false,
            passed_inputs: HashSet::new(),
            result: StressResult { coverage, ..StressResult::default() },
        }
    }

    /// Runs the batches of `queue` until its end, the stage's deadline or a fatal failure.
    pub fn run_queue(&mut self, queue: &mut BatchQueue<'a, P>) -> Result<(), StressError> {
        self.is_timing_cases = !queue.is_batched;
        while !is_fatal(self.result.verdict()) {
            let first_index = queue.next_index;
            let pending_runs = self.run_until_suspect(queue)?;
            if pending_runs.is_empty() {
                break;
            }
            let was_concurrent = self.thread_count > 1 && queue.next_index > first_index + 1;
            for batch in pending_runs {
                match batch.run.verdict {
                    _ if !self.is_suspect(&batch) => self.record_pass(&batch),
                    _ if !is_fatal(self.result.verdict()) => self.confirm_failure(batch, was_concurrent),
                    Verdict::TimeLimit => self.record_run(&batch, Verdict::Unchecked),
                    verdict => self.record_run(&batch, verdict),
                }?;
            }
        }
        Ok(())
    }

    /// Returns the runs from the first suspect one on, or none at the end of the stage. All runs have ended by then.
    fn run_until_suspect(&mut self, queue: &mut BatchQueue<'a, P>) -> Result<Vec<BatchRun<P>>, StressError> {
        let (config, thread_count, is_screening) = (self.config, self.thread_count, self.should_screen());
        let record_index = queue.next_index;
        let state = SharedState { search: self, queue, pending_runs: BTreeMap::new(), record_index, is_stopped: false };
        let state = Mutex::new(state);
        let run_batches = || loop {
            let Some((index, cases)) = lock(&state).pop_batch() else { return Ok(()) };
            let batch = config.run_batch(cases, is_screening);
            let mut state = lock(&state);
            batch.and_then(|batch| state.submit_result(index, batch)).inspect_err(|_| state.is_stopped = true)?;
        };
        std::thread::scope(|scope| -> Result<(), StressError> {
            let workers: Vec<_> = (1..thread_count).map(|_| scope.spawn(run_batches)).collect();
            run_batches().and(workers.into_iter().try_for_each(|worker| worker.join().expect("a worker panicked")))
        })?;
        Ok(std::mem::take(&mut lock(&state).pending_runs).into_values().collect())
    }

    pub fn should_screen(&self) -> bool {
        self.is_screening && !self.config.stages[self.stage_index].is_speed_test()
    }

    pub fn is_past_deadline(&self, deadline: Option<Instant>) -> bool {
        deadline.is_some_and(|deadline| self.config.executor.now() >= deadline)
    }

    /// Whether the verdict of `batch` is fatal, or more severe than that of the current failure.
    pub fn is_suspect(&self, batch: &BatchRun<P>) -> bool {
        is_fatal(batch.run.verdict) || batch.run.verdict > self.result.verdict()
    }

    /// Records a run that printed the expected tokens.
    pub fn record_pass(&mut self, batch: &BatchRun<P>) -> Result<(), StressError> {
        let BatchRun { cases, layout, run: Run { measurement, verdict, .. }, .. } = batch;
        let case_count = cases.len() as u64;
        self.estimate.record_run(case_count, count_cells(cases), measurement);
        if let ([case], Verdict::Ok) = (&cases[..], verdict)
            && case.cell_count() <= P::ENUMERABLE_CELLS as u64
        {
            self.passed_inputs.insert((case.build_grid().fingerprint(), *layout));
        }
        // A case that was timed individually outranks any batch.
        let is_timed = self.is_timing_cases && case_count == 1;
        let slowest_rank = self.result.slowest_run.as_ref().map(|run| (self.slowest_case.is_some(), run.cpu));
        if Some((is_timed, measurement.cpu)) > slowest_rank {
            self.slowest_case = is_timed.then(|| cases[0].clone());
            self.result.slowest_run = Some(SlowestRun { first_id: cases[0].id(), case_count, cpu: measurement.cpu });
        }
        self.result.max_cpu = self.result.max_cpu.max(measurement.cpu);
        self.result.max_peak_kib = self.result.max_peak_kib.max(measurement.peak_kib);
        self.result.coverage[self.stage_index].passed_count += case_count;
        self.record_run(batch, *verdict)
    }

    /// Passes `batch` to the observer. The `verdict` of a discarded timeout is `Unchecked`.
    pub fn record_run(&mut self, batch: &BatchRun<P>, verdict: Verdict) -> Result<(), StressError> {
        self.result.run_count += 1;
        let coverage = &self.result.coverage[self.stage_index];
        let input = &InputSummary {
            workload: WorkloadName::Named(coverage.stage_name.clone()),
            first_case: Some(batch.cases[0].id()),
            case_count: batch.cases.len() as u64,
            cell_count: count_cells(&batch.cases),
        };
        let (solver, usage) = (self.config.solver_name, Some(batch.run.measurement.into()));
        let row = ProgramRun { solver, input, repeat: batch.repeat, usage, verdict };
        (self.observer)(&row, coverage).map_err(StressError::Observer)
    }
}

impl<P: Puzzle> StressTest<'_, P> {
    /// Returns the limits of a run on `cases`. A generated batch gets one time limit whatever its size, so that a hang
    /// in it is found as quickly as any other.
    pub(super) fn get_batch_limits(&self, cases: &[StageCase<P>]) -> Limits {
        self.executor.get_limits(if is_indivisible(cases) { count_cells(cases) } else { 0 })
    }

    pub(super) fn run_batch(&self, cases: Vec<StageCase<P>>, is_screening: bool) -> Result<BatchRun<P>, StressError> {
        let (problem, grids) = (self.setup.problem, build_grids(&cases));
        let layout = self.input_layout.unwrap_or_else(|| InputLayout::choose(problem, &grids[0]));
        let limits = self.get_batch_limits(&cases);
        let limits = if is_screening { cap_time_limit(limits, SCREENING_TIMEOUT) } else { limits };
        let run = self.executor.run(&Test::with_layout(problem, layout, &grids), limits)?;
        Ok(BatchRun { cases, layout, run, repeat: 1 })
    }
}

/// Whether `cases` are a single case or the user's file, which are judged only as a whole.
pub(super) fn is_indivisible<P: Puzzle>(cases: &[StageCase<P>]) -> bool {
    matches!(cases, [_] | [StageCase::Parsed(CaseId::File(_), _), ..])
}

impl<P: Puzzle> SharedState<'_, '_, '_, P> {
    /// The first batch of a stage ignores the deadline, so that every stage runs.
    fn pop_batch(&mut self) -> Option<(usize, Vec<StageCase<P>>)> {
        let is_finished =
            self.is_stopped || self.queue.next_index > 0 && self.search.is_past_deadline(self.search.stage_deadline);
        if is_finished { None } else { self.queue.pop_batch(&self.search.estimate) }
    }

    fn submit_result(&mut self, index: usize, mut batch: BatchRun<P>) -> Result<(), StressError> {
        if self.search.is_suspect(&batch) {
            self.is_stopped = true;
        } else {
            // Thousands of runs can be pending behind one that hangs.
            (batch.run.output, batch.run.stderr) = Default::default();
        }
        self.pending_runs.insert(index, batch);
        while let Some(first) = self.pending_runs.first_entry()
            && *first.key() == self.record_index
            && !self.search.is_suspect(first.get())
        {
            self.search.record_pass(&first.remove())?;
            self.record_index += 1;
        }
        Ok(())
    }
}
