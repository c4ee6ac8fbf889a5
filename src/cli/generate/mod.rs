//! The `gen` subcommand.

mod out_dir;

use std::fmt::Write;
use std::num::NonZero;
use std::path::PathBuf;

use out_dir::TestSet;

use super::common::case_args::CaseArgs;
use super::common::output::Output;
use super::common::{CommandStatus, create_problem_parser};
use crate::model::{Kind, Problem};
use crate::pipeline::{Chunk, PlanSource, process_chunks_in_order};
use crate::puzzles::Puzzle;
use crate::with_puzzle;
use crate::workload::{Plan, Suite};

/// Write cases in a judge's input format: one by default, more with --suite or --cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazebench gen slash --family giant-loop --size 75x75
  mazebench gen castle-usaco --suite core --out-dir tests
  mazebench gen slash --cases 200 --cases-per-input 20 --out-dir tests")]
pub struct Args {
    /// Problem whose input format to write
    #[arg(value_parser = create_problem_parser(), required_unless_present = "list")]
    problem: Option<&'static Problem>,
    /// Output directory for numbered .in and .out files, the sample and a manifest
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Number of mazes in each file of --out-dir [default: 1, or as the suite specifies]
    #[arg(long, value_name = "N", requires = "out_dir")]
    cases_per_input: Option<NonZero<usize>>,
    /// Replace existing files in --out-dir, and accept other numbered tests there
    #[arg(long, requires = "out_dir")]
    force: bool,
    /// List the families and suites
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    cases: CaseArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<CommandStatus> {
        match self.problem {
            Some(problem) if !self.list => with_puzzle!(problem.kind, P => self.generate::<P>(problem))?,
            _ => drop(Output::stdout().save(format_listing()?.as_bytes())?),
        }
        Ok(CommandStatus::Success)
    }

    fn generate<P: Puzzle>(&self, problem: &'static Problem) -> anyhow::Result<()> {
        let mut selection = self.cases.to_selection()?;
        if selection.suite.is_none() {
            selection.cases.get_or_insert(1);
        }
        let Some(directory) = &self.out_dir else { return write_input(problem, &selection.plan::<P>()?) };
        let tests = TestSet::<P>::plan(problem, selection, self.cases_per_input, directory)?;
        tests.check_directory(self.force, &self.cases.list_input_files())?;
        tests.write_files(self.force)
    }
}

fn write_input<P: Puzzle>(problem: &'static Problem, plan: &Plan<P>) -> anyhow::Result<()> {
    let mut out = Output::stdout();
    let format_chunk = |chunk: &Chunk<P>| {
        let mut text = Vec::new();
        chunk.grids().iter().for_each(|grid| problem.write_case(grid, &mut text));
        text
    };
    process_chunks_in_order(PlanSource::new(plan), format_chunk, |text| out.write(&text))?;
    out.write(P::END.as_bytes())
}

fn format_listing() -> anyhow::Result<String> {
    let mut text = String::new();
    for kind in Kind::ALL {
        writeln!(text, "Families for {}:", kind.name())?;
        with_puzzle!(kind, P => P::FAMILIES.iter().try_for_each(|family| writeln!(text, "  {:20}{}", family.name, family.about)))?;
        writeln!(text)?;
    }
    writeln!(text, "Suites:")?;
    for name in Suite::names() {
        writeln!(text, "  {name:20}{}", Suite::built_in(name)?.about)?;
    }
    Ok(text)
}
