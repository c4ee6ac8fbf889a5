//! The report of a failing run: its cause, the hints, and its output.

use std::io::{self, Write};

use anstyle::Style;

use super::comparison::write_comparison;
use super::console::{FAILURE_STYLE, NOTE_STYLE};
use super::hints::find_hints;
use crate::format::{escape_control_characters, format_count, format_memory};
use crate::model::Verdict;
use crate::runner::{Limit, Limits, Program, Run, Setup, Test, truncate_line};

pub const HEADING_STYLE: Style = Style::new().bold();

const STDERR_LINE_COUNT: usize = 12;
const DIAGNOSTIC_LINE_COUNT: usize = 40;
pub const LINE_WIDTH: usize = 200;

/// A failing run with its context.
pub struct FailedRun<'a> {
    pub setup: &'a Setup,
    pub program: &'a Program,
    pub test: &'a Test,
    pub run: &'a Run,
    /// Whether another run on the same input passed.
    pub is_flaky: bool,
}

/// Writes the cause of the verdict and the hints that apply, indented.
pub fn write_explanation(out: &mut dyn Write, failure: &FailedRun) -> io::Result<()> {
    describe_cause(failure.test, failure.run).iter().try_for_each(|cause| writeln!(out, "  {cause}"))?;
    find_hints(failure).iter().try_for_each(|hint| writeln!(out, "  {NOTE_STYLE}hint:{NOTE_STYLE:#} {hint}"))
}

/// Returns the cause of the verdict of `run` as one line, or `None` if it passed.
pub fn describe_cause(test: &Test, run: &Run) -> Option<String> {
    let (limits, peak_kib) = (run.limits, run.measurement.peak_kib);
    let memory_limit = format_memory(limits.memory >> 10);
    Some(match run.exceeded {
        Some(Limit::Time) => format!("CPU time exceeded the limit of {:?}", limits.time),
        Some(Limit::Wall) => format!("still sleeping or blocked at the wall-clock timeout of {:?}", limits.wall()),
        Some(Limit::Memory) if peak_kib <= limits.memory >> 10 => {
            format!("the heap was exhausted; the memory limit is {memory_limit}")
        }
        Some(Limit::Memory) => format!("peak memory was {}; the limit is {memory_limit}", format_memory(peak_kib)),
        Some(Limit::Processes) => format!("more than {} processes were running", Limits::PROCESSES),
        Some(Limit::Output) => format!("output exceeded the limit of {}", format_memory(limits.output >> 10)),
        None if run.verdict == Verdict::RuntimeError => format!("terminated with {}", run.measurement.exit),
        None => test.describe_mismatch(&run.output)?,
    })
}

/// Writes the output of `run` beside the expected one, and its standard error.
pub fn write_output(out: &mut dyn Write, test: &Test, run: &Run) -> io::Result<()> {
    writeln!(out, "\n{HEADING_STYLE}Output{HEADING_STYLE:#}")?;
    match test.check_output(&run.output) {
        Verdict::Ok => writeln!(out, "  as expected")?,
        _ => write_comparison(out, test, &run.output)?,
    }
    write_stderr(out, run.stderr.trim_ascii())
}

/// Writes the verdict of a solver that did not compile, and the start of the compiler's `diagnostics`.
pub fn write_compile_error(out: &mut dyn Write, solver_name: &str, diagnostics: &str) -> io::Result<()> {
    let (name, verdict) = (escape_control_characters(solver_name), Verdict::CompileError);
    writeln!(out, "{name}: {FAILURE_STYLE}{verdict}{FAILURE_STYLE:#}")?;
    write_head(out, diagnostics.as_bytes(), DIAGNOSTIC_LINE_COUNT)
}

/// Writes the first `max_line_count` lines of `text`, indented and escaped for a terminal.
pub fn write_head(out: &mut dyn Write, text: &[u8], max_line_count: usize) -> io::Result<()> {
    let mut lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    for line in lines.by_ref().take(max_line_count) {
        writeln!(out, "  {}", truncate_line(line.trim_ascii_end(), LINE_WIDTH))?;
    }
    let omitted_count = lines.count() as u64;
    if omitted_count == 0 { Ok(()) } else { writeln!(out, "  … and {} more lines", format_count(omitted_count)) }
}

fn write_stderr(out: &mut dyn Write, stderr: &[u8]) -> io::Result<()> {
    if stderr.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{HEADING_STYLE}Standard error{HEADING_STYLE:#}")?;
    let lines: Vec<_> = stderr.split(|&byte| byte == b'\n').collect();
    let (skipped, tail) = lines.split_at(lines.len().saturating_sub(STDERR_LINE_COUNT));
    if !skipped.is_empty() {
        // Sanitizers and most runtimes print the error first, and a long trace after it.
        const MARKERS: [&str; 6] = ["ERROR: ", "Error", "runtime error", "Exception", "panic", "SUMMARY: "];
        let is_error = |line: &&&[u8]| MARKERS.iter().any(|marker| String::from_utf8_lossy(line).contains(marker));
        skipped.iter().filter(is_error).take(2).try_for_each(|line| write_head(out, line, 1))?;
        writeln!(out, "  …")?;
    }
    tail.iter().try_for_each(|line| write_head(out, line, 1))
}
