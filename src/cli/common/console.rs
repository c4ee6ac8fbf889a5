//! Messages and progress, on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::CommandStatus;
use crate::format::escape_control_characters;

pub const SUCCESS_STYLE: Style = AnsiColor::Green.on_default().bold();
pub const FAILURE_STYLE: Style = AnsiColor::Red.on_default().bold();
pub const NOTE_STYLE: Style = AnsiColor::Yellow.on_default().bold();

/// Prints `message` with its control characters escaped. Write errors are ignored.
fn print_labelled(style: Style, label: &str, message: impl Display) {
    let lines: Vec<_> = message.to_string().lines().map(|line| escape_control_characters(line).into_owned()).collect();
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", lines.join("\n"));
}

pub fn print_note(message: impl Display) {
    print_labelled(NOTE_STYLE, "note", message);
}

pub fn print_error(message: impl Display) {
    print_labelled(FAILURE_STYLE, "error", message);
}

/// Prints `error` and returns its status. A broken pipe is a silent success.
pub fn report_error(error: &anyhow::Error) -> CommandStatus {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return CommandStatus::Success;
    }
    print_error(format_args!("{error:#}"));
    CommandStatus::Error
}

/// Ignores a broken pipe, so that a finished job keeps its own exit code.
pub fn ignore_broken_pipe(result: io::Result<()>) -> anyhow::Result<()> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error).context("cannot write the results"),
        _ => Ok(()),
    }
}

/// Creates a progress bar that is drawn only on a terminal, and cleared when dropped.
pub fn create_progress_bar(label: &str, count: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {human_pos}/{human_len}, {eta} left")
        .expect("the template is well formed");
    ProgressBar::new(count).with_style(style).with_prefix(label.to_owned()).with_finish(ProgressFinish::AndClear)
}
