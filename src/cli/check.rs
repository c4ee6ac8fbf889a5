//! The `check` subcommand.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;

use super::common::console::{self, FAILURE_STYLE, SUCCESS_STYLE};
use super::common::{CommandStatus, comparison, create_problem_parser, files, test_file};
use crate::model::Problem;
use crate::runner::Test;
use crate::with_puzzle;

/// Check a solver's output for an input: exit 0 if it is right, or 1 with the reason
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazebench check castle-ioi 01.in mine.out
  oj test -c ./a.out -d tests --judge-command 'mazebench check castle-ioi'")]
pub struct Args {
    /// Problem whose rules to apply
    #[arg(value_parser = create_problem_parser())]
    problem: &'static Problem,
    /// Input file
    input: PathBuf,
    /// Output of the solver, or - for standard input
    output: PathBuf,
    /// Answer file of the test; it is exit 2 if this disagrees with the reference
    answer: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<CommandStatus> {
        let paths = [&self.input, &self.output].into_iter().chain(&self.answer);
        ensure!(
            paths.filter(|path| files::is_standard_stream(path)).count() < 2,
            "standard input can be read only once"
        );
        let test = with_puzzle!(self.problem.kind, P => test_file::read_test::<P>(self.problem, &self.input)?.0);
        self.answer.iter().try_for_each(|answer| test_file::check_answer_file(&test, answer))?;
        let output = test_file::read_bytes(&self.output)?;
        console::ignore_broken_pipe(write_verdict(&mut anstream::stdout().lock(), &test, &output))?;
        Ok(CommandStatus::from_failure(test.check_output(&output).is_failure()))
    }
}

fn write_verdict(out: &mut dyn Write, test: &Test, output: &[u8]) -> io::Result<()> {
    let verdict = test.check_output(output);
    let Some(reason) = test.describe_mismatch(output) else {
        return writeln!(out, "{SUCCESS_STYLE}{verdict}{SUCCESS_STYLE:#}");
    };
    writeln!(out, "{FAILURE_STYLE}{verdict}{FAILURE_STYLE:#}: {reason}")?;
    comparison::write_comparison(out, test, output)
}
