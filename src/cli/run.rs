//! The `run` command.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use crate::model::{Kind, Problem};
use crate::pipeline::{CrossCheckResult, NamedSolver, PlanSource, SolveJob};
use crate::puzzles::{Puzzle, Solver};
use crate::record::{CaseRow, Provenance};
use crate::with_puzzle;
use crate::workload::Selection;

use crate::cli::common::case_args::CaseArgs;
use crate::cli::common::output::ForceFlag;
use crate::cli::common::result_csv::{JobSpec, ResultCsv};
use crate::cli::common::{CommandStatus, console, create_problem_parser, create_solver_parser, files, summary};

/// Generate cases, solve them in parallel, cross-check them and write a CSV
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazebench run
  mazebench run castle --suite scaling --solver bitset --solver union-find --csv scaling.csv")]
pub struct Args {
    /// The problem [default: slash and castle]
    #[arg(value_parser = create_problem_parser())]
    problem: Option<&'static Problem>,
    /// The solver; repeat the flag for several
    #[arg(long = "solver", value_name = "NAME", value_parser = create_solver_parser(), default_value = "bitset")]
    solvers: Vec<Solver>,
    /// Do not check answers against the naive solver
    #[arg(long)]
    no_check: bool,
    /// Output CSV file, or - for standard output [default: results/run-DATE-TIME.csv]
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    overwrite: ForceFlag,
    #[command(flatten)]
    cases: CaseArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<CommandStatus> {
        let selection = self.cases.to_selection()?;
        let problems = match self.problem {
            Some(problem) => vec![problem],
            None => selection.puzzles()?.into_iter().map(Kind::problem).collect(),
        };
        // Planning every problem first reports a usage error before any work is done.
        let get_size = |problem: &&Problem| with_puzzle!(problem.kind, P => selection.plan::<P>().map(|it| [it.total(), it.len()]));
        let sizes = problems.iter().map(get_size).collect::<Result<Vec<_>, _>>()?;
        let is_first = |&(index, solver): &(usize, &Solver)| !self.solvers[..index].contains(solver);
        let solvers: Vec<_> = self.solvers.iter().enumerate().filter(is_first).map(|(_, &solver)| solver).collect();

        let problem_names: Vec<_> = problems.iter().map(|problem| problem.name).collect();
        let solver_names: BTreeSet<_> = solvers.iter().map(|solver| solver.name()).collect();
        let max_total = sizes.iter().map(|[total, _]| *total).max().unwrap_or(0);
        let case_count = sizes.iter().fold(0u64, |sum, [_, length]| sum.saturating_add(*length));
        let job = JobSpec::new("run")
            .with_selection(&selection, max_total, (problem_names, solver_names, self.no_check))
            .with_row_count(case_count.saturating_mul(solvers.len() as u64));
        let inputs = self.cases.list_input_files();
        let mut csv = ResultCsv::create(self.csv.as_deref(), self.overwrite.force, job, CaseRow::COLUMNS, &inputs)?;
        let mut results = Vec::new();
        for problem in problems {
            let result = with_puzzle!(problem.kind, P => self.solve::<P>(problem, &selection, &solvers, &mut csv))?;
            results.push((problem, result));
        }
        let saved = Some(csv.finish()?).filter(|path| !files::is_standard_stream(path));

        let status = CommandStatus::from_failure(results.iter().any(|(_, result)| !result.mismatches.is_empty()));
        let out: &mut dyn Write = if saved.is_some() { &mut anstream::stdout() } else { &mut anstream::stderr() };
        console::ignore_broken_pipe(write_summary(out, &results, saved))?;
        Ok(status)
    }

    fn solve<P: Puzzle>(
        &self,
        problem: &'static Problem,
        selection: &Selection,
        solvers: &[Solver],
        csv: &mut ResultCsv,
    ) -> anyhow::Result<CrossCheckResult> {
        let plan = selection.plan::<P>()?;
        let solvers = solvers.iter().map(|&solver| NamedSolver::built_in(solver, problem)).collect();
        let job = SolveJob { problem, solvers, check: !self.no_check, timed: true, rows: true, answers: false };
        let progress = console::create_progress_bar(problem.name, plan.len());
        job.run(PlanSource::new(&plan), |output| {
            progress.inc(output.cases);
            csv.write_rows(&output.rows)
        })
    }
}

fn write_summary(
    out: &mut dyn Write,
    results: &[(&Problem, CrossCheckResult)],
    saved: Option<PathBuf>,
) -> std::io::Result<()> {
    summary::write_table(out, results)?;
    writeln!(out)?;
    for (problem, result) in results {
        summary::write_mismatches(out, problem, result)?;
    }
    let Provenance { simd, threads, .. } = Provenance::current();
    let rows = saved.map(|path| format!("; rows in {}", files::format_name(&path))).unwrap_or_default();
    writeln!(out, "{simd}, {threads} thread{}{rows}", if threads == 1 { "" } else { "s" })
}
