//! The `bench` command.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use indexmap::IndexSet;

use super::report::parse_percentage;
use crate::benchmark::{BenchmarkCases, BenchmarkScheduler, TimedRun};
use crate::cli::common::case_args::CaseArgs;
use crate::cli::common::console::{self, FAILURE_STYLE, SUCCESS_STYLE};
use crate::cli::common::explanation::{self, FailedRun};
use crate::cli::common::output::{self, ForceFlag};
use crate::cli::common::program_args::{ProgramArgs, SolverJob};
use crate::cli::common::result_csv::{JobSpec, ProgramCsv};
use crate::cli::common::{CommandStatus, create_problem_parser, files, test_file};
use crate::format::{escape_control_characters, format_quantity};
use crate::model::{Problem, Verdict};
use crate::puzzles::{Puzzle, Solver};
use crate::record::{ProgramRun, Provenance, ReplayCommand, RunOutcome, SolverId, WorkloadName};
use crate::runner::{Program, RunnerError, Setup, Submission};
use crate::statistics::{BenchmarkRuns, Comparison, GateResult, Ranking, Sample};
use crate::with_puzzle;

/// Rank solvers on the same inputs, or compare them with a baseline, with every answer checked
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazebench bench slash bitset mine.cpp './other --fast'
  mazebench bench castle --baseline old.cpp new.cpp --multi --max-regression 5%
  mazebench bench slash --baseline 'O2: mine.cpp' 'O3: mine.cpp -O3' --input mazes.in")]
pub struct Args {
    /// The problem
    #[arg(value_parser = create_problem_parser())]
    problem: &'static Problem,
    /// A built-in solver, a source file, a program or a quoted command; 'LABEL: FILE OPTIONS' adds a label and options
    #[arg(value_name = "SOLVER", required = true)]
    solvers: Vec<String>,
    /// Compare each solver's time with this one's
    #[arg(long, value_name = "SOLVER")]
    baseline: Option<String>,
    /// Exit 1 if a solver is slower than the baseline by more than this, as in 5%
    #[arg(long, value_name = "PERCENT", requires = "baseline", value_parser = parse_percentage)]
    max_regression: Option<f64>,
    /// Time the cases in this file instead of generated ones
    #[arg(long, value_name = "FILE",
          conflicts_with_all = ["suite", "family", "size", "density", "cases", "seed", "shard", "case"])]
    input: Option<PathBuf>,
    /// Timed runs of each solver on each input [default: 5 to 21 as time allows, or 12 to 100 with --baseline]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(3..))]
    repeats: Option<u64>,
    /// Output CSV file, or - for standard output [default: results/bench-DATE-TIME.csv]
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    overwrite: ForceFlag,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    cases: CaseArgs,
}

/// The results of the runs so far.
struct Results<'a> {
    args: &'a Args,
    csv: ProgramCsv,
    runs: BenchmarkRuns,
    /// A paragraph for each solver that failed.
    failures: Vec<u8>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<CommandStatus> {
        with_puzzle!(self.problem.kind, P => self.bench::<P>())
    }

    fn bench<P: Puzzle>(&self) -> anyhow::Result<CommandStatus> {
        let distinct: IndexSet<_> = self.solvers.iter().collect();
        let arguments: Vec<_> = self.baseline.iter().chain(distinct).cloned().collect();
        let SolverJob { mut setup, submissions, rejected } =
            self.programs.prepare_job(self.problem, &arguments, &[])?;
        rejected.into_iter().next().map_or(Ok(()), |(_, error)| Err(error))?;
        setup.accepts_multiple_cases |= arguments.iter().all(|name| Solver::named(name).is_some());
        let selection = self.cases.to_selection()?;
        let cases = match &self.input {
            Some(path) => BenchmarkCases::File {
                name: files::format_name(path),
                grids: test_file::read_test(self.problem, path)?.1,
            },
            None => BenchmarkCases::<P>::select(selection.clone(), setup.accepts_multiple_cases)?,
        };
        let [case_count, total_case_count] = cases.count();

        let inputs = submissions.iter().flat_map(Submission::files).chain(self.cases.list_input_files());
        let inputs: Vec<_> = inputs.chain(self.input.clone()).collect();
        let options = (self.problem.name, &arguments, &self.input, self.programs.to_cli_arguments());
        let job = JobSpec::new("bench").with_selection(&selection, total_case_count, options);
        // One program runs at a time, whatever `--jobs` says.
        let csv = ProgramCsv::create(self.csv.as_deref(), self.overwrite.force, job, self.problem, 1, &inputs)?;
        setup.protected_paths.extend(output::list_partial_files().into_iter().chain(self.csv.clone()));

        let mut results = Results { args: self, csv, runs: BenchmarkRuns::default(), failures: Vec::new() };
        let (mut programs, mut ids) = (Vec::new(), Vec::new());
        for (index, submission) in submissions.iter().enumerate() {
            let name = escape_control_characters(submission.name()).into();
            let id = SolverId { name, is_baseline: index == 0 && self.baseline.is_some(), hash: None };
            let built = submission.build(&setup);
            results.csv.add_solver(
                submission.name(),
                submission.argument(),
                built.as_ref().ok().map(Program::fingerprint),
            );
            match built {
                Err(RunnerError::Compile(diagnostics)) => results.add_compile_error(id, &diagnostics)?,
                Err(error) => return Err(error.into()),
                Ok(program) => {
                    programs.push(program);
                    ids.push(id);
                }
            }
        }

        let scheduler = BenchmarkScheduler {
            setup: &setup,
            programs: &programs,
            has_baseline: ids.first().is_some_and(|id| id.is_baseline),
            may_shorten: self.cases.cases.is_none() && self.cases.suite.is_none() && self.input.is_none(),
            repeat_count: self.repeats,
        };
        let (progress, mut current) = (console::create_progress_bar(self.problem.name, case_count), None);
        scheduler.run(&cases, |run| {
            if current.as_ref() != Some(run.input) {
                let done = current.replace(run.input.clone()).filter(|done| done.workload != WorkloadName::StartUp);
                progress.inc(done.map_or(0, |done| done.case_count));
            }
            results.add_run(&setup, &programs[run.program], ids[run.program].clone(), &run)
        })?;
        drop(progress);

        if !setup.accepts_multiple_cases {
            console::print_note("each castle had its own process; with --multi, one process solves many");
        }
        results.finish()
    }
}

