//! Shell commands that reproduce a failure.

use std::fmt;

use super::{CaseId, InputSummary, WorkloadName};
use crate::format::escape_control_characters;
use crate::model::Problem;
use crate::puzzles::Solver;
use crate::workload::{Shard, Suite, WorkloadSpec};

/// A `mazebench` command line. `Display` quotes it for a POSIX shell.
#[derive(Clone, Debug)]
pub(crate) struct ReplayCommand(Vec<String>);

impl ReplayCommand {
    pub fn new(subcommand: &str, problem: &Problem) -> Self {
        Self(Vec::new()).arguments(["mazebench", subcommand, problem.name])
    }

    /// The command that checks `solver` on one case of `run` or `solve`.
    pub fn for_case(problem: &Problem, solver: Option<Solver>, case: &CaseId) -> Self {
        let command = match case {
            CaseId::File(id) => Self::new("solve", problem).path(id.path()).arguments(["--check"]),
            _ => Self::new("run", problem).option("--case", case),
        };
        command.optional("--solver", solver.map(Solver::name))
    }

    /// The `stress` command that runs `solver` on the only case of `input`, or on cases like its own.
    pub fn for_input(problem: &Problem, solver: &str, input: &InputSummary) -> Self {
        let command = Self::new("stress", problem).path(solver);
        let id = match &input.first_case {
            Some(CaseId::Generated(id)) if input.case_count == 1 => return command.option("--case", id),
            Some(CaseId::Generated(id)) => id,
            Some(CaseId::File(id)) => return command.arguments(["--input"]).path(id.path()),
            Some(CaseId::Sample) | None => return command,
        };
        let command = match &input.workload {
            WorkloadName::Named(name) if Suite::names().any(|suite| suite == name) => command.option("--suite", name),
            WorkloadName::Generated(WorkloadSpec { family, sizes, density }) => {
                command.option("--family", family).option("--size", sizes).optional("--density", *density)
            }
            _ => command,
        };
        command.optional("--seed", id.seed.filter(|&seed| seed != 1))
    }

    /// The command that runs `shard` of a job again, into the file `csv`. `arguments` is the column of that name.
    pub fn for_rerun(arguments: &str, shard: Shard, csv: &str) -> Option<Self> {
        let arguments = shlex::split(arguments)?;
        let (options, solver_command) = arguments.split_at(arguments.iter().take_while(|it| *it != "--").count());
        let shard = (shard != Shard::WHOLE).then(|| format!("{}/{}", shard.number(), shard.count()));
        let command = Self(vec!["mazebench".into()]).arguments(options).optional("--shard", shard);
        Some(command.option("--csv", csv).arguments(solver_command))
    }

    /// Appends a file or a solver, with `./` where it would be parsed as a flag.
    pub fn path(self, path: &str) -> Self {
        let prefix = if path.starts_with('-') && path != "-" { "./" } else { "" };
        self.arguments([format!("{prefix}{path}")])
    }

    pub fn option(self, flag: &str, value: impl fmt::Display) -> Self {
        self.arguments([flag, &value.to_string()])
    }

    pub fn optional(self, flag: &str, value: Option<impl fmt::Display>) -> Self {
        value.into_iter().fold(self, |command, value| command.option(flag, value))
    }

    pub fn arguments(mut self, arguments: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.0.extend(arguments.into_iter().map(|argument| escape_control_characters(argument.as_ref()).into_owned()));
        self
    }
}

impl fmt::Display for ReplayCommand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&shlex::try_join(self.0.iter().map(String::as_str)).expect("`arguments` escapes NUL"))
    }
}

#[test]
fn quotes_arguments_and_keeps_paths_from_being_flags() {
    let command = ReplayCommand::new("stress", Problem::SLASH).path("-a $b.c").option("--case", "x\0\n");
    let arguments = shlex::split(&command.to_string()).unwrap();
    assert_eq!(arguments, ["mazebench", "stress", "slash", "./-a $b.c", "--case", "x\\u{0}\\n"]);
}
