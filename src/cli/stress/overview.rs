//! The summary of each solver as it finishes, and the final table of all solvers.

use std::io::{self, Write};

use super::failure::format_sizes;
use crate::cli::common::CommandStatus;
use crate::cli::common::console::{self, FAILURE_STYLE, NOTE_STYLE, SUCCESS_STYLE};
use crate::cli::common::explanation::write_compile_error;
use crate::format::{
    create_table, escape_control_characters, format_count, format_duration, format_memory, format_quantity,
};
use crate::model::Verdict;
use crate::puzzles::Puzzle;
use crate::runner::Program;
use crate::stress::{SlowestRun, StageCoverage, StressResult};

const COLUMNS: [&str; 8] =
    ["solver", "verdict", "smallest failure", "cases passed", "not tested", "runs", "max CPU", "max memory"];

#[derive(Default)]
pub struct Overview {
    rows: Vec<(CommandStatus, Vec<String>)>,
}

impl Overview {
    pub fn add_result<P: Puzzle>(
        &mut self,
        out: &mut dyn Write,
        program: &Program,
        result: &StressResult<P>,
        is_interrupted: bool,
    ) -> io::Result<()> {
        let (style, verdict) = match &result.failure {
            Some(failure) if failure.is_flaky => (FAILURE_STYLE, format!("{} (flaky)", failure.run.verdict)),
            Some(failure) => (FAILURE_STYLE, failure.run.verdict.to_string()),
            None if is_interrupted => (NOTE_STYLE, "interrupted".into()),
            None => (SUCCESS_STYLE, Verdict::Ok.to_string()),
        };
        let passed_count: u64 = result.coverage.iter().map(|stage| stage.passed_count).sum();
        let (cpu, memory) = (format_duration(result.max_cpu.as_nanos() as f64), format_memory(result.max_peak_kib));
        let sizes = result.failure.as_ref().map(|failure| format_sizes(&failure.minimal)).unwrap_or_default();
        let usage = [cpu.clone(), memory.clone()].into_iter().filter(|_| passed_count > 0);
        // A failure ends the search, so the cases after it are of no interest.
        let untested = result.coverage.iter().filter(|stage| result.failure.is_none() && stage.remaining_count() > 0);
        let untested_count = untested.clone().map(StageCoverage::remaining_count).reduce(u64::saturating_add);
        let counts = [Some(passed_count), untested_count, Some(result.run_count)];
        let cells = [verdict.clone(), sizes].into_iter().chain(counts.map(|count| count.map_or_default(format_count)));
        self.push_row(CommandStatus::from_failure(result.failure.is_some()), program.name(), cells.chain(usage));

        writeln!(out, "{}: {style}{verdict}{style:#}", escape_control_characters(program.name()))?;
        program.format_notes().iter().try_for_each(|note| writeln!(out, "  {}", escape_control_characters(note)))?;
        if passed_count > 0 {
            let stages: Vec<_> = result.coverage.iter().filter_map(format_coverage).collect();
            let prefix = if result.verdict() == Verdict::PresentationError { "tokens match on" } else { "passed" };
            writeln!(out, "  {prefix} {}", stages.join(", "))?;
        }
        if untested_count.is_some() {
            let stages: Vec<_> = untested.map(format_untested).collect();
            writeln!(out, "  {NOTE_STYLE}not tested:{NOTE_STYLE:#} {}", stages.join(", "))?;
        }
        if let (None, Some(slowest_run)) = (&result.failure, &result.slowest_run) {
            let runs = format_quantity(result.run_count, "run");
            writeln!(out, "  {runs}, with at most {cpu} of CPU time and {memory} of memory")?;
            writeln!(out, "  {}", escape_control_characters(&format_slowest_run(slowest_run)))?;
        }
        match result.discarded_timeout_count {
            0 => Ok(()),
            count => writeln!(out, "  timeouts discarded as caused by batch size or the machine's load: {count}"),
        }
    }

    pub fn add_compile_error(&mut self, out: &mut dyn Write, solver: &str, diagnostics: &str) -> io::Result<()> {
        self.push_row(CommandStatus::Failure, solver, [Verdict::CompileError.to_string()]);
        write_compile_error(out, solver, diagnostics)?;
        writeln!(out)
    }

    /// Reports a solver that could not be run.
    pub fn add_error(&mut self, solver: &str, error: &anyhow::Error) {
        self.push_row(CommandStatus::Error, solver, ["not run".into()]);
        console::print_error(format_args!("{error:#}"));
    }

    fn push_row(&mut self, status: CommandStatus, solver: &str, cells: impl IntoIterator<Item = String>) {
        self.rows.push((status, std::iter::once(escape_control_characters(solver).into()).chain(cells).collect()));
    }

    pub fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "\n{}", create_table(3, COLUMNS).add_rows(self.rows.iter().map(|(_, cells)| cells)).trim_fmt())
    }

    pub fn status(&self) -> CommandStatus {
        self.rows.iter().map(|&(status, _)| status).max().unwrap_or(CommandStatus::Success)
    }
}

/// Returns `tiny (all 350)`, `limits (12 of 40)` or `mixed (9,000)`, or `None` if no case passed.
fn format_coverage(coverage: &StageCoverage) -> Option<String> {
    let (stage, passed) = (escape_control_characters(&coverage.stage_name), format_count(coverage.passed_count));
    (coverage.passed_count > 0).then(|| match coverage.case_count {
        Some(count) if count > coverage.passed_count => format!("{stage} ({passed} of {})", format_count(count)),
        Some(2..) => format!("{stage} (all {passed})"),
        _ => format!("{stage} ({passed})"),
    })
}

/// Returns `28 cases of limits`.
fn format_untested(coverage: &StageCoverage) -> String {
    format!(
        "{} of {}",
        format_quantity(coverage.remaining_count(), "case"),
        escape_control_characters(&coverage.stage_name)
    )
}

fn format_slowest_run(SlowestRun { first_id, case_count, cpu }: &SlowestRun) -> String {
    let cpu = format_duration(cpu.as_nanos() as f64);
    match *case_count {
        1 => format!("slowest case: {first_id} ({cpu})"),
        count => format!("slowest input: {} cases from {first_id} on ({cpu})", format_count(count)),
    }
}
