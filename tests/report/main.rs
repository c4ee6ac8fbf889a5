//! `bench` and `report`.

mod baselines;
mod bench;
mod browser;
#[path = "../common/mod.rs"]
mod common;
mod completeness;
mod merging;
mod output_formats;
mod programs;
mod spreadsheets;
mod verdicts;

use common::TestDirectory;

/// A directory with `run.csv`: 40 small cases of each puzzle.
fn create_run_directory() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.run("run --cases 40 --size 1-12x1-12 --csv run.csv").assert_exit_code(0);
    directory
}

/// A CSV without quotes, with these fields of one line, from 1, replaced.
fn edit_row(csv: &str, line: usize, changes: &[(&str, &str)]) -> String {
    let mut rows: Vec<Vec<_>> = csv.lines().map(|row| row.split(',').collect()).collect();
    for (column, value) in changes {
        let index = rows[0].iter().position(|name| name == column).unwrap();
        rows[line - 1][index] = value;
    }
    rows.iter().map(|row| row.join(",") + "\n").collect()
}

/// The cells of each row of the terminal table under this title.
fn parse_table(report: &str, title: &str) -> Vec<Vec<String>> {
    let rows = report.lines().skip_while(|line| *line != title).skip(2).take_while(|line| !line.is_empty());
    rows.map(|row| row.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).map(String::from).collect()).collect()
}
