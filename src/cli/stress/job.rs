//! Building, testing and reporting each solver in turn.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish};

use super::artifacts::FailureArtifacts;
use super::overview::Overview;
use super::selection::CaseSelection;
use super::{Args, failure};
use crate::cli::common::result_csv::ProgramCsv;
use crate::cli::common::{CommandStatus, console, files, output};
use crate::format::{escape_control_characters, format_count};
use crate::puzzles::Puzzle;
use crate::record::{CaseId, FileCaseId, InputSummary, ProgramRun, WorkloadName};
use crate::runner::{Program, ProgramExecutor, RunnerError, Setup, Submission};
use crate::stress::{Failure, SearchBudget, StageCoverage, StressError, StressResult, StressTest, is_fatal};

/// The default time budget of one solver's search, and of shrinking its failure.
const DEFAULT_BUDGET: Duration = Duration::from_secs(10);

pub struct Job<'a, P: 'static> {
    args: &'a Args,
    selection: &'a CaseSelection<P>,
    setup: Setup,
    artifacts: FailureArtifacts,
    overview: Overview,
    csv: Option<ProgramCsv>,
    out: Box<dyn Write>,
}

impl<'a, P: Puzzle> Job<'a, P> {
    /// Validates the output paths before any solver runs, and hides them from the solvers.
    pub fn new(
        args: &'a Args,
        selection: &'a CaseSelection<P>,
        mut setup: Setup,
        submissions: &[Submission],
    ) -> anyhow::Result<Self> {
        let mut inputs: Vec<_> = submissions.iter().flat_map(Submission::files).collect();
        inputs.extend(setup.solver_files.iter().chain(&args.input).cloned().chain(args.cases.list_input_files()));
        let artifacts = FailureArtifacts::new(args, submissions, &inputs)?;
        let create_csv = |path| {
            let (job_spec, thread_count) = (CaseSelection::<P>::create_job_spec(args)?, rayon::current_num_threads());
            ProgramCsv::create(Some(path), args.force, job_spec, args.problem, thread_count, &inputs)
        };
        let csv = args.csv.as_deref().map(create_csv).transpose()?;
        setup.protected_paths.extend(list_answer_paths(args));
        let out: Box<dyn Write> = match csv.as_ref().is_some_and(ProgramCsv::is_stdout) {
            true => Box::new(anstream::stderr()),
            false => Box::new(anstream::stdout()),
        };
        Ok(Self { args, selection, setup, artifacts, overview: Overview::default(), csv, out })
    }

    pub fn finish(mut self) -> anyhow::Result<CommandStatus> {
        if self.args.has_several_solvers() {
            console::ignore_broken_pipe(self.overview.write_table(&mut self.out))?;
        }
        if !self.setup.cancellation.is_cancelled() {
            self.csv.map(ProgramCsv::finish).transpose()?;
        }
        Ok(self.overview.status())
    }

