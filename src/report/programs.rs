//! Merging the rows of `stress`, `bench` and `judge`. Every row is a separate run, unless it is a copy of another.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::BuildHasher;

use super::failures::ProgramFailure;
use super::find_problem_index;
use super::verdicts::{JudgeMatrix, StressTotals};
use crate::record::{CsvErrorKind, JobColumns, ProgramRow, Provenance, RunOutcome, SolverId};
use crate::statistics::{BenchmarkRuns, Sample};

/// The first key of each map is the index of the problem.
#[derive(Default)]
pub(super) struct Programs {
    pub benchmarks: BTreeMap<(usize, Provenance<'static>), BenchmarkRuns>,
    pub stress_totals: BTreeMap<(usize, SolverId), StressTotals>,
    pub matrices: BTreeMap<usize, JudgeMatrix>,
    pub provenances: BTreeSet<Provenance<'static>>,
    pub solvers: BTreeSet<SolverId>,
    /// The number of distinct rows of solvers that ran.
    pub run_count: u64,
    pub repeated_row_count: u64,
    row_hashes: HashSet<u64>,
}

impl Programs {
    /// Adds `row`. Returns its failure, whose location `locate` formats.
    pub fn add_row(
        &mut self,
        row: &ProgramRow,
        job: &JobColumns,
        is_baseline: bool,
        locate: impl FnOnce() -> String,
    ) -> Result<Option<ProgramFailure>, CsvErrorKind> {
        let (input, usage, provenance) = (row.get_input(), row.get_usage()?, row.get_provenance().to_static());
        let solver = SolverId { name: row.solver.to_string(), is_baseline, hash: row.solver_hash };
        let (problem, outcome, command) = (find_problem_index(row.problem), row.verdict, row.command.to_lowercase());
        let values = (&command, problem, &input, &solver, row.repeat, usage, outcome, &provenance);
        if !self.row_hashes.insert(self.row_hashes.hasher().hash_one(values)) {
            self.repeated_row_count += 1;
            return Ok(None);
        }
        self.run_count += u64::from(usage.is_some());
        self.provenances.insert(provenance.clone());
        self.solvers.insert(solver.clone());
        let failure = outcome.is_failure().then(|| ProgramFailure::new(row, solver.clone(), locate()));
        match command.as_str() {
            "bench" => {
                let runs = self.benchmarks.entry((problem, provenance)).or_default();
                match usage.filter(|_| outcome == RunOutcome::OK) {
                    Some(usage) => {
                        runs.add((input, row.input_hash), solver, Sample { round: (job.execution, row.repeat), usage })
                    }
                    None => runs.reject(solver, outcome),
                }
            }
            "stress" => self.stress_totals.entry((problem, solver)).or_default().add(row),
            "judge" => self.matrices.entry(problem).or_default().add(solver, (input, row.input_hash), outcome, job.row),
            _ => return Err(CsvErrorKind::invalid_value("command", &row.command, "bench, stress or judge")),
        }
        Ok(failure)
    }
}
