//! Converting the answers of one chunk to CSV rows.

use std::fmt::Write;

use super::Chunk;
use super::job::TimedAnswer;
use crate::generate::Density;
use crate::model::{Problem, Size};
use crate::puzzles::Puzzle;
use crate::record::{CaseRow, EXECUTABLE_HASH, Provenance, RecordedAnswer};

pub(super) struct Rows<'a> {
    problem: &'static Problem,
    provenance: &'a Provenance<'a>,
    case_id: String,
    /// The family, the size and the density of the current case.
    shape: (&'static str, Size, Option<Density>),
    csv: Vec<u8>,
}

impl<'a> Rows<'a> {
    pub fn new(problem: &'static Problem, provenance: &'a Provenance, row_count: usize) -> Self {
        let csv = Vec::with_capacity(160 * row_count);
        Self { problem, provenance, case_id: String::new(), shape: ("", Size::ONE, None), csv }
    }

    pub fn start_case<P: Puzzle>(&mut self, chunk: &Chunk<P>, index: usize) {
        self.case_id.clear();
        write!(self.case_id, "{}", chunk.get_case_id(index)).expect("writing to a string cannot fail");
        let case = chunk.case(index);
        let family = case.map_or(CaseRow::FILE_FAMILY, |case| case.family().name);
        self.shape = (family, chunk.grids()[index].size(), case.and_then(|case| case.density()));
    }

    /// Appends the row of `solver` for the current case.
    pub fn add(&mut self, solver: &str, timed: &TimedAnswer, reference: Option<&TimedAnswer>) {
        let (family, size, density) = self.shape;
        let RecordedAnswer { count, largest, merged, wall } = RecordedAnswer::new(self.problem, timed.answer);
        let expected = reference.map(|reference| RecordedAnswer::new(self.problem, reference.answer));
        let row = CaseRow {
            case: self.case_id.as_str().into(),
            problem: self.problem,
            family: family.into(),
            width: size.width() as u32,
            height: size.height() as u32,
            density,
            solver: solver.into(),
            count,
            largest,
            merged,
            wall,
            expected_count: expected.map(|expected| expected.count),
            expected_largest: expected.map(|expected| expected.largest),
            expected_merged: expected.and_then(|expected| expected.merged),
            expected_wall: expected.and_then(|expected| expected.wall),
            solve_ns: timed.nanos,
            reference_ns: reference.map(|reference| reference.nanos),
            verdict: timed.verdict,
            version: (*self.provenance.version).into(),
            simd: (*self.provenance.simd).into(),
            threads: self.provenance.threads,
            solver_hash: *EXECUTABLE_HASH,
            cpu: Some((*self.provenance.cpu).into()),
        };
        row.write(&mut self.csv);
    }

    pub fn finish(self) -> Vec<u8> {
        self.csv
    }
}
