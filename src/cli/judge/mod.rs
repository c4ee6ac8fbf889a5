//! The `judge` subcommand: its flags, and the checks before any solver runs.

mod feedback;
mod job;
mod score;
mod test_set;

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use feedback::FeedbackFiles;
use job::JudgeJob;

use super::common::output::{self, ForceFlag};
use super::common::program_args::{ProgramArgs, SolverJob};
use super::common::result_csv::ProgramCsv;
use super::common::{CommandStatus, console, create_problem_parser, files};
use crate::model::Problem;
use crate::runner::Submission;
use crate::with_puzzle;

/// Run solvers on a directory of tests, and score them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazebench judge slash tests mine.cpp
  mazebench judge castle-usaco tests submissions/*/castle.* --csv grades.csv --out-dir feedback")]
pub struct Args {
    /// Problem that the solvers solve
    #[arg(value_parser = create_problem_parser())]
    problem: &'static Problem,
    /// Directory of .in files, with optional .out or .ans files; subdirectories are included
    directory: PathBuf,
    /// Source file, executable, quoted command or built-in solver
    #[arg(value_name = "SOLVER", required_unless_present = "command")]
    solvers: Vec<String>,
    /// Command line of a solver, passed on unchanged
    #[arg(last = true)]
    command: Vec<String>,
    /// Output CSV file with a row for each solver and test, or - for standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Output directory for a feedback file for each solver
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    #[command(flatten)]
    overwrite: ForceFlag,
    #[command(flatten)]
    programs: ProgramArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<CommandStatus> {
        let (problem, force) = (self.problem, self.overwrite.force);
        let tests =
            with_puzzle!(problem.kind, P => test_set::read_tests::<P>(problem, &self.directory, self.programs.multi))?;
        let SolverJob { mut setup, submissions, rejected } =
            self.programs.prepare_job(problem, &self.solvers, &self.command)?;
        ensure!(
            setup.is_sandboxed || self.programs.no_sandbox,
            "this system cannot confine solvers; add --no-sandbox to run them with your own permissions"
        );

        let test_files = tests.iter().flat_map(|test| test.paths.iter().cloned());
        let inputs: Vec<_> = submissions.iter().flat_map(Submission::files).chain(test_files.clone()).collect();
        let names: Vec<_> =
            submissions.iter().map(Submission::name).chain(rejected.iter().map(|(name, _)| name.as_str())).collect();
        let create_csv =
            |path| ProgramCsv::create(Some(path), force, "judge", problem, rayon::current_num_threads(), &inputs);
        let csv = self.csv.as_deref().map(create_csv).transpose()?;
        let feedback =
            self.out_dir.as_deref().map(|path| FeedbackFiles::prepare(path, &names, force, &inputs)).transpose()?;

        // A directory that contains the working directory cannot be hidden as a whole, so each file is listed too.
        let feedback_files = feedback.iter().flat_map(|feedback| feedback.paths.iter().cloned());
        setup.protected_paths.extend(test_files.chain(feedback_files).chain(output::list_partial_files()));
        setup
            .protected_paths
            .extend([Some(self.directory.clone()), self.csv.clone(), self.out_dir.clone()].into_iter().flatten());

        let is_stdout_taken = csv.as_ref().is_some_and(ProgramCsv::is_stdout);
        let scores = JudgeJob::new(&setup, &tests, csv, feedback).run(&submissions, rejected)?;
        let out: &mut dyn Write = if is_stdout_taken { &mut anstream::stderr() } else { &mut anstream::stdout() };
        console::ignore_broken_pipe(score::write_table(out, &scores, &tests))?;
        console::ignore_broken_pipe(score::write_test_analysis(out, &scores, &tests))?;
        if let Some(directory) = &self.out_dir {
            console::print_note(format_args!("the feedback files are in {}", files::format_name(directory)));
        }
        Ok(match scores.iter().any(|score| score.verdicts.is_empty()) {
            true => CommandStatus::Error,
            false => CommandStatus::from_failure(scores.iter().any(|score| score.find_first_failure().is_some())),
        })
    }
}
