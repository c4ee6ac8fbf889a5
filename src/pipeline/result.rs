//! The result of a job, in memory that does not grow with the number of cases.

use super::job::TimedAnswer;
use crate::model::Answer;
use crate::puzzles::Solver;
use crate::record::{CaseId, Timings};

/// The result of [`cross_check`](super::cross_check).
#[derive(Clone, Debug)]
pub struct CrossCheckResult {
    /// The number of cases that each solver solved.
    pub cases: u64,
    /// The number of cells in those cases.
    pub cells: u64,
    /// The statistics of each solver, in the order given.
    pub solvers: Vec<SolverStatistics>,
    /// The statistics of the reference, which have no times if nothing was checked.
    pub reference: SolverStatistics,
    /// The first [`MAX_LISTED`](Self::MAX_LISTED) wrong answers.
    pub mismatches: Vec<Mismatch>,
}

/// An answer that the reference contradicts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The id of the case.
    pub case: String,
    pub(crate) id: CaseId,
    /// The index of the solver.
    pub solver: usize,
    /// The solver's answer.
    pub answer: Answer,
    /// The reference's answer.
    pub expected: Answer,
}

/// The times and the mismatch count of one solver.
#[derive(Clone, Debug, Default)]
pub struct SolverStatistics {
    /// The name of the solver.
    pub name: String,
    /// The number of wrong answers, including unlisted ones.
    pub mismatches: u64,
    /// The sum of its times.
    pub total_ns: u64,
    pub(crate) timings: Timings,
}

impl SolverStatistics {
    /// Returns the `quantile` (0 to 1) of the per-case times, to three significant digits.
    pub fn quantile_ns(&self, quantile: f64) -> u64 {
        self.timings.quantile_ns(quantile)
    }

    fn add_times(&mut self, answers: &[TimedAnswer]) {
        for answer in answers {
            self.total_ns += answer.nanos;
            self.timings.add(answer.nanos);
        }
    }
}

impl CrossCheckResult {
    /// The maximum length of [`mismatches`](Self::mismatches).
    pub const MAX_LISTED: usize = 10;

    pub(super) fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let create = |name: &str| SolverStatistics { name: name.into(), ..SolverStatistics::default() };
        let (solvers, reference) = (names.map(create).collect(), create(Solver::Flood.name()));
        Self { cases: 0, cells: 0, solvers, reference, mismatches: Vec::new() }
    }

    pub(super) fn count(&mut self, case_count: u64, cell_count: usize, mismatches: Vec<Mismatch>) {
        self.cases += case_count;
        self.cells += cell_count as u64;
        for mismatch in mismatches {
            self.solvers[mismatch.solver].mismatches += 1;
            if self.mismatches.len() < Self::MAX_LISTED {
                self.mismatches.push(mismatch);
            }
        }
    }

    pub(super) fn time(&mut self, answers: &[Vec<TimedAnswer>], reference: &[TimedAnswer]) {
        self.solvers.iter_mut().zip(answers).for_each(|(solver, answers)| solver.add_times(answers));
        self.reference.add_times(reference);
    }
}