    /// Tests and reports one solver, with `budget` as its share of `--duration`. Returns only errors that affect the
    /// other solvers too.
    pub fn test_solver(
        &mut self,
        index: usize,
        submission: &Submission,
        budget: Option<Duration>,
    ) -> anyhow::Result<()> {
        let name = submission.name();
        match self.run_stress_test(submission, budget) {
            Ok((program, result)) => {
                let is_interrupted = self.setup.cancellation.is_cancelled();
                console::ignore_broken_pipe(self.overview.add_result(
                    &mut self.out,
                    &program,
                    &result,
                    is_interrupted,
                ))?;
                result.failure.map_or(Ok(()), |failure| self.report_failure(index, &program, &failure))
            }
            Err(StressError::Runner(RunnerError::Compile(diagnostics))) => {
                self.csv.iter_mut().try_for_each(|csv| csv.write_compile_error(name, &diagnostics))?;
                console::ignore_broken_pipe(self.overview.add_compile_error(&mut self.out, name, &diagnostics))
            }
            Err(StressError::Runner(RunnerError::Interrupted)) => Ok(()),
            Err(StressError::Runner(error)) => {
                self.report_error(name, &anyhow::Error::from(error).context(name.to_owned()))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Reports a solver that could not be run.
    pub fn report_error(&mut self, name: &str, error: &anyhow::Error) -> anyhow::Result<()> {
        self.overview.add_error(name, error);
        self.csv.iter_mut().try_for_each(|csv| csv.write_not_run(name, error))
    }

    fn run_stress_test(
        &mut self,
        submission: &Submission,
        budget: Option<Duration>,
    ) -> Result<(Program, StressResult<P>), StressError> {
        let name = escape_control_characters(submission.name());
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        spinner.set_message(format!("{name}: compiling"));
        spinner.enable_steady_tick(Duration::from_millis(100));
        let program = submission.build(&self.setup)?;
        self.csv.iter_mut().for_each(|csv| csv.add_solver(program.name(), program.argument(), program.fingerprint()));
        spinner.set_message(format!("{name}: running"));
        let stress_test = StressTest {
            solver_name: submission.name(),
            executor: &ProgramExecutor::new(&program, &self.setup),
            setup: &self.setup,
            stages: &self.selection.stages,
            input_layout: self.selection.input_layout,
            thread_count: rayon::current_num_threads(),
            search_budget: match budget {
                Some(budget) => SearchBudget::Hard(budget),
                None if self.selection.is_bounded => SearchBudget::Unlimited,
                None => SearchBudget::Soft(DEFAULT_BUDGET),
            },
            shrink_budget: self.args.shrink_time.unwrap_or(budget.unwrap_or(DEFAULT_BUDGET).min(DEFAULT_BUDGET)),
        };
        let result = stress_test.run(&mut |row, coverage| {
            if !spinner.is_hidden() {
                spinner.set_message(format!("{name}: {}", format_progress(row, coverage)));
            }
            self.csv.iter_mut().try_for_each(|csv| csv.write_run(row))
        })?;
        Ok((program, result))
    }

    /// The failure is shown even if its files cannot be saved.
    fn report_failure(&mut self, index: usize, program: &Program, failure: &Failure<P>) -> anyhow::Result<()> {
        console::ignore_broken_pipe(failure::write_failure(&mut self.out, &self.setup, program, failure))?;
        let path = self.artifacts.save(index, self.setup.problem, failure).context("cannot save the failure")?;
        let Failure { test, run, minimal, .. } = failure;
        let input = &InputSummary {
            workload: WorkloadName::Minimal,
            first_case: Some(CaseId::File(FileCaseId::new(files::format_name(&path), 1, &minimal[0]))),
            case_count: test.case_count(),
            cell_count: test.cell_count(),
        };
        let (solver, usage) = (program.name(), Some(run.measurement.into()));
        let row = ProgramRun { solver, input, repeat: 1, usage, verdict: run.verdict };
        self.csv.iter_mut().try_for_each(|csv| csv.write_checked_run(&row, test, run))?;
        let replay = self.args.create_replay_command(program.argument(), &path);
        console::ignore_broken_pipe(failure::write_replay(&mut self.out, &path, &replay))
    }
}

/// Returns the paths that may hold expected outputs: those of this job and of earlier ones, and the input's answers.
fn list_answer_paths(args: &Args) -> Vec<PathBuf> {
    let mut paths = output::list_partial_files();
    paths.extend(args.csv.iter().chain(&args.out_dir).cloned().chain(["results".into()]));
    if let Some(input) = &args.input {
        paths.extend([input.with_extension("out"), input.with_extension("ans"), input.with_file_name("expected.out")]);
    }
    paths
}

/// Returns `tiny, 120 of 335 cases`, or the verdict once the search has ended.
fn format_progress(row: &ProgramRun, coverage: &StageCoverage) -> String {
    if is_fatal(row.verdict) {
        return format!("{}; shrinking", row.verdict);
    }
    let total = coverage.case_count.map(|count| format!(" of {}", format_count(count))).unwrap_or_default();
    format!("{}, {}{total} cases", escape_control_characters(&coverage.stage_name), format_count(coverage.passed_count))
}
