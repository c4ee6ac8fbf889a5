//! The order of the stages, and their shares of the time.

use std::time::{Duration, Instant};

use super::batches::BatchQueue;
use super::search::Search;
use super::{StressError, is_fatal};
use crate::puzzles::Puzzle;

/// The fraction of a [`SearchBudget::Soft`] that the last stage gets even if the others have used up the budget.
const MIN_LAST_STAGE_FRACTION: f64 = 0.15;

/// The time that a search may take.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SearchBudget {
    /// Every stage runs to its last case.
    Unlimited,
    /// The stages that full coverage requires run to their last case, and the last stage gets the remaining time.
    Soft(Duration),
    /// The stages share this time. Each runs at least one batch.
    Hard(Duration),
}

impl<'a, P: Puzzle> Search<'a, '_, P> {
    /// Runs the stages in order until one finds a fatal failure.
    pub fn run_stages(&mut self) -> Result<(), StressError> {
        let (stages, start) = (self.config.stages, self.config.executor.now());
        let required_count = stages.iter().take_while(|stage| stage.required_count.is_some()).count();
        let mut queues: Vec<Option<BatchQueue<'a, P>>> = stages.iter().map(|_| None).collect();
        // A required stage that gave way to the next one resumes before the optional stage gets any time.
        let first_pass = stages[..required_count].iter().map(|stage| stage.end_fraction).enumerate();
        for (index, end_fraction) in first_pass.chain((0..stages.len()).map(|index| (index, 1.0))) {
            if is_fatal(self.result.verdict()) {
                break;
            }
            let stage = &stages[index];
            self.stage_index = index;
            self.stage_deadline = self.choose_deadline(start, end_fraction, index < required_count);
            self.search_deadline = self.choose_deadline(start, 1.0, index < required_count);
            let queue = queues[index].get_or_insert_with(|| {
                let inputs = stage.iterate_inputs(self.slowest_case.as_ref());
                BatchQueue::new(inputs, stage.is_batched, self.config.setup.accepts_multiple_cases)
            });
            self.run_queue(queue)?;
        }
        Ok(())
    }

    fn choose_deadline(&self, start: Instant, end_fraction: f64, is_required: bool) -> Option<Instant> {
        match self.config.search_budget {
            SearchBudget::Hard(budget) => Some(start + budget.mul_f64(end_fraction)),
            SearchBudget::Soft(budget) if !is_required => {
                Some((start + budget).max(self.config.executor.now() + budget.mul_f64(MIN_LAST_STAGE_FRACTION)))
            }
            _ => None,
        }
    }
}
