//! The `report` command.

use std::io::Write;
use std::path::PathBuf;

use crate::format::format_quantity;
use crate::report::{ReadError, Report};
use anyhow::{anyhow, bail, ensure};

use crate::cli::common::output::{FileKind, ForceFlag, Output};
use crate::cli::common::{CommandStatus, console, files};

/// Merge, cross-check and summarise result files
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazebench report results/*.csv --html report.html
  mazebench report shard-1.csv shard-2.csv --markdown
  mazebench report --baseline old.csv new.csv --max-regression 5%
  mazebench report scaling.csv --chart size-slash > size.svg")]
pub struct Args {
    /// CSV files that run, solve, stress, bench or judge wrote
    #[arg(value_name = "CSV", required = true)]
    files: Vec<PathBuf>,
    /// Compare the times with those in this file; repeat the flag for several shards
    #[arg(long, value_name = "CSV")]
    baseline: Vec<PathBuf>,
    /// Exit 1 if a solver is slower than its baseline by more than this, as in 5%
    #[arg(long, value_name = "PERCENT", value_parser = parse_percentage)]
    max_regression: Option<f64>,
    /// Do not exit 1 for missing shards or rows
    #[arg(long)]
    allow_partial: bool,
    /// Also write one self-contained page, with charts and pictures
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print Markdown instead of terminal tables
    #[arg(long)]
    markdown: bool,
    /// Print one chart as SVG instead of the tables: ratio-, ranking-, size-, family- or density-PROBLEM
    #[arg(long, value_name = "NAME", conflicts_with = "markdown")]
    chart: Option<String>,
    #[command(flatten)]
    overwrite: ForceFlag,
}

impl Args {
    pub fn run(self) -> anyhow::Result<CommandStatus> {
        let inputs = [&self.baseline[..], &self.files].concat();
        let open_page = |path: &PathBuf| Output::open(path, FileKind::Html, self.overwrite.force, &inputs);
        let page = self.html.as_ref().map(open_page).transpose()?;
        let page_is_printed = page.as_ref().is_some_and(Output::is_stdout);
        let is_terminal_text = !self.markdown && self.chart.is_none();
        ensure!(!page_is_printed || is_terminal_text, "--html and --markdown or --chart cannot share standard output");
        let report = self.read(&inputs)?;
        let text = match &self.chart {
            Some(name) => find_chart(&report, name)?,
            None if self.markdown => report.markdown(),
            None if page_is_printed => report.html(),
            None => report.terminal(),
        };
        let saved = page.filter(|_| !page_is_printed).map(|page| page.save(report.html().as_bytes())).transpose()?;
        console::ignore_broken_pipe(anstream::stdout().write_all(text.as_bytes()))?;

        if page_is_printed || !is_terminal_text {
            report.warnings().iter().for_each(console::print_note);
        }
        if report.repeated_rows() > 0 {
            let rows = format_quantity(report.repeated_rows(), "repeated row");
            console::print_note(format_args!("{rows}: cross-checked, but not counted again"));
        }
        if let Some(path) = saved.and(self.html) {
            console::print_note(format_args!("the page is in {}", files::format_name(&path)));
        }
        let has_failed = report.faults() > 0
            || !self.allow_partial && !report.is_complete()
            || report.check_gate().map_err(|reason| anyhow!("cannot apply --max-regression: {reason}"))?;
        if self.chart.is_some() && has_failed {
            console::print_note("the results have a failure, a gap or a regression; without --chart it is listed");
        }
        Ok(CommandStatus::from_failure(has_failed))
    }

    /// Reads `inputs`, which starts with the baseline files.
    fn read(&self, inputs: &[PathBuf]) -> anyhow::Result<Report> {
        let stdin_count = inputs.iter().filter(|path| files::is_standard_stream(path)).count();
        ensure!(stdin_count < 2, "standard input can be read only once");
        let mut report = Report::default();
        report.set_max_regression(self.max_regression);
        for (index, path) in inputs.iter().enumerate() {
            let name = files::format_name(path);
            report.read_as(index < self.baseline.len(), &name, files::open(path)?).map_err(|error| match error {
                ReadError::Io(error) => anyhow!(error).context(format!("cannot read {name}")),
                error => anyhow!("{name}:{error}"),
            })?;
        }
        Ok(report)
    }
}

/// Parses `5%` as 0.05. A number without `%` is refused, because `0.05` could mean either.
pub fn parse_percentage(text: &str) -> anyhow::Result<f64> {
    let percent = text.strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok());
    let percent = percent.filter(|percent| percent.is_finite() && *percent >= 0.0);
    percent.map(|percent| percent / 100.0).ok_or_else(|| anyhow!("expected a percentage of at least 0, such as 5%"))
}

fn find_chart(report: &Report, name: &str) -> anyhow::Result<String> {
    let charts = report.charts();
    let names: Vec<_> = charts.iter().map(|chart| chart.name.as_str()).collect();
    match charts.iter().find(|chart| chart.name == name) {
        Some(chart) => Ok(chart.svg.clone()),
        None if names.is_empty() => bail!("these files have too few rows for any chart"),
        None => bail!("these files give no chart named {name:?}; they give {}", names.join(", ")),
    }
}
