//! Partitioning cases by the series that timed them, so that solvers are compared on common cases only.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::cases::Cases;
use super::find_problem_index;
use super::outline::{Section, qualify};
use crate::format::{TextTable, format_count, format_duration, format_quantity};
use crate::model::Problem;
use crate::record::Timings;

const MAX_LISTED_GROUPS: usize = 64;

/// The cases that exactly one set of series has timed.
pub(super) struct CaseGroup {
    pub problem: &'static Problem,
    /// In an order that is independent of the files, with each reference after its solvers.
    pub series: Vec<u16>,
    /// Indices of case entries.
    pub cases: Vec<u32>,
}

/// Returns the groups by problem, and those with more series or more cases first.
pub(super) fn find_groups(cases: &Cases) -> Vec<CaseGroup> {
    let mut by_series = IndexMap::<Vec<u16>, Vec<u32>>::new();
    let (mut timed, mut last_index) = (Vec::new(), 0);
    for (case, entry) in (0..).zip(&cases.index.entries) {
        timed.clear();
        timed.extend(cases.index.iterate_times(entry).map(|(series, _)| series));
        timed.sort_unstable_by_key(|&series| (cases.get_series(series).problem.name, series));
        // One grid can be a case of several problems.
        for series in timed.chunk_by(|&a, &b| cases.get_series(a).problem.name == cases.get_series(b).problem.name) {
            if by_series.get_index(last_index).is_none_or(|(last, _)| last != series) {
                let entry = by_series.entry(series.into());
                last_index = entry.index();
                entry.or_default();
            }
            by_series[last_index].push(case);
        }
    }
    let get_key = |&series: &u16| {
        let series = cases.get_series(series);
        (!series.solver.is_baseline, &series.provenance, series.solver.hash, series.is_reference(), &series.solver.name)
    };
    let create_group = |(mut series, members): (Vec<u16>, _)| {
        series.sort_by_key(get_key);
        CaseGroup { problem: cases.get_series(series[0]).problem, series, cases: members }
    };
    let mut groups: Vec<_> = by_series.into_iter().map(create_group).collect();
    groups.sort_by_cached_key(|CaseGroup { problem, series, cases }| {
        (
            find_problem_index(problem),
            Reverse((series.len(), cases.len())),
            series.iter().map(get_key).collect::<Vec<_>>(),
        )
    });
    groups
}

/// Returns the tables of times, totals and slowest cases.
pub(super) fn list_case_sections(cases: &Cases, groups: &[CaseGroup]) -> Vec<Section> {
    let mut totals = TextTable::new(1, ["problem", "cases", "checked", "cells", "largest"]);
    let mut slowest = TextTable::new(3, ["problem", "case", "solver", "time"]);
    for (problem, sums) in cases.iterate_problems() {
        let counts = [sums.case_count, sums.checked_count, sums.cell_count, sums.largest.into()];
        totals.rows.push([problem.to_string()].into_iter().chain(counts.map(format_count)).collect());
        for (nanos, id, series) in &sums.slowest {
            let solver = format_series(cases, *series);
            slowest.rows.push(vec![problem.to_string(), id.clone(), solver, format_duration(*nanos as f64)]);
        }
    }
    vec![create_time_section(cases, groups), Section::new("Cases", totals), Section::new("Slowest cases", slowest)]
}

/// Formats the solver of `series`, with whatever distinguishes it from the other series.
pub(super) fn format_series(cases: &Cases, series: u16) -> String {
    let series = cases.get_series(series);
    let name = series.solver.format_among(cases.series.iter().map(|it| &it.solver));
    qualify(&name, &series.provenance, cases.series.iter().map(|it| &it.provenance))
}

fn create_time_section(cases: &Cases, groups: &[CaseGroup]) -> Section {
    let header = ["problem", "solver", "measured on", "cases", "median", "p99", "ns/cell", "vs reference"];
    let mut table = TextTable::new(3, header);
    for group in groups.iter().take(MAX_LISTED_GROUPS) {
        let cell_count = group.cases.iter().map(|&case| u64::from(cases.index.get_entry(case).cell_count)).sum();
        let summarize = |&series: &u16| {
            let mut timings = Timings::default();
            cases.index.iterate_cases(&group.cases, series).for_each(|(_, nanos)| timings.add(nanos));
            (cases.get_series(series), timings)
        };
        let all: Vec<_> = group.series.iter().map(summarize).collect();
        for (index, (series, timings)) in all.iter().enumerate() {
            let reference = all.iter().find(|(other, _)| other.is_reference_of(series)).map(|(_, timings)| timings);
            let labels = [
                if index == 0 { group.problem.to_string() } else { String::new() },
                series.solver.format_among(cases.series.iter().map(|it| &it.solver)),
                series.provenance.format_difference(cases.series.iter().map(|it| &it.provenance)),
                format_count(group.cases.len() as u64),
            ];
            table.rows.push([labels, timings.format_cells(cell_count, reference)].concat());
        }
    }
    let mut section = Section::new("Time for a case", table.without_empty_columns());
    if groups.len() > cases.iterate_problems().count() {
        section.remarks.push("The solvers in one block ran the same cases. Other blocks are not comparable.".into());
    }
    if groups.len() > MAX_LISTED_GROUPS {
        let count = (groups.len() - MAX_LISTED_GROUPS) as u64;
        section.remarks.push(format!("The table omits {}.", format_quantity(count, "more block")));
    }
    section
}
