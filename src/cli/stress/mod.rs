//! The `stress` command: its flags, and the division of `--duration` among the solvers.

mod artifacts;
mod failure;
mod job;
mod overview;
mod selection;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::cli::common::case_args::CaseArgs;
use crate::cli::common::program_args::{ProgramArgs, SolverJob, parse_duration};
use crate::cli::common::{CommandStatus, create_problem_parser, interrupt};
use crate::model::Problem;
use crate::puzzles::Puzzle;
use crate::record::ReplayCommand;
use crate::with_puzzle;
use job::Job;
use selection::CaseSelection;

/// Find the smallest input on which each solver fails
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazebench stress slash my.cpp
  mazebench stress castle-usaco submissions/*.java --memory-limit 64MiB --csv class.csv
  mazebench stress castle --input failing.in -- pypy3 my.py")]
pub struct Args {
    /// The problem
    #[arg(value_parser = create_problem_parser())]
    problem: &'static Problem,
    /// A source file, a program, a quoted command or a built-in solver
    #[arg(value_name = "SOLVER", required_unless_present = "command")]
    solvers: Vec<String>,
    /// A solver's program and arguments, passed without further splitting
    #[arg(last = true)]
    command: Vec<String>,
    /// Input file to test and shrink instead of generated cases
    #[arg(long, value_name = "FILE",
          conflicts_with_all = ["suite", "family", "size", "density", "cases", "seed", "shard", "case"])]
    input: Option<PathBuf>,
    /// Time budget of the search, shared by all solvers [default: the suites to their end, and at least 10s for each]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    duration: Option<Duration>,
    /// Time budget for shrinking each failure [default: 10s, or the solver's share of --duration if that is less]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    shrink_time: Option<Duration>,
    /// Output directory for the files of a failure [default: a new directory under results/]
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Let --out-dir and --csv replace files of any content
    #[arg(long)]
    force: bool,
    /// Output CSV file with a row for each run, or - for standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    cases: CaseArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<CommandStatus> {
        with_puzzle!(self.problem.kind, P => self.test_solvers::<P>())
    }

    fn test_solvers<P: Puzzle>(&self) -> anyhow::Result<CommandStatus> {
        let selection = CaseSelection::<P>::new(self)?;
        let SolverJob { setup, submissions, rejected } =
            self.programs.prepare_job(self.problem, &self.solvers, &self.command)?;
        let mut job = Job::new(self, &selection, setup, &submissions)?;
        rejected.into_iter().try_for_each(|(name, error)| job.report_error(&name, &error.into()))?;
        let mut remaining_budget = self.duration;
        for (index, submission) in submissions.iter().enumerate().take_while(|_| !interrupt::is_interrupt_requested()) {
            let budget = remaining_budget.map(|remaining| remaining / (submissions.len() - index) as u32);
            let start = Instant::now();
            job.test_solver(index, submission, budget)?;
            if let (Some(remaining), Some(budget)) = (&mut remaining_budget, budget) {
                *remaining -= start.elapsed().min(budget);
            }
        }
        job.finish()
    }

    fn has_several_solvers(&self) -> bool {
        self.solvers.len() + usize::from(!self.command.is_empty()) > 1
    }

    /// Returns the command that tests `solver` on `input` with the same limits.
    fn create_replay_command(&self, solver: &str, input: &Path) -> ReplayCommand {
        let command = ReplayCommand::new("stress", self.problem).path(solver).arguments(["--input"]);
        command.path(&input.to_string_lossy()).arguments(self.programs.to_cli_arguments())
    }
}
