//! The content of a report, independent of the output format.

use std::collections::BTreeSet;

use super::Report;
use super::baseline::Comparisons;
use super::case_groups::{CaseGroup, find_groups, list_case_sections};
use super::jobs::Gap;
use super::verdicts::list_verdict_sections;
use crate::format::{TextTable, format_count, format_quantity};
use crate::model::Problem;
use crate::record::Provenance;
use crate::statistics::{Comparison, GateResult, Ranking};

pub(super) struct Outline {
    /// The result in one sentence.
    pub headline: String,
    /// Sentences that support the headline.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    pub gaps: Vec<Gap>,
    pub comparisons: Comparisons,
    pub has_regression: bool,
    pub groups: Vec<CaseGroup>,
    /// The tables in the order of every output format. Failures are listed before `case_sections`.
    pub comparison_sections: Vec<Section>,
    pub program_sections: Vec<Section>,
    pub case_sections: Vec<Section>,
}

pub(super) struct Section {
    pub title: String,
    pub table: TextTable,
    pub remarks: Vec<String>,
    /// Whether every column but the first is a test, and holds verdicts.
    pub is_matrix: bool,
}

impl Section {
    pub fn new(title: impl Into<String>, table: TextTable) -> Self {
        Self { title: title.into(), table, remarks: Vec::new(), is_matrix: false }
    }
}

impl Outline {
    pub fn new(report: &Report) -> Self {
        let groups = find_groups(&report.cases);
        let comparisons = report.compare(&groups);
        let (filled, gaps): (Vec<_>, Vec<_>) = report.jobs.find_gaps().into_iter().partition(|gap| gap.is_filled);
        let filled = filled.into_iter().map(|gap| format!("{}; a complete rerun is among the files", gap.text));
        let warnings = report.warnings.iter().chain(&comparisons.objections).cloned().chain(filled).collect();
        let can_gate = !comparisons.all.is_empty() && comparisons.objections.is_empty();
        let gate = report.max_regression.filter(|_| can_gate).map(|limit| GateResult::new(&comparisons.all, limit));
        let has_regression = gate.as_ref().is_some_and(|gate| gate.has_regression);

        // The first sentence is the headline: a failure or a gap, else the gate, else the only comparison.
        let summaries = comparisons.all.iter().map(Comparison::format_summary);
        let mut notes: Vec<_> = gate.map(|gate| gate.summary).into_iter().chain(summaries).collect();
        let has_answer = report.max_regression.is_some() && can_gate || comparisons.all.len() == 1;
        let index = if has_answer && report.faults() == 0 && gaps.is_empty() { notes.len() } else { 0 };
        notes.insert(index, format_totals(report, gaps.is_empty()));
        notes.extend(format_provenance(report));

        let comparison_sections =
            comparisons.all.iter().map(|it| Section::new(it.format_title(), it.to_table())).collect();
        let program_sections = list_verdict_sections(&report.programs).into_iter().chain(iterate_rankings(report));
        let has_rows = |section: &Section| !section.table.rows.is_empty();
        Self {
            headline: notes.remove(0),
            notes,
            warnings,
            gaps,
            comparisons,
            has_regression,
            comparison_sections,
            program_sections: program_sections.filter(has_rows).collect(),
            case_sections: list_case_sections(&report.cases, &groups).into_iter().filter(has_rows).collect(),
            groups,
        }
    }
}

fn format_totals(report: &Report, is_complete: bool) -> String {
    let all_totals = || report.cases.iterate_problems().map(|(_, totals)| totals);
    let case_count: u64 = all_totals().map(|totals| totals.case_count).sum();
    let amounts = [(case_count, "case"), (report.programs.run_count, "program run")];
    let amounts: Vec<_> =
        amounts.into_iter().filter(|it| it.0 > 0).map(|(count, noun)| format_quantity(count, noun)).collect();
    let mut scope = if amounts.is_empty() { String::new() } else { format!(" in {}", amounts.join(" and ")) };
    if let unchecked_count @ 1.. = case_count - all_totals().map(|totals| totals.checked_count).sum::<u64>() {
        scope += &format!("; {} unchecked", format_count(unchecked_count));
    }
    match (is_complete, report.faults()) {
        (true, 0) => format!("No failures{scope}."),
        (true, count) => format!("{}{scope}.", format_quantity(count, "failure")),
        (false, count) => format!("Incomplete results: {}{scope}.", format_quantity(count, "failure")),
    }
}

fn format_provenance(report: &Report) -> Option<String> {
    let all = report.cases.series.iter().map(|series| &series.provenance).chain(&report.programs.provenances);
    let all: Vec<_> = all.collect::<BTreeSet<_>>().into_iter().map(Provenance::to_string).collect();
    let caveat =
        if report.jobs.has_version_1_rows { " Format version 1 cannot show whether rows are missing." } else { "" };
    (!all.is_empty()).then(|| format!("Measured by mazebench {}.{caveat}", all.join("; ")))
}

fn iterate_rankings(report: &Report) -> impl Iterator<Item = Section> {
    let all = &report.programs.benchmarks;
    all.iter().map(|((problem, provenance), runs)| {
        let title =
            qualify(&format!("Ranking on {}", Problem::ALL[*problem]), provenance, all.keys().map(|(_, it)| it));
        let ranking = Ranking::new(runs);
        Section { remarks: ranking.list_remarks(), ..Section::new(title, ranking.to_table()) }
    })
}

/// Appends to `name` the parts of `provenance` that distinguish it among `all`.
pub(super) fn qualify<'a>(
    name: &str,
    provenance: &Provenance,
    all: impl Iterator<Item = &'a Provenance<'static>>,
) -> String {
    match provenance.format_difference(all) {
        difference if difference.is_empty() => name.into(),
        difference => format!("{name} ({difference})"),
    }
}
