//! The `solve` command.

use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::common::output::{ForceFlag, Output};
use super::common::{CommandStatus, console, create_problem_parser, create_solver_parser, files, summary};
use crate::cli::common::result_csv::ResultCsv;
use crate::input::{RandomAccess, Reader};
use crate::model::Problem;
use crate::pipeline::{FileSource, NamedSolver, SolveJob};
use crate::puzzles::{Puzzle, Solver};
use crate::record::CaseRow;
use crate::with_puzzle;

/// Answer judge input with the judge's exact output
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazebench solve slash < mazes.in
  mazebench solve castle-usaco --check castle.in")]
pub struct Args {
    /// The problem
    #[arg(value_parser = create_problem_parser())]
    problem: &'static Problem,
    /// Input files [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The solver
    #[arg(long, value_name = "NAME", value_parser = create_solver_parser(), default_value = "bitset")]
    solver: Solver,
    /// Check each answer against the reference solver, flood
    #[arg(long)]
    check: bool,
    /// Output CSV file, with a row for each case; with -, the rows replace the answers on standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    overwrite: ForceFlag,
}

impl Args {
    pub fn run(self) -> anyhow::Result<CommandStatus> {
        with_puzzle!(self.problem.kind, P => self.solve::<P>())
    }

    fn solve<P: Puzzle>(self) -> anyhow::Result<CommandStatus> {
        let inputs = files::default_to_stdin(self.files);
        ensure!(
            inputs.iter().filter(|path| files::is_standard_stream(path)).count() < 2,
            "standard input can be read only once"
        );
        let mut csv = self
            .csv
            .map(|path| ResultCsv::create(Some(&path), self.overwrite.force, "solve".into(), CaseRow::COLUMNS, &inputs))
            .transpose()?;
        let mut answers = Output::stdout();
        let job = SolveJob {
            problem: self.problem,
            solvers: vec![NamedSolver::built_in(self.solver, self.problem)],
            check: self.check,
            timed: csv.is_some(),
            rows: csv.is_some(),
            answers: !csv.as_ref().is_some_and(ResultCsv::is_stdout),
        };

        let mut status = CommandStatus::Success;
        for path in &inputs {
            let name = files::format_name(path);
            let add_location = |error| files::add_error_location(path, error);
            let file = open_regular_file(path);
            let mut source = match &file {
                Some((file, offsets)) => FileSource::from_file(&name, self.problem, file, offsets.clone()),
                None if files::is_standard_stream(path) && io::stdin().is_terminal() => {
                    FileSource::from_stream(&name, Reader::new_interactive(self.problem, io::stdin()))
                }
                None => FileSource::from_stream(&name, Reader::<P>::new(self.problem, files::open(path)?)),
            };
            let result = job.run(&mut source, |output| {
                csv.as_mut().map_or(Ok(()), |csv| csv.write_rows(&output.rows))?;
                answers.write(&output.answers)
            })?;
            console::ignore_broken_pipe(summary::write_mismatches(&mut anstream::stderr(), self.problem, &result))?;
            status = status.max(CommandStatus::from_failure(!result.mismatches.is_empty()));
            if let unread_count @ 1.. = source.finish().map_err(add_location)? {
                let bound = if unread_count == Reader::<P>::MAX_UNREAD_BYTES { "at least " } else { "" };
                console::print_note(format_args!(
                    "{name}: {bound}{unread_count} bytes after the closing `0 0` were not read, as at the judge"
                ));
            }
        }
        csv.map(ResultCsv::finish).transpose()?;
        Ok(status)
    }
}

/// Opens `path` if threads can parse it in parallel: it is a regular file, and not UTF-16. Returns it with the offsets of
/// its unread bytes. Any other input, and any error, is left to the reader of streams.
fn open_regular_file(path: &Path) -> Option<(File, Range<u64>)> {
    let mut file = match files::is_standard_stream(path) {
        true => same_file::Handle::stdin().ok()?.as_file().try_clone().ok()?,
        false => File::open(Some(path).filter(|path| path.is_file())?).ok()?,
    };
    let len = file.metadata().ok().filter(Metadata::is_file)?.len();
    let (start, mut first_byte) = (file.stream_position().ok()?, [0]);
    file.read_at(&mut first_byte, start).ok()?;
    // Both UTF-16 byte-order marks start with a byte that UTF-8 never has. Windows has moved the position by reading.
    let is_utf8 = first_byte[0] < 0xfe;
    file.seek(if is_utf8 { SeekFrom::End(0) } else { SeekFrom::Start(start) }).ok()?;
    is_utf8.then_some((file, start..len))
}
