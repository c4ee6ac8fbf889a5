//! An input with its answers, and the comparison of a solver's output with them.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::InputLayout;
use crate::model::{Answer, Item, Problem, Verdict, Wording};
use crate::puzzles::{Puzzle, Solver};

/// Whether a problem accepts the second answer for the case at an index, given the expected one.
type AnswerCheck = dyn Fn(&Problem, usize, &Answer, &Answer) -> bool + Send + Sync;

/// The input of one run of a program, and its expected output.
#[derive(Clone)]
pub struct Test {
    problem: &'static Problem,
    input: Vec<u8>,
    expected: Vec<u8>,
    answers: Vec<Answer>,
    cell_count: u64,
    /// Present where answers name a wall, because several can be equally good.
    accepts_answer: Option<Arc<AnswerCheck>>,
}

impl Test {
    /// Creates a test of `grids`, with answers by the fastest solver.
    pub fn new<'a, P: Puzzle>(problem: &'static Problem, grids: impl IntoIterator<Item = &'a P>) -> Self {
        Self::solved_by(Solver::Bitset, problem, grids)
    }

    /// Creates a test of `grids`, with answers by `solver`.
    pub fn solved_by<'a, P: Puzzle>(
        solver: Solver,
        problem: &'static Problem,
        grids: impl IntoIterator<Item = &'a P>,
    ) -> Self {
        let grids: Vec<&P> = grids.into_iter().collect();
        Self::from_parts(solver, problem, problem.input(grids.iter().copied()), grids)
    }

    /// Creates a test that sends `input` byte for byte. `grids` are its cases, and the reference solves them.
    pub(crate) fn from_input<P: Puzzle>(problem: &'static Problem, input: Vec<u8>, grids: &[P]) -> Self {
        Self::from_parts(Solver::Flood, problem, input, grids.iter().collect())
    }

    /// Creates a test of `grids` in `layout`, with answers by the fastest solver.
    pub(crate) fn with_layout<P: Puzzle>(problem: &'static Problem, layout: InputLayout, grids: &[P]) -> Self {
        Self::from_parts(Solver::Bitset, problem, layout.format_input(problem, grids), grids.iter().collect())
    }

    fn from_parts<P: Puzzle>(solver: Solver, problem: &'static Problem, input: Vec<u8>, grids: Vec<&P>) -> Self {
        let answers: Vec<_> = grids.iter().map(|&grid| solver.solve(grid, problem.goal())).collect();
        let accepts_answer = problem.asks_for(&[Item::Wall, Item::AnyWall]).then(|| -> Arc<AnswerCheck> {
            let grids: Vec<P> = grids.iter().copied().cloned().collect();
            Arc::new(move |problem, index, expected, actual| grids[index].accepts_answer(problem, expected, actual))
        });
        let expected = problem.output(answers.iter().copied());
        let cell_count = grids.iter().map(|grid| grid.size().cells() as u64).sum();
        Self { problem, input, expected, answers, cell_count, accepts_answer }
    }

    /// The input, in the judge's format.
    pub fn input(&self) -> &[u8] {
        &self.input
    }

    /// The judge's exact output.
    pub fn expected(&self) -> &[u8] {
        &self.expected
    }

    /// The number of cases.
    pub fn case_count(&self) -> u64 {
        self.answers.len() as u64
    }

    /// The number of cells in all cases.
    pub fn cell_count(&self) -> u64 {
        self.cell_count
    }

    /// Returns `Ok`, `PresentationError` or `WrongAnswer`.
    pub fn check_output(&self, output: &[u8]) -> Verdict {
        if output == self.expected {
            return Verdict::Ok;
        }
        let expected = self.find_closest_expected(output);
        let has_final_newline = output[output.trim_ascii_end().len()..].contains(&b'\n');
        let has_equal_lines = self.split_lines(output).eq(self.split_lines(&expected));
        if has_equal_lines && (has_final_newline || !self.problem.requires_final_newline) {
            Verdict::Ok
        } else if split_tokens(output).eq(split_tokens(&expected)) {
            Verdict::PresentationError
        } else {
            Verdict::WrongAnswer
        }
    }

    /// Returns the expected output, with the choices of `output` wherever the problem accepts them.
    pub(crate) fn find_closest_expected(&self, output: &[u8]) -> Cow<'_, [u8]> {
        self.find_closest_expected_for(self.problem, output)
    }

    /// Whether `output` is a wrong answer only because its wall is not the one that the tie rule selects.
    pub(crate) fn violates_only_tie_rule(&self, output: &[u8]) -> bool {
        let is_accepted_by =
            |problem: &Problem| split_tokens(output).eq(split_tokens(&self.find_closest_expected_for(problem, output)));
        !is_accepted_by(self.problem) && self.problem.without_tie_rule().is_some_and(|problem| is_accepted_by(&problem))
    }

    fn find_closest_expected_for(&self, problem: &Problem, output: &[u8]) -> Cow<'_, [u8]> {
        let Some(accepts_answer) = &self.accepts_answer else { return Cow::Borrowed(&self.expected) };
        let mut tokens = split_tokens(output);
        let choose_answer = |(index, &expected): (usize, &Answer)| {
            let actual = problem.read_free_items(expected, &mut tokens);
            if accepts_answer(problem, index, &expected, &actual) { actual } else { expected }
        };
        problem.output(self.answers.iter().enumerate().map(choose_answer)).into()
    }

    /// Splits `output` into lines, without carriage returns. Under [`Wording::Lines`] trailing whitespace is removed
    /// too. Under [`Wording::Sentence`] the text after the last line feed counts as a line.
    pub(crate) fn split_lines<'a>(&self, output: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let is_strict = self.problem.wording == Wording::Sentence;
        let output = if is_strict { output } else { output.trim_ascii_end() };
        let lines = output.split(|&byte| byte == b'\n');
        lines.map(move |line| if is_strict { line.strip_suffix(b"\r").unwrap_or(line) } else { line.trim_ascii_end() })
    }
}

impl fmt::Debug for Test {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Test")
            .field("problem", &self.problem.name)
            .field("answers", &self.answers)
            .finish_non_exhaustive()
    }
}

fn split_tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}
