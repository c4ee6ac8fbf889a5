//! The `mazebench` command. Each subcommand has a file; what they share is in `common`.

mod bench;
mod check;
mod common;
mod completions;
mod generate;
mod judge;
mod report;
mod run;
mod show;
mod solve;
mod stress;
mod validate;

use std::num::NonZero;
use std::process::ExitCode;

use crate::runner::launcher;
use clap::{Parser, Subcommand};
use common::{CommandStatus, console, interrupt};

/// Generate, solve and stress-test Slash Maze (UVa 705) and The Castle (POJ 1164)
#[derive(Parser)]
#[command(version, max_term_width = 110, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Number of threads [default: all cores]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

const AFTER_HELP: &str = "\
Examples:
  mazebench run
  mazebench solve slash mazes.in
  mazebench stress castle my.cpp

Exit codes: 0 success; 1 a solver or an input failed a check; 2 error; 130 interrupted.";

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Solve(solve::Args),
    Gen(generate::Args),
    Validate(validate::Args),
    Stress(stress::Args),
    Judge(judge::Args),
    Check(check::Args),
    Bench(bench::Args),
    Report(report::Args),
    Show(show::Args),
    Completions(completions::Args),
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    if arguments.get(1).is_some_and(|first| first == launcher::ARGUMENT) {
        return launcher::serve(&arguments[2..]).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let result = dispatch(Cli::parse_from(arguments));
    interrupt::terminate_if_interrupted();
    let status = result.unwrap_or_else(|error| console::report_error(&error));
    ExitCode::from(status as u8)
}

fn dispatch(cli: Cli) -> anyhow::Result<CommandStatus> {
    crate::bits::InstructionSet::from_env()?;
    interrupt::install()?;
    let all_cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = cli.jobs.map_or_else(all_cores, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;
    match cli.command {
        Command::Run(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Gen(args) => args.run(),
        Command::Validate(args) => args.run(),
        Command::Stress(args) => args.run(),
        Command::Judge(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Bench(args) => args.run(),
        Command::Report(args) => args.run(),
        Command::Show(args) => args.run(),
        Command::Completions(args) => args.run(),
    }
}
