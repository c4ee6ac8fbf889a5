//! `judge` and `check`, and the suite `core`.
#![cfg(feature = "cli")]

mod check;
#[path = "../common/mod.rs"]
mod common;
mod core_suite;
#[cfg(unix)]
mod grading;
mod test_files;

use common::{CommandOutput, TestDirectory};

/// Runs `judge`. On Linux it must find the sandbox available.
fn judge(directory: &TestDirectory, arguments: &str) -> CommandOutput {
    let flag = if cfg!(target_os = "linux") { "" } else { "--no-sandbox" };
    directory.run(&format!("judge {arguments} {flag}"))
}

/// Returns the table row of `solver` without its name, with single spaces between the cells.
fn find_row(output: &CommandOutput, solver: &str) -> String {
    let row = output.stdout.lines().find_map(|line| line.strip_prefix(solver)?.strip_prefix("  "));
    row.unwrap_or_else(|| panic!("no row for {solver}: {output:#?}")).split_whitespace().collect::<Vec<_>>().join(" ")
}
