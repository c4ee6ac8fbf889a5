//! The result file of a command that runs programs.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::{JobSpec, ResultCsv};
use crate::model::{Problem, Verdict};
use crate::record::{Excerpt, InputSummary, ProgramRow, ProgramRun, Provenance, RunOutcome, ShortHash};
use crate::runner::{Run, Test};

pub struct ProgramCsv {
    csv: ResultCsv,
    command: &'static str,
    problem: &'static Problem,
    provenance: Provenance<'static>,
    /// The hash and the command-line argument of each solver, by name.
    solvers: HashMap<String, (Option<ShortHash>, String)>,
}

impl ProgramCsv {
    /// Creates `path`, or a new file under `results/`. `thread_count` is the number of concurrent runs.
    pub fn create(
        path: Option<&Path>,
        force: bool,
        job: impl Into<JobSpec>,
        problem: &'static Problem,
        thread_count: usize,
        input_files: &[PathBuf],
    ) -> anyhow::Result<Self> {
        let (job, provenance) = (job.into(), Provenance { threads: thread_count as u32, ..Provenance::current() });
        let command = job.command;
        let csv = ResultCsv::create(path, force, job, ProgramRow::COLUMNS, input_files)?;
        Ok(Self { csv, command, problem, provenance, solvers: HashMap::new() })
    }

    pub fn is_stdout(&self) -> bool {
        self.csv.is_stdout()
    }

    /// Makes the later rows of the solver `name` identify it by its content, and by the argument that selects it.
    /// A solver that did not compile has no `fingerprint`.
    pub fn add_solver(&mut self, name: &str, argument: &str, fingerprint: impl Into<Option<u64>>) {
        self.solvers.insert(name.into(), (fingerprint.into().map(ShortHash::from), argument.into()));
    }

    pub fn write_run(&mut self, run: &ProgramRun) -> anyhow::Result<()> {
        self.write_row(run, |_| {})
    }

    /// Also records the hash of the input and, after a failure, excerpts of the outputs and of standard error.
    pub fn write_checked_run(&mut self, row: &ProgramRun, test: &Test, run: &Run) -> anyhow::Result<()> {
        self.write_row(row, |row| Self::add_details(row, test, run))
    }

    /// Like [`write_checked_run`](Self::write_checked_run), for the solver that others are compared with.
    pub fn write_baseline_run(&mut self, row: &ProgramRun, test: &Test, run: &Run) -> anyhow::Result<()> {
        self.write_row(row, |row| {
            Self::add_details(row, test, run);
            row.role = Some(ProgramRow::BASELINE_ROLE.into());
        })
    }

    pub fn write_compile_error(&mut self, solver: &str, diagnostics: &str) -> anyhow::Result<()> {
        self.write_compile_error_on(&InputSummary::default(), solver, diagnostics)
    }

    pub fn write_compile_error_on(
        &mut self,
        input: &InputSummary,
        solver: &str,
        diagnostics: &str,
    ) -> anyhow::Result<()> {
        self.write_message(input, solver, RunOutcome::Verdict(Verdict::CompileError), diagnostics)
    }

    /// Records a submission that could not be found, built or started.
    pub fn write_not_run(&mut self, solver: &str, reason: &impl Display) -> anyhow::Result<()> {
        self.write_message(&InputSummary::default(), solver, RunOutcome::NotRun, &format!("{reason:#}"))
    }

    /// Marks the job as complete, gives the file its final path, and returns that path.
    pub fn finish(self) -> anyhow::Result<PathBuf> {
        self.csv.finish()
    }

    fn add_details(row: &mut ProgramRow, test: &Test, run: &Run) {
        row.input_hash = Some(xxh3_64(test.input()).into());
        if run.verdict.is_failure() {
            let expected = test.find_closest_expected(&run.output);
            [row.expected_output, row.actual_output] = Excerpt::around_difference([&expected, &run.output]).map(Some);
            row.message = Some(Excerpt::new(&run.stderr));
        }
    }

    fn write_message(
        &mut self,
        input: &InputSummary,
        solver: &str,
        outcome: RunOutcome,
        text: &str,
    ) -> anyhow::Result<()> {
        let run = ProgramRun { solver, input, repeat: 1, usage: None, verdict: Verdict::Unchecked };
        self.write_row(&run, |row| (row.verdict, row.message) = (outcome, Some(Excerpt::new(text.as_bytes()))))
    }

    fn write_row(&mut self, run: &ProgramRun, complete: impl FnOnce(&mut ProgramRow)) -> anyhow::Result<()> {
        let mut row = ProgramRow::new(self.command, self.problem, self.provenance.clone(), run);
        if let Some((hash, argument)) = self.solvers.get(run.solver) {
            row.solver_hash = *hash;
            row.solver_argument = (argument != run.solver).then(|| argument.into());
        }
        complete(&mut row);
        let mut bytes = Vec::new();
        row.write(&mut bytes);
        self.csv.write_rows(&bytes)
    }
}
