//! Running many solvers on a directory of tests, and finding the tests that matter.

mod subset;
mod test_files;

use rayon::prelude::*;
pub(crate) use subset::find_smallest_subset;
pub(crate) use test_files::{list_answer_files, list_input_files};

use crate::runner::{ConfirmedRun, ProgramExecutor, RunnerError, Test, run_confirmed};

/// The number of runs whose results are held in memory at once.
const BATCH_SIZE: usize = 1024;
/// How much of an output is kept beyond twice the expected length. The first difference lies before that.
const OUTPUT_MARGIN_BYTES: usize = 16 << 10;

/// Runs every program on every test, on the current rayon pool. Yields the results of the first program in the order
/// of `tests`, then those of the second, and so on. `on_run` is called after each run.
pub(crate) fn run_all<'a>(
    executors: &'a [ProgramExecutor],
    tests: &'a [&Test],
    on_run: &'a (dyn Fn() + Sync),
) -> impl Iterator<Item = Result<ConfirmedRun, RunnerError>> + 'a {
    let run_one = move |index: usize| {
        let test = tests[index % tests.len()];
        let mut confirmed = run_confirmed(&executors[index / tests.len()], test)?;
        confirmed.run.output.truncate(2 * test.expected().len() + OUTPUT_MARGIN_BYTES);
        confirmed.run.output.shrink_to_fit();
        on_run();
        Ok(confirmed)
    };
    let run_count = executors.len() * tests.len();
    (0..run_count).step_by(BATCH_SIZE).flat_map(move |start| {
        // Run times differ by orders of magnitude, so each run is a task of its own.
        let indices = (start..run_count.min(start + BATCH_SIZE)).into_par_iter().with_max_len(1);
        indices.map(run_one).collect::<Vec<_>>()
    })
}
