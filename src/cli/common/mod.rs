//! Code shared by the subcommands.

pub mod case_args;
pub mod comparison;
pub mod console;
pub mod explanation;
pub mod files;
pub mod hints;
pub mod interrupt;
pub mod output;
pub mod program_args;
pub mod result_csv;
pub mod summary;
pub mod test_file;
mod units;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::model::Problem;
use crate::puzzles::Solver;

/// The exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CommandStatus {
    Success = 0,
    Failure = 1,
    Error = 2,
}

impl CommandStatus {
    pub fn from_failure(has_failure: bool) -> Self {
        if has_failure { Self::Failure } else { Self::Success }
    }
}

pub fn create_problem_parser() -> impl TypedValueParser<Value = &'static Problem> {
    PossibleValuesParser::new(Problem::ALL.map(|problem| PossibleValue::new(problem.name).help(problem.judge)))
        .try_map(|name| Problem::named(&name).ok_or("unknown problem"))
}

pub fn create_solver_parser() -> impl TypedValueParser<Value = Solver> {
    PossibleValuesParser::new(Solver::ALL.map(Solver::name))
        .try_map(|name| Solver::named(&name).ok_or("unknown solver"))
}
