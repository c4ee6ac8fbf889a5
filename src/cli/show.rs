//! The `show` subcommand.

use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use super::common::output::{FileKind, ForceFlag, Output};
use super::common::{CommandStatus, console, create_problem_parser, files};
use crate::draw::{self, MAX_SVG_CELLS};
use crate::input::Reader;
use crate::model::Problem;
use crate::puzzles::Puzzle;
use crate::record::FileCaseId;
use crate::with_puzzle;
use crate::workload::Case;

/// Draw a case with its loops or rooms in colour
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazebench show slash mazes.in --index 2
  mazebench show castle-usaco --case castle-rooms-12x8-s1n0 --svg castle.svg")]
pub struct Args {
    /// Problem whose input format to read
    #[arg(value_parser = create_problem_parser())]
    problem: &'static Problem,
    /// Input file [default: standard input]
    file: Option<PathBuf>,
    /// Index of the case in the input, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    index: Option<NonZero<u64>>,
    /// Select one case by its id, from a CSV row or a failure report
    #[arg(long, value_name = "ID", conflicts_with_all = ["file", "index"])]
    case: Option<String>,
    /// Write an SVG image to FILE instead of drawing in the terminal
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    overwrite: ForceFlag,
}

impl Args {
    pub fn run(self) -> anyhow::Result<CommandStatus> {
        with_puzzle!(self.problem.kind, P => self.show::<P>()).map(|()| CommandStatus::Success)
    }

    fn show<P: Puzzle>(&self) -> anyhow::Result<()> {
        let (grid, input) = self.load_case::<P>()?;
        let Some(path) = &self.svg else {
            let hint = if grid.size().cells() <= MAX_SVG_CELLS { "; --svg FILE can draw it" } else { "" };
            let picture = draw::terminal(self.problem, &grid).map_err(|error| anyhow!("{error}{hint}"))?;
            return console::ignore_broken_pipe(anstream::stdout().write_all(picture.as_bytes()));
        };
        let image = draw::svg(self.problem, &grid)?;
        let saved =
            Output::open(path, FileKind::Svg, self.overwrite.force, input.as_slice())?.save(image.as_bytes())?;
        if !files::is_standard_stream(&saved) {
            let caption = draw::caption(self.problem, &grid);
            let name = files::format_name(path);
            console::ignore_broken_pipe(writeln!(anstream::stderr(), "{caption}\npicture in {name}"))?;
        }
        Ok(())
    }

    /// Returns the selected case, and the file that it was read from.
    fn load_case<P: Puzzle>(&self) -> anyhow::Result<(P, Option<PathBuf>)> {
        let Some(id) = &self.case else {
            let path = self.file.clone().unwrap_or_else(|| "-".into());
            return Ok((self.read_case(&path, self.index.map_or(1, NonZero::get))?, Some(path)));
        };
        let Some(file_id) = FileCaseId::parse(id) else {
            return Ok((id.parse::<Case<P>>()?.make(), None));
        };
        let (path, FileCaseId { number, hash, .. }) = (file_id.path(), &file_id);
        let grid: P = self.read_case(path.as_ref(), *number)?;
        ensure!(grid.fingerprint() == *hash, "case {number} of {path} has changed since the id {id} was recorded");
        Ok((grid, Some(path.into())))
    }

    fn read_case<P: Puzzle>(&self, path: &Path, index: u64) -> anyhow::Result<P> {
        let (mut reader, mut grid) = (Reader::new(self.problem, files::open(path)?), P::default());
        for read_count in 0..index {
            let has_case = reader.read_into(&mut grid).map_err(|error| files::add_error_location(path, error))?;
            ensure!(has_case, "{} has no case {index}: its case count is {read_count}", files::format_name(path));
        }
        Ok(grid)
    }
}
