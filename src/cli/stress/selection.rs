//! The stages that the flags of `stress` select.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};

use super::Args;
use crate::cli::common::result_csv::JobSpec;
use crate::cli::common::{console, files};
use crate::input::{Reader, decode};
use crate::model::Problem;
use crate::puzzles::Puzzle;
use crate::runner::InputLayout;
use crate::stress::Stage;

/// The number of bytes at the start of an input file from which its layout is detected.
const LAYOUT_SAMPLE_LENGTH: u64 = 16 << 10;

pub struct CaseSelection<P: 'static> {
    pub stages: Vec<Stage<P>>,
    /// The layout of the file of `--input`.
    pub input_layout: Option<InputLayout>,
    /// Whether the flags fix the number of cases, so that the search needs no default time budget.
    pub is_bounded: bool,
}

impl<P: Puzzle> CaseSelection<P> {
    pub fn new(args: &Args) -> anyhow::Result<Self> {
        if let Some(path) = &args.input {
            return Self::read_file(args.problem, path);
        }
        let (flags, selection) = (&args.cases, args.cases.to_selection()?);
        let suite = flags.suite.as_deref().map(files::format_name);
        let name = suite.as_ref().or(flags.case.as_ref()).or(flags.family.as_ref()).map_or("mixed", String::as_str);
        let has_fixed_cases = flags.suite.is_some() || flags.case.is_some() || flags.shard.is_some();
        let has_custom_mix = flags.family.is_some() || flags.size.is_some() || flags.density.is_some();
        let stages = if has_fixed_cases || has_custom_mix && flags.cases.is_some() && args.duration.is_none() {
            vec![Stage::from_plan(name, selection.plan()?)]
        } else if has_custom_mix {
            vec![Stage::from_mix(name, selection)?]
        } else {
            Stage::create_defaults(args.problem, flags.seed, flags.cases)?
        };
        Ok(Self { stages, input_layout: None, is_bounded: has_fixed_cases || flags.cases.is_some() })
    }

    /// Describes the job for its CSV file, so that `report` can tell which shards are missing.
    pub fn create_job_spec(args: &Args) -> anyhow::Result<JobSpec> {
        let job_spec = JobSpec::new("stress");
        if args.cases.shard.is_none() {
            return Ok(job_spec);
        }
        let selection = args.cases.to_selection()?;
        let options = (args.problem.name, &args.solvers, &args.command, args.programs.to_cli_arguments());
        Ok(job_spec.with_selection(&selection, selection.plan::<P>()?.total(), options))
    }

    fn read_file(problem: &'static Problem, path: &Path) -> anyhow::Result<Self> {
        let (name, mut file, mut head) = (files::format_name(path), decode(files::open(path)?), Vec::new());
        file.by_ref()
            .take(LAYOUT_SAMPLE_LENGTH)
            .read_to_end(&mut head)
            .with_context(|| format!("cannot read {name}"))?;
        let mut reader = Reader::<P>::new(problem, head.as_slice().chain(file));
        let add_location = |error| files::add_error_location(path, error);
        let cases = reader.by_ref().collect::<Result<Vec<P>, _>>().map_err(add_location)?;
        ensure!(!cases.is_empty(), "{name} contains no case");
        if let unread @ 1.. = reader.unread_bytes().map_err(add_location)? {
            let terminator = problem.terminator.trim_end();
            console::print_note(format!("{name}: {unread} bytes after `{terminator}` were ignored, as at the judge"));
        }
        if cases.iter().any(|case| !case.is_legal() || case.size().longer_side() > problem.max_side) {
            console::print_note(format!(
                "{name} violates the judge's constraints; run `mazebench validate` for details"
            ));
        }
        let input_layout = Some(InputLayout::detect(problem, &head));
        Ok(Self { stages: vec![Stage::from_file(&name, cases)], input_layout, is_bounded: true })
    }
}
