//! The division of a stage into batches of varying length, sized to the solver's throughput.

use std::iter::Peekable;
use std::time::Duration;

use super::stages::{StageCase, StageInputs, count_cells};
use crate::model::Problem;
use crate::puzzles::Puzzle;
use crate::runner::{CASES_PER_TIME_LIMIT, Limits, Measurement, get_cells_per_time_limit};

/// The lengths of successive batches. Those over 256 overflow an 8-bit case counter.
const BATCH_LENGTHS: [u64; 9] = [300, 520, 1, 260, 2, 350, 12, 3, 60];

/// The maximum number of cells in a batch: about 2 MB of maze text.
const MAX_CELL_COUNT: u64 = 1 << 21;

/// The maximum run time that a batch is sized for.
const MAX_TARGET_TIME: Duration = Duration::from_secs(1);

/// The maximum timeout of a probe, unless the solver's start-up needs more.
const MAX_PROBE_TIME: Duration = Duration::from_millis(150);

/// An upper bound on a batch.
#[derive(Clone, Copy)]
pub(super) struct BatchSize {
    pub case_count: u64,
    cell_count: u64,
}

impl BatchSize {
    /// Returns the largest batch that every solver must finish within one time limit.
    pub fn per_time_limit(problem: &Problem) -> Self {
        let case_count = if problem.accepts_multiple_cases() { CASES_PER_TIME_LIMIT } else { 1 };
        Self { case_count, cell_count: get_cells_per_time_limit(problem) }
    }

    /// Whether `cases` are within this bound. A single case always is.
    pub fn contains<P: Puzzle>(self, cases: &[StageCase<P>]) -> bool {
        cases.len() == 1 || cases.len() as u64 <= self.case_count && count_cells(cases) <= self.cell_count
    }
}

/// The batch size that a solver is expected to finish well within the time limit.
pub(super) struct ThroughputEstimate {
    limits: Limits,
    size: BatchSize,
    /// The size that the solver must handle, however slow it is.
    min_size: BatchSize,
    /// Lowered permanently when a batch times out.
    max_case_count: u64,
    /// The time of the fastest run, which approximates the start-up time.
    min_time: Option<Duration>,
}

impl ThroughputEstimate {
    pub fn new(limits: Limits, min_size: BatchSize) -> Self {
        Self { limits, size: min_size, min_size, max_case_count: u64::MAX, min_time: None }
    }

    /// Counts half of the start-up time as work, so the estimate is conservative and grows with the batches.
    pub fn record_run(&mut self, case_count: u64, cell_count: u64, measurement: &Measurement) {
        let (time, target_time) = (get_run_time(measurement), (self.limits.time / 3).min(MAX_TARGET_TIME));
        let min_time = *self.min_time.insert(self.min_time.unwrap_or(time).min(time));
        let scale = target_time.div_duration_f64(time - min_time / 2);
        let update = if scale < 1.0 { u64::min } else { u64::max };
        self.size.case_count = update(self.size.case_count, (case_count as f64 * scale) as u64);
        self.size.cell_count = update(self.size.cell_count, (cell_count as f64 * scale) as u64);
    }

    pub fn record_timeout(&mut self, case_count: u64) {
        self.max_case_count = self.max_case_count.min((case_count / 4).max(2));
    }

    pub fn get_start_up_time(&self) -> Duration {
        self.min_time.unwrap_or_default()
    }

    /// Returns limits with a short timeout, which detects a hang quickly but never decides a verdict.
    pub fn get_probe_limits(&self) -> Limits {
        cap_time_limit(self.limits, (self.limits.time / 20).min(MAX_PROBE_TIME).max(self.get_start_up_time() * 4))
    }

    fn get_batch_size(&self) -> BatchSize {
        BatchSize {
            case_count: self.size.case_count.min(self.max_case_count).max(self.min_size.case_count),
            cell_count: self.size.cell_count.min(MAX_CELL_COUNT).max(self.min_size.cell_count),
        }
    }
}

/// Returns `limits` with a CPU time and a grace period of at most `max_time`.
pub(super) fn cap_time_limit(limits: Limits, max_time: Duration) -> Limits {
    Limits { time: limits.time.min(max_time), grace: limits.grace.min(max_time), ..limits }
}

/// Returns the maximum of CPU time, which is larger for a multithreaded solver, and wall-clock time.
pub(super) fn get_run_time(measurement: &Measurement) -> Duration {
    measurement.cpu.max(measurement.wall)
}

pub(super) struct BatchQueue<'a, P: 'static> {
    inputs: Peekable<StageInputs<'a, P>>,
    /// Whether consecutive inputs of one case are joined. An input of several cases is always a batch of its own.
    pub is_batched: bool,
    /// The index of the next batch.
    pub next_index: usize,
}

impl<'a, P: Puzzle> BatchQueue<'a, P> {
    pub fn new(mut inputs: StageInputs<'a, P>, is_batched: bool, accepts_multiple_cases: bool) -> Self {
        if !accepts_multiple_cases {
            inputs = Box::new(inputs.flatten().map(|case| vec![case]));
        }
        Self { inputs: inputs.peekable(), is_batched: is_batched && accepts_multiple_cases, next_index: 0 }
    }

    /// Returns the next batch with its index.
    pub fn pop_batch(&mut self, estimate: &ThroughputEstimate) -> Option<(usize, Vec<StageCase<P>>)> {
        let (index, mut batch) = (self.next_index, self.inputs.next()?);
        self.next_index += 1;
        if self.is_batched && batch.len() == 1 {
            let max_size = estimate.get_batch_size();
            let length = BATCH_LENGTHS[index % BATCH_LENGTHS.len()].min(max_size.case_count);
            let mut cell_count = count_cells(&batch);
            while (batch.len() as u64) < length
                && let Some(input) = self
                    .inputs
                    .next_if(|input| input.len() == 1 && cell_count + count_cells(input) <= max_size.cell_count)
            {
                cell_count += count_cells(&input);
                batch.extend(input);
            }
            // Stale state from a large case shows in a smaller case after it.
            if index % 2 == 1 {
                batch.reverse();
            }
        }
        Some((index, batch))
    }
}
