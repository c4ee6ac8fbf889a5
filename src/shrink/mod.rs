//! Shrinking of a failing input.
//!
//! Greedy steps remove cases, rows, columns and marks (walls or backslashes). They reach a local minimum where the
//! failure needs a shape that every removal destroys, so other steps substitute whole cases: all tiny ones, each
//! family at smaller sizes, and random ones. Every candidate is legal, and is kept if it is simpler and still fails.
//!
//! ```
//! use mazebench::shrink::{Outcome, shrink};
//! use mazebench::{Case, Maze, Problem, Puzzle};
//!
//! let mut cases = vec!["slash-uniform-75x75-p0.5-s1n0".parse::<Case<Maze>>()?.make()];
//! let fails_on_any_loop = |mazes: &[Maze]| match mazes.iter().any(|maze| maze.solve().count > 0) {
//!     true => Some(Outcome::Fails),
//!     false => Some(Outcome::Passes),
//! };
//! shrink(&mut cases, true, fails_on_any_loop);
//! assert_eq!(Problem::SLASH.input(&cases), b"2 2\n/\\\n\\/\n0 0\n");
//! # Ok::<(), mazebench::WorkloadError>(())
//! ```

mod greedy;
mod substitutes;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;

use crate::puzzles::Puzzle;

/// The result of running the solver on a candidate input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The failure does not occur.
    Passes,
    /// The failure occurs.
    Fails,
    /// A more severe failure occurs, which may hide this one.
    Masked,
}

/// Replaces failing `cases` with the simplest failing ones that it finds: the fewest cases, then cells, then marks.
///
/// `check` tests an input, or returns `None` to stop; `cases` then holds the best so far, and the result is `false`.
/// With `accepts_multiple_cases`, one call of `check` can eliminate a group of substitutes.
pub fn shrink<P: Puzzle>(
    cases: &mut Vec<P>,
    accepts_multiple_cases: bool,
    mut check: impl FnMut(&[P]) -> Option<Outcome>,
) -> bool {
    Shrinker { best: cases, accepts_multiple_cases, check: &mut check, tried_hashes: HashSet::new() }.run().is_some()
}

/// Shrinks the cases in an index range. Like every method that calls `check`, it returns `None` when `check` does.
type Step<S> = fn(&mut S, Range<usize>) -> Option<()>;

struct Shrinker<'a, P> {
    best: &'a mut Vec<P>,
    accepts_multiple_cases: bool,
    check: &'a mut dyn FnMut(&[P]) -> Option<Outcome>,
    tried_hashes: HashSet<u64>,
}

impl<P: Puzzle> Shrinker<'_, P> {
    /// Applies the steps in order of cost, and restarts after each improvement.
    fn run(&mut self) -> Option<()> {
        let steps: [Step<Self>; _] = [
            Self::try_smallest_cases,
            Self::crop_cases,
            Self::try_squares,
            Self::try_tiny_cases,
            |shrinker, targets| shrinker.remove_marks(targets, greedy::COARSE_RANGE_COUNT),
            Self::try_other_shapes,
            |shrinker, targets| shrinker.remove_marks(targets, greedy::MAX_RANGE_COUNT),
            Self::try_random_cases,
            Self::try_enumerable_cases,
        ];
        let mut step_index = 0;
        self.drop_cases()?;
        while let Some(step) = steps.get(step_index) {
            let (case_count, previous) = (self.best.len(), measure_complexity(self.best));
            // Cases that fail only together may have to change together.
            if case_count > 1 {
                step(self, 0..case_count)?;
            }
            (0..case_count).try_for_each(|index| step(self, index..index + 1))?;
            self.drop_cases()?;
            step_index = if measure_complexity(self.best) < previous { 0 } else { step_index + 1 };
        }
        Some(())
    }

    /// Tries the best input with `transform` applied to the cases in `targets`. Returns whether that is the new best.
    fn try_transform(&mut self, targets: &Range<usize>, transform: impl Fn(&P) -> Option<P>) -> Option<bool> {
        let transformed: Option<Vec<P>> =
            self.best[targets.clone()].iter().map(|case| transform(case)?.into_legal()).collect();
        match transformed {
            Some(transformed) if measure_complexity(&transformed) < measure_complexity(&self.best[targets.clone()]) => {
                self.try_input([&self.best[..targets.start], &transformed, &self.best[targets.end..]].concat())
            }
            _ => Some(false),
        }
    }

    /// Tries an input that is simpler than the best.
    fn try_input(&mut self, input: Vec<P>) -> Option<bool> {
        let is_failing = self.check_once(&input)? == Outcome::Fails;
        if is_failing {
            *self.best = input;
        }
        Some(is_failing)
    }

    /// Calls `check`, unless `input` has been tried before.
    fn check_once(&mut self, input: &[P]) -> Option<Outcome> {
        let hash = self.tried_hashes.hasher().hash_one(input);
        if self.tried_hashes.insert(hash) { (self.check)(input) } else { Some(Outcome::Passes) }
    }
}

fn measure_complexity<P: Puzzle>(cases: &[P]) -> (usize, usize) {
    (cases.iter().map(|case| case.size().cells()).sum(), cases.iter().map(P::mark_count).sum())
}
