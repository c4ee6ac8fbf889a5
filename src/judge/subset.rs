//! Set cover: the fewest tests that together fail every failing solver.

use std::cmp::Reverse;
use std::collections::HashSet;

/// Bounds the exact search, whose problem is NP-hard, to a fraction of a second.
const MAX_STEP_COUNT: usize = 20_000_000;

/// Returns the indices of a smallest found set of tests that fails every solver which some test fails.
///
/// `failures[test][solver]` tells whether the solver fails the test. Of equivalent tests the one with the lowest `cost`
/// is chosen. Each test of the result fails the most solvers among those that the earlier ones pass.
pub(crate) fn find_smallest_subset(failures: &[Vec<bool>], cost: impl Fn(usize) -> usize) -> Vec<usize> {
    let mut tests: Vec<_> = (0..failures.len()).collect();
    tests.sort_by_key(|&test| cost(test));
    let mut seen = HashSet::new();
    tests.retain(|&test| seen.insert(&failures[test]));

    // The search branches on the first remaining solver, so those that fail the fewest tests come first.
    let count_failures = |solver: &usize| tests.iter().filter(|&&test| failures[test][*solver]).count();
    let mut solvers: Vec<_> = (0..failures.first().map_or(0, Vec::len)).collect();
    solvers.retain(|solver| count_failures(solver) > 0);
    solvers.sort_by_cached_key(count_failures);

    let best = choose_greedily(failures, &tests, solvers.clone());
    let mut search = Search { failures, tests: &tests, best, step_count: 0 };
    search.extend(&mut Vec::new(), &solvers);
    choose_greedily(failures, &search.best, solvers)
}

/// Repeatedly chooses the first of `tests` that fails the most remaining `solvers`.
fn choose_greedily(failures: &[Vec<bool>], tests: &[usize], mut solvers: Vec<usize>) -> Vec<usize> {
    let mut chosen = Vec::new();
    while !solvers.is_empty() {
        let count_failures = |test: usize| solvers.iter().filter(|&&solver| failures[test][solver]).count();
        let Some(&test) = tests.iter().min_by_key(|&&test| Reverse(count_failures(test))) else { break };
        solvers.retain(|&solver| !failures[test][solver]);
        chosen.push(test);
    }
    chosen
}

/// A branch-and-bound search for a cover that is smaller than `best`.
struct Search<'a> {
    failures: &'a [Vec<bool>],
    tests: &'a [usize],
    best: Vec<usize>,
    step_count: usize,
}

impl Search<'_> {
    /// Tries each way to add tests to `chosen` until none of `solvers` passes them all.
    fn extend(&mut self, chosen: &mut Vec<usize>, solvers: &[usize]) {
        let Some(&solver) = solvers.first() else { return self.best.clone_from(chosen) };
        self.step_count += self.tests.len();
        for &test in self.tests.iter().filter(|&&test| self.failures[test][solver]) {
            if chosen.len() + 1 >= self.best.len() || self.step_count > MAX_STEP_COUNT {
                return;
            }
            self.step_count += solvers.len();
            let remaining: Vec<_> = solvers.iter().copied().filter(|&solver| !self.failures[test][solver]).collect();
            chosen.push(test);
            self.extend(chosen, &remaining);
            chosen.pop();
        }
    }
}

#[cfg(test)]
#[path = "../../tests/unit/subset.rs"]
mod tests;