impl Results<'_> {
    fn add_run(&mut self, setup: &Setup, program: &Program, id: SolverId, timed: &TimedRun) -> anyhow::Result<()> {
        let &TimedRun { input, test, repeat, run, .. } = timed;
        let (verdict, usage) = (run.verdict, run.measurement.into());
        let write_row = if id.is_baseline { ProgramCsv::write_baseline_run } else { ProgramCsv::write_checked_run };
        write_row(
            &mut self.csv,
            &ProgramRun { solver: program.name(), input, repeat, usage: Some(usage), verdict },
            test,
            run,
        )?;
        if !verdict.is_failure() {
            self.runs.add((input.clone(), None), id, Sample { round: (None, repeat), usage });
            return Ok(());
        }
        let (name, cases) = (&id.name, format_quantity(input.case_count, "case"));
        writeln!(self.failures, "{FAILURE_STYLE}{verdict}:{FAILURE_STYLE:#} {name} on {} ({cases})", input.workload)?;
        explanation::write_explanation(
            &mut self.failures,
            &FailedRun { setup, program, test, run, is_flaky: repeat > 0 },
        )?;
        let replay = ReplayCommand::for_input(self.args.problem, program.argument(), input);
        writeln!(self.failures, "  shrink it: {}", replay.arguments(self.args.programs.to_cli_arguments()))?;
        self.runs.reject(id, RunOutcome::Verdict(verdict));
        Ok(())
    }

    fn add_compile_error(&mut self, id: SolverId, diagnostics: &str) -> anyhow::Result<()> {
        explanation::write_compile_error(&mut self.failures, &id.name, diagnostics)?;
        self.csv.write_compile_error(&id.name, diagnostics)?;
        self.runs.reject(id, RunOutcome::Verdict(Verdict::CompileError));
        Ok(())
    }

    fn finish(self) -> anyhow::Result<CommandStatus> {
        let Self { args, csv, runs, failures } = self;
        let saved = Some(csv.finish()?).filter(|path| !files::is_standard_stream(path));
        let (baseline, candidates): (Vec<_>, Vec<_>) = runs.iterate_correct_solvers().partition(|id| id.is_baseline);
        let compare = |candidate| {
            let solvers = [*baseline.first()?, candidate];
            Comparison::new(args.problem, solvers, BenchmarkRuns::compare(solvers.map(|id| (&runs, id)), true).0, true)
        };
        let comparisons: Vec<_> = candidates.into_iter().filter_map(compare).collect();
        let gate =
            args.max_regression.filter(|_| !comparisons.is_empty()).map(|limit| GateResult::new(&comparisons, limit));

        let out: &mut dyn Write = if saved.is_some() { &mut anstream::stdout() } else { &mut anstream::stderr() };
        let written = write_ranking(out, &Ranking::new(&runs), &failures, saved);
        console::ignore_broken_pipe(written.and_then(|()| write_comparisons(out, &comparisons, gate.as_ref())))?;
        let has_failed = !failures.is_empty() || gate.as_ref().is_some_and(|gate| gate.has_regression);
        ensure!(
            has_failed || gate.is_some() == args.max_regression.is_some(),
            "cannot apply --max-regression: no case was timed"
        );
        Ok(CommandStatus::from_failure(has_failed))
    }
}

fn write_ranking(out: &mut dyn Write, ranking: &Ranking, failures: &[u8], saved: Option<PathBuf>) -> io::Result<()> {
    writeln!(out, "{}\n", ranking.to_table())?;
    ranking.list_remarks().iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
    out.write_all(failures)?;
    let rows = saved.map(|path| format!("; rows in {}", files::format_name(&path))).unwrap_or_default();
    writeln!(out, "{}, one run at a time{rows}", Provenance::current().simd)
}

fn write_comparisons(out: &mut dyn Write, comparisons: &[Comparison], gate: Option<&GateResult>) -> io::Result<()> {
    for comparison in comparisons {
        writeln!(out, "\n{}\n{}\n\n{}", comparison.format_title(), comparison.to_table(), comparison.format_summary())?;
    }
    let Some(GateResult { has_regression, summary }) = gate else { return Ok(()) };
    let style = if *has_regression { FAILURE_STYLE } else { SUCCESS_STYLE };
    writeln!(out, "{style}{summary}{style:#}")
}
