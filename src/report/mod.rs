//! Merging, cross-checking and summarising result files.
//!
//! ```text
//! rows ─┬─ cases ─▶ case_groups ─┬─▶ outline ─┬─▶ text: terminal, Markdown
//!       ├─ programs ─▶ verdicts ─┤  baseline  └─▶ page, with charts
//!       └─ jobs ─────────────────┘  failures
//! ```
//!
//! ```
//! use mazebench::record::CASE_COLUMNS;
//! use mazebench::report::Report;
//!
//! let row = "slash-every-2x2-n9,slash,every,2,2,,bitset,1,4,,,1,4,,,80,320,ok,v0.1.0,avx2,1";
//! let mut report = Report::default();
//! report.read("run.csv", format!("{}\n{row}\n", CASE_COLUMNS.join(",")).as_bytes())?;
//! assert_eq!(report.faults(), 0);
//! assert!(report.markdown().contains("| 4.00x |"));
//! # Ok::<(), mazebench::report::ReadError>(())
//! ```

mod axis;
mod baseline;
mod case_groups;
mod case_index;
mod cases;
mod charts;
mod failures;
mod jobs;
mod outline;
mod page;
mod plot;
mod programs;
mod text;
mod verdicts;

use std::io::Read;
use std::sync::OnceLock;

pub use charts::Chart;
use outline::Outline;

use crate::format::escape_control_characters;
use crate::model::Problem;
pub use crate::record::{CsvErrorKind, ReadError};
use crate::record::{ParsedRow, ProgramRow, Row, read_rows};

/// The merged content of some result files.
#[derive(Default)]
pub struct Report {
    files: Vec<String>,
    cases: cases::Cases,
    programs: programs::Programs,
    failures: failures::Failures,
    jobs: jobs::Jobs,
    warnings: Vec<String>,
    has_baseline_files: bool,
    max_regression: Option<f64>,
    /// Cleared whenever another field changes.
    outline: OnceLock<Outline>,
}

impl Report {
    /// Adds a CSV file of any command, using the current rayon pool. `name` appears in messages.
    ///
    /// After an error the report holds only some of the file's rows.
    pub fn read(&mut self, name: &str, file: impl Read + Send) -> Result<(), ReadError> {
        self.read_as(false, name, file)
    }

    /// The number of failing verdicts and disagreements. A program's runs with the same verdict count once.
    pub fn faults(&self) -> u64 {
        self.failures.count()
    }

    /// The number of rows that were cross-checked but not counted, because they repeat an earlier row's measurement.
    pub fn repeated_rows(&self) -> u64 {
        self.cases.repeated_row_count + self.programs.repeated_row_count
    }

    /// Whether the files hold every shard and row of their jobs. Format version 1 cannot show that a row is missing.
    pub fn is_complete(&self) -> bool {
        self.get_outline().gaps.is_empty()
    }

    /// Warnings about the files. Every output format includes them.
    pub fn warnings(&self) -> &[String] {
        &self.get_outline().warnings
    }

    /// Adds a file, as the baseline of the other files if `is_baseline`. Baseline files must be read first.
    pub(crate) fn read_as(&mut self, is_baseline: bool, name: &str, file: impl Read + Send) -> Result<(), ReadError> {
        let (name, mut has_rows) = (escape_control_characters(name), false);
        self.outline.take();
        self.files.push(name.to_string());
        self.has_baseline_files |= is_baseline;
        let may_be_truncated = read_rows(file, |rows| {
            has_rows |= !rows.is_empty();
            self.cases.prefetch(rows);
            rows.iter().try_for_each(|row| self.add_row(row, &name, is_baseline).map_err(|kind| kind.at_line(row.line)))
        })?;
        if !has_rows {
            self.jobs.add_empty_file(&name);
        }
        if may_be_truncated {
            self.warnings.push(format!("{name} has no final line end, so its last field may be truncated"));
        }
        Ok(())
    }

    fn add_row(&mut self, row: &ParsedRow, name: &str, is_baseline: bool) -> Result<(), CsvErrorKind> {
        let &ParsedRow { line, ref row, ref job } = row;
        let solver_hash = match row {
            Row::Case(row) => {
                self.failures.add_mismatch(self.cases.add_row(row, is_baseline, &self.files, line)?);
                row.solver_hash
            }
            Row::Program(row) => {
                let has_role = !self.has_baseline_files && row.role.as_deref() == Some(ProgramRow::BASELINE_ROLE);
                let locate = || format!("{name}:{line}");
                self.failures.add_run(self.programs.add_row(row, job, is_baseline || has_role, locate)?);
                row.solver_hash
            }
        };
        self.jobs.add_row(job, solver_hash, name, is_baseline)
    }

    /// Makes the report state whether a solver is slower than its baseline by more than the fraction `limit`.
    pub(crate) fn set_max_regression(&mut self, limit: Option<f64>) {
        self.outline.take();
        self.max_regression = limit;
    }

    /// Returns whether a regression exceeds the limit, or the reason why the results cannot show that.
    pub(crate) fn check_gate(&self) -> Result<bool, &str> {
        let Outline { comparisons, has_regression, .. } = self.get_outline();
        match comparisons.objections.first() {
            _ if self.max_regression.is_none() => Ok(false),
            Some(objection) => Err(objection),
            None if comparisons.all.is_empty() => Err("no timed solver has a baseline; give one with --baseline"),
            None => Ok(*has_regression),
        }
    }

    fn get_outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::new(self))
    }
}

/// Returns the index of `problem` in [`Problem::ALL`], which is the order of every table.
fn find_problem_index(problem: &Problem) -> usize {
    Problem::ALL.into_iter().take_while(|other| other.name != problem.name).count()
}
