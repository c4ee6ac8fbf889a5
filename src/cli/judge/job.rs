//! Building and running the solvers, and recording their results.

use std::io::Write;

use rayon::prelude::*;

use super::feedback::{self, FeedbackFiles, MAX_EXPLAINED_COUNT};
use super::score::Score;
use super::test_set::NamedTest;
use crate::cli::common::console;
use crate::cli::common::explanation::{self, FailedRun};
use crate::cli::common::result_csv::ProgramCsv;
use crate::judge::run_all;
use crate::model::Verdict;
use crate::record::ProgramRun;
use crate::runner::{ConfirmedRun, Program, ProgramExecutor, RunnerError, Setup, Submission};

pub struct JudgeJob<'a> {
    setup: &'a Setup,
    tests: &'a [NamedTest],
    csv: Option<ProgramCsv>,
    feedback: Option<FeedbackFiles>,
    scores: Vec<Score>,
}

impl<'a> JudgeJob<'a> {
    pub fn new(
        setup: &'a Setup,
        tests: &'a [NamedTest],
        csv: Option<ProgramCsv>,
        feedback: Option<FeedbackFiles>,
    ) -> Self {
        Self { setup, tests, csv, feedback, scores: Vec::new() }
    }

    /// Returns the score of each of `submissions`, followed by an empty one for each `rejected` solver argument.
    pub fn run(
        mut self,
        submissions: &[Submission],
        rejected: Vec<(String, RunnerError)>,
    ) -> anyhow::Result<Vec<Score>> {
        let setup = self.setup;
        let progress = console::create_progress_bar("compiling", submissions.len() as u64);
        let builds = submissions.par_iter().with_max_len(1).map(|submission| submission.build(setup));
        let builds: Vec<_> = builds.inspect(|_| progress.inc(1)).collect();
        drop(progress);

        let executors: Vec<_> = builds.iter().flatten().map(|program| ProgramExecutor::new(program, setup)).collect();
        let tests: Vec<_> = self.tests.iter().map(|test| &test.test).collect();
        let progress = console::create_progress_bar("judging", (executors.len() * tests.len()) as u64);
        let advance_progress = || progress.inc(1);
        let mut runs = run_all(&executors, &tests, &advance_progress);
        for (submission, build) in submissions.iter().zip(&builds) {
            match build {
                Ok(program) => self.record_runs(program, runs.by_ref().take(tests.len()))?,
                Err(error) => progress.suspend(|| self.record_error(submission.name(), error))?,
            }
        }
        progress.finish_and_clear();
        rejected.iter().try_for_each(|(name, error)| self.record_error(name, error))?;
        self.csv.map(ProgramCsv::finish).transpose()?;
        Ok(self.scores)
    }

    /// Records the results of one solver. `runs` has one for each test.
    fn record_runs(
        &mut self,
        program: &Program,
        runs: impl Iterator<Item = Result<ConfirmedRun, RunnerError>>,
    ) -> anyhow::Result<()> {
        let (setup, solver) = (self.setup, program.name());
        let (mut verdicts, mut details, mut failure_count, mut first_error) = (Vec::new(), Vec::new(), 0, None);
        program.format_notes().iter().try_for_each(|note| writeln!(details, "Note: {note}"))?;
        self.csv.iter_mut().for_each(|csv| csv.add_solver(solver, program.argument(), program.fingerprint()));
        for (result, NamedTest { name, test, summary, .. }) in runs.zip(self.tests) {
            let Ok(ConfirmedRun { run, is_flaky }) = &result else {
                first_error = first_error.or(result.err());
                continue;
            };
            let row = ProgramRun {
                solver,
                input: summary,
                repeat: 1,
                usage: Some(run.measurement.into()),
                verdict: run.verdict,
            };
            self.csv.iter_mut().try_for_each(|csv| csv.write_checked_run(&row, test, run))?;
            verdicts.push(run.verdict);
            if run.verdict.is_failure() && failure_count < MAX_EXPLAINED_COUNT {
                failure_count += 1;
                feedback::write_failure(
                    &mut details,
                    name,
                    &FailedRun { setup, program, test, run, is_flaky: *is_flaky },
                )?;
            }
        }
        match first_error {
            Some(error) => self.record_error(solver, &error),
            None => self.record_score(solver, verdicts, &details),
        }
    }

    /// Records a solver that did not compile or could not be run.
    fn record_error(&mut self, solver: &str, error: &RunnerError) -> anyhow::Result<()> {
        let mut details = vec![b'\n'];
        match error {
            RunnerError::Interrupted => anyhow::bail!("interrupted"),
            RunnerError::Compile(diagnostics) => {
                if let Some(csv) = &mut self.csv {
                    self.tests
                        .iter()
                        .try_for_each(|test| csv.write_compile_error_on(&test.summary, solver, diagnostics))?;
                }
                explanation::write_compile_error(&mut details, solver, diagnostics)?;
                self.record_score(solver, vec![Verdict::CompileError; self.tests.len()], &details)
            }
            _ => {
                let reason = anyhow::Chain::new(error).map(ToString::to_string).collect::<Vec<_>>().join(": ");
                console::print_error(format_args!("{solver} was not run: {reason}"));
                self.csv.iter_mut().try_for_each(|csv| csv.write_not_run(solver, &reason))?;
                explanation::write_head(&mut details, format!("Not run: {reason}").as_bytes(), usize::MAX)?;
                self.record_score(solver, Vec::new(), &details)
            }
        }
    }

    fn record_score(&mut self, solver: &str, verdicts: Vec<Verdict>, details: &[u8]) -> anyhow::Result<()> {
        let index = self.scores.len();
        let score = self.scores.push_mut(Score { solver: solver.into(), verdicts });
        self.feedback.iter().try_for_each(|feedback| feedback.save(index, score, details, self.tests))
    }
}
