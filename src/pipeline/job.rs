//! Solving, timing and checking a stream of cases.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::Instant;

use super::rows::Rows;
use super::{Chunk, CrossCheckResult, Mismatch, Source, process_chunks_in_order};
use crate::model::{Answer, Problem, Verdict};
use crate::puzzles::{Puzzle, Solver};
use crate::record::Provenance;
use crate::workload::Case;

pub struct NamedSolver<'a, P> {
    name: &'a str,
    solve: Box<dyn Fn(&P) -> Answer + Sync + 'a>,
}

impl<'a, P: Puzzle> NamedSolver<'a, P> {
    pub fn new(name: &'a str, solve: impl Fn(&P) -> Answer + Sync + 'a) -> Self {
        Self { name, solve: Box::new(solve) }
    }

    pub fn built_in(solver: Solver, problem: &Problem) -> Self {
        let goal = problem.goal();
        Self::new(solver.name(), move |grid| solver.solve(grid, goal))
    }

    /// Solves every case of `chunk`. A panic in the solver is raised again with the id of its case.
    fn solve_chunk(&self, chunk: &Chunk<P>, is_timed: bool) -> Vec<TimedAnswer> {
        let mut answers = Vec::with_capacity(chunk.grids().len());
        let result = panic::catch_unwind(AssertUnwindSafe(|| {
            // The end of one case is the start of the next, which halves the reads of the clock.
            let mut start = is_timed.then(Instant::now);
            for grid in chunk.grids() {
                let answer = (self.solve)(grid);
                let nanos = start.as_mut().map_or(0, |start| {
                    let end = Instant::now();
                    (end - std::mem::replace(start, end)).as_nanos() as u64
                });
                answers.push(TimedAnswer { answer, nanos, verdict: Verdict::Unchecked });
            }
        }));
        if let Err(payload) = result {
            let message =
                payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
            let id = chunk.get_case_id(answers.len());
            panic!("the solver panicked on case {id}: {}", message.unwrap_or("the payload is not a string"));
        }
        answers
    }
}

/// One solver's result on one case.
#[derive(Clone, Copy)]
pub(super) struct TimedAnswer {
    pub answer: Answer,
    pub nanos: u64,
    pub verdict: Verdict,
}

/// The work to do on each case.
pub struct SolveJob<'a, P> {
    pub problem: &'static Problem,
    pub solvers: Vec<NamedSolver<'a, P>>,
    /// Whether answers are checked against the reference.
    pub check: bool,
    /// Whether each case is timed.
    pub timed: bool,
    /// Whether to write CSV rows.
    pub rows: bool,
    /// Whether to write the first solver's answers in the judge's format.
    pub answers: bool,
}

/// The text for one chunk of cases.
#[derive(Default)]
pub struct ChunkOutput {
    /// The number of cases.
    pub cases: u64,
    /// Whole CSV rows.
    pub rows: Vec<u8>,
    /// The judge's output.
    pub answers: Vec<u8>,
}

struct ChunkResult {
    output: ChunkOutput,
    cell_count: usize,
    /// The answers of each solver.
    answers: Vec<Vec<TimedAnswer>>,
    /// Empty unless the job checks answers.
    reference: Vec<TimedAnswer>,
    mismatches: Vec<Mismatch>,
}

impl<P: Puzzle> SolveJob<'_, P> {
    /// Processes all cases of `source`, and passes their text to `sink` in order. The first error from `sink` ends it.
    pub fn run<E: Send>(
        &self,
        source: impl Source<P>,
        mut sink: impl FnMut(ChunkOutput) -> Result<(), E> + Send,
    ) -> Result<CrossCheckResult, E> {
        let mut total = CrossCheckResult::new(self.solvers.iter().map(|solver| solver.name));
        let provenance = self.rows.then(Provenance::current);
        let warm_ups: Vec<_> = (0..rayon::current_num_threads()).map(|_| Once::new()).collect();
        let process = |chunk: &Chunk<P>| {
            if self.timed {
                // The first case of a thread must not be charged for allocating its scratch memory.
                warm_ups[rayon::current_thread_index().unwrap_or(0)].call_once(|| {
                    Solver::Bitset.solve(&Case::<P>::uniform_square(P::JUDGE_SIDE).make(), self.problem.goal());
                });
            }
            self.process_chunk(chunk, provenance.as_ref())
        };
        process_chunks_in_order(source, process, |result| {
            total.count(result.output.cases, result.cell_count, result.mismatches);
            if self.timed {
                total.time(&result.answers, &result.reference);
            }
            sink(result.output)
        })?;
        Ok(total)
    }

    fn process_chunk(&self, chunk: &Chunk<P>, provenance: Option<&Provenance>) -> ChunkResult {
        let mut answers: Vec<_> = self.solvers.iter().map(|solver| solver.solve_chunk(chunk, self.timed)).collect();
        let solve_reference = || NamedSolver::built_in(Solver::Flood, self.problem).solve_chunk(chunk, self.timed);
        let reference = self.check.then(solve_reference).unwrap_or_default();
        let mismatches = self.assign_verdicts(chunk, &mut answers, &reference);

        let case_count = chunk.grids().len();
        let mut output = ChunkOutput { cases: case_count as u64, ..ChunkOutput::default() };
        if let Some(first) = answers.first().filter(|_| self.answers) {
            output.answers.reserve(64 * case_count);
            for (number, timed) in chunk.numbers().iter().zip(first) {
                self.problem.write_answer(number + 1, &timed.answer, &mut output.answers);
            }
        }
        if let Some(provenance) = provenance {
            let mut rows = Rows::new(self.problem, provenance, case_count * answers.len());
            for index in 0..case_count {
                rows.start_case(chunk, index);
                for (solver, answers) in self.solvers.iter().zip(&answers) {
                    rows.add(solver.name, &answers[index], reference.get(index));
                }
            }
            output.rows = rows.finish();
        }
        ChunkResult { output, cell_count: chunk.cell_count(), answers, reference, mismatches }
    }

    /// Checks `answers` against `reference`, and returns the mismatches in case order.
    fn assign_verdicts(
        &self,
        chunk: &Chunk<P>,
        answers: &mut [Vec<TimedAnswer>],
        reference: &[TimedAnswer],
    ) -> Vec<Mismatch> {
        let mut mismatches = Vec::new();
        for (index, (grid, &TimedAnswer { answer: expected, .. })) in chunk.grids().iter().zip(reference).enumerate() {
            for (solver, answers) in answers.iter_mut().enumerate() {
                let TimedAnswer { answer, verdict, .. } = &mut answers[index];
                *verdict = if grid.accepts_answer(self.problem, &expected, answer) {
                    Verdict::Ok
                } else {
                    Verdict::WrongAnswer
                };
                if verdict.is_failure() {
                    let id = chunk.get_case_id(index);
                    mismatches.push(Mismatch { case: id.to_string(), id, solver, answer: *answer, expected });
                }
            }
        }
        mismatches
    }
}

#[cfg(test)]
#[path = "../../tests/unit/solve_job.rs"]
mod tests;
