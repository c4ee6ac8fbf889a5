//! The `validate` subcommand.

use std::io::{self, Write};
use std::path::PathBuf;

use super::common::console::{self, SUCCESS_STYLE};
use super::common::{CommandStatus, create_problem_parser, files};
use crate::format::format_count;
use crate::input::{MAX_ERRORS, Validation, validate};
use crate::model::Problem;
use crate::with_puzzle;

/// Check inputs against the judge's constraints and exact layout
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  mazebench validate castle-usaco tests/*.in")]
pub struct Args {
    /// Problem whose constraints to check
    #[arg(value_parser = create_problem_parser())]
    problem: &'static Problem,
    /// Input files [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<CommandStatus> {
        let mut status = CommandStatus::Success;
        for path in files::default_to_stdin(self.files) {
            let validation = files::open(&path).and_then(|file| {
                with_puzzle!(self.problem.kind, P => validate::<P>(self.problem, file))
                    .map_err(|error| files::add_error_location(&path, error))
            });
            status = status.max(match validation {
                Ok(validation) => {
                    console::ignore_broken_pipe(print_validation(
                        self.problem,
                        &files::format_name(&path),
                        &validation,
                    ))?;
                    CommandStatus::from_failure(!validation.errors.is_empty())
                }
                Err(error) => console::report_error(&error),
            });
        }
        Ok(status)
    }
}

fn print_validation(problem: &Problem, name: &str, validation: &Validation) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    for error in &validation.errors {
        writeln!(out, "{name}:{error}")?;
    }
    match (validation.errors.len(), validation.case_count) {
        (0, 1) => writeln!(out, "{name}: {SUCCESS_STYLE}valid{SUCCESS_STYLE:#}"),
        (0, count) => {
            let caveat = if problem.accepts_multiple_cases() { "" } else { " (the judge gives one per run)" };
            writeln!(out, "{name}: {SUCCESS_STYLE}valid{SUCCESS_STYLE:#}, {} cases{caveat}", format_count(count))
        }
        (MAX_ERRORS, _) => writeln!(out, "{name}: stopped after {MAX_ERRORS} errors"),
        _ => Ok(()),
    }
}
