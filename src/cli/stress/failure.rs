//! The terminal report of one failure.

use std::io::{self, Write};
use std::path::Path;

use crate::cli::common::explanation::{FailedRun, HEADING_STYLE, write_explanation, write_head, write_output};
use crate::cli::common::files;
use crate::draw;
use crate::format::{escape_control_characters, format_count};
use crate::model::Verdict;
use crate::puzzles::Puzzle;
use crate::record::ReplayCommand;
use crate::runner::{Program, Setup};
use crate::stress::{Failure, ShrinkStatus};

/// Enough for one case of the judges' maximum size.
const INPUT_LINE_COUNT: usize = 80;
/// With more cases than this, only the failing one is drawn.
const MAX_PICTURE_COUNT: usize = 3;
/// The maximum width and height drawn in the terminal. Larger cases appear only in the SVG.
const MAX_PICTURE_SIZE: (usize, usize) = (75, 30);

pub fn write_failure<P: Puzzle>(
    out: &mut dyn Write,
    setup: &Setup,
    program: &Program,
    failure: &Failure<P>,
) -> io::Result<()> {
    let Failure { minimal, test, run, .. } = failure;
    writeln!(out, "  {}", format_origin(failure))?;
    if failure.depends_on_layout {
        let layout = failure.layout.describe();
        writeln!(out, "  the input has {layout}, as at the judge; the same cases pass in the plain layout")?;
    }
    write_explanation(out, &FailedRun { setup, program, test, run, is_flaky: failure.is_flaky })?;

    writeln!(out, "\n{HEADING_STYLE}Input{HEADING_STYLE:#}")?;
    write_head(out, test.input(), INPUT_LINE_COUNT)?;
    let failing_index = find_failing_case(failure);
    for (index, case) in minimal.iter().enumerate() {
        if index == failing_index || minimal.len() <= MAX_PICTURE_COUNT {
            let title = if minimal.len() > 1 { format!("Case {}", index + 1) } else { "Picture".into() };
            writeln!(out, "\n{HEADING_STYLE}{title}{HEADING_STYLE:#}")?;
            let fits = case.size().width() <= MAX_PICTURE_SIZE.0 && case.size().height() <= MAX_PICTURE_SIZE.1;
            let picture = fits.then(|| draw::terminal(setup.problem, case).ok()).flatten();
            let caption = || format!("{} (too large to draw here)", draw::caption(setup.problem, case));
            picture.unwrap_or_else(caption).lines().try_for_each(|line| writeln!(out, "  {line}"))?;
        }
    }
    write_output(out, test, run)
}

pub fn write_replay(out: &mut dyn Write, input: &Path, command: &ReplayCommand) -> io::Result<()> {
    let directory = files::format_name(input.parent().unwrap_or(input));
    writeln!(out, "\n{HEADING_STYLE}Saved in{HEADING_STYLE:#} {directory}")?;
    writeln!(out, "{HEADING_STYLE}Replay{HEADING_STYLE:#}   {command}\n")
}

/// Returns the index of the first case with a wrong answer, or of the last case after a crash or an exceeded limit.
pub fn find_failing_case<P>(Failure { minimal, test, run, .. }: &Failure<P>) -> usize {
    if run.verdict > Verdict::WrongAnswer { minimal.len() - 1 } else { test.find_first_wrong_case(&run.output) }
}

fn format_origin<P: Puzzle>(failure: &Failure<P>) -> String {
    let Failure { stage_name, first_id, original, minimal, .. } = failure;
    let id = match original.len() {
        _ if first_id.to_string() == *stage_name => String::new(),
        1 => format!(" ({first_id})"),
        _ if failure.shrink_status == ShrinkStatus::Skipped => format!(" (copies of {first_id})"),
        _ => format!(" (from {first_id} on)"),
    };
    let origin = escape_control_characters(&format!("{stage_name}{id}")).into_owned();
    let shrunk = if minimal == original { String::new() } else { format!(", shrunk to {}", format_sizes(minimal)) };
    let unfinished = match failure.shrink_status {
        ShrinkStatus::Complete | ShrinkStatus::Skipped => "",
        ShrinkStatus::Pending | ShrinkStatus::Partial => "; shrinking did not finish (--shrink-time)",
    };
    format!("found in {origin}: {}{shrunk}{unfinished}", format_sizes(original))
}

/// Formats the sizes of `cases`: `7x4`, `2x2 + 1x1` or `300 cases of 2,400 cells`.
pub fn format_sizes<P: Puzzle>(cases: &[P]) -> String {
    if cases.len() <= MAX_PICTURE_COUNT {
        return cases.iter().map(|case| case.size().to_string()).collect::<Vec<_>>().join(" + ");
    }
    let cells = cases.iter().map(|case| case.size().cells() as u64).sum();
    format!("{} cases of {} cells", format_count(cases.len() as u64), format_count(cells))
}
