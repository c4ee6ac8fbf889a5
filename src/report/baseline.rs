//! Matching each solver with its baseline, and comparing their stored times.

use std::collections::{BTreeMap, BTreeSet};

use super::Report;
use super::case_groups::CaseGroup;
use super::cases::Cases;
use crate::format::format_count;
use crate::model::Problem;
use crate::record::{Provenance, SolverId};
use crate::statistics::{BenchmarkRuns, Comparison, RatioEstimate, WorkloadRatio};

#[derive(Default)]
pub(super) struct Comparisons {
    pub all: Vec<Comparison>,
    /// The reasons why a gate would be meaningless.
    pub objections: BTreeSet<String>,
}

/// The times of one solver on one problem with one provenance.
struct Side<'a> {
    problem: &'static Problem,
    solver: &'a SolverId,
    provenance: &'a Provenance<'static>,
    times: Times<'a>,
}

#[derive(Clone, Copy)]
enum Times<'a> {
    Runs(&'a BenchmarkRuns),
    Series(u16),
}

impl Report {
    pub(super) fn compare(&self, groups: &[CaseGroup]) -> Comparisons {
        let (sides, mut result) = (self.list_sides(), Comparisons::default());
        // Without baseline files, only `bench --baseline` marks a solver as the baseline.
        let is_interleaved = !self.has_baseline_files;
        let (baselines, candidates): (Vec<_>, Vec<_>) = sides.iter().partition(|side| side.solver.is_baseline);
        let mut unmatched: BTreeSet<_> = sides.iter().map(|side| (side.problem.name, side.solver)).collect();
        for (&old, &new) in candidates.iter().flat_map(|new| baselines.iter().map(move |old| (old, new))) {
            if old.problem != new.problem || !is_interleaved && !are_counterparts(old, new, &sides) {
                continue;
            }
            let (workloads, has_same_inputs) = match (old.times, new.times) {
                (Times::Runs(a), Times::Runs(b)) => {
                    BenchmarkRuns::compare([(a, old.solver), (b, new.solver)], is_interleaved)
                }
                (Times::Series(a), Times::Series(b)) => compare_series(&self.cases, groups, [a, b]),
                _ => continue,
            };
            let Some(comparison) = Comparison::new(new.problem, [old.solver, new.solver], workloads, is_interleaved)
            else {
                continue;
            };
            if !is_interleaved && !new.provenance.is_same_machine(old.provenance) {
                let (old, new) = (old.provenance, new.provenance);
                result.objections.insert(format!(
                    "the machines differ or are unknown: the baseline has {old}; the new results have {new}"
                ));
            }
            if !is_interleaved && !has_same_inputs {
                let title = comparison.format_title();
                result.objections.insert(format!("the inputs differ for {title}; only the common ones are compared"));
            }
            unmatched.retain(|&(problem, solver)| {
                problem != new.problem.name || solver != old.solver && solver != new.solver
            });
            result.all.push(comparison);
        }
        for (problem, solver) in unmatched.into_iter().filter(|_| !is_interleaved) {
            let name = solver.format_among([]);
            result
                .objections
                .insert(format!("{name} on {problem} has no counterpart with 3 or more times on the same inputs"));
        }
        result
    }

    fn list_sides(&self) -> Vec<Side<'_>> {
        let benchmarks = self.programs.benchmarks.iter().flat_map(|((problem, provenance), runs)| {
            let (problem, times) = (Problem::ALL[*problem], Times::Runs(runs));
            runs.iterate_correct_solvers().map(move |solver| Side { problem, solver, provenance, times })
        });
        let series = (0..).zip(&self.cases.series).filter(|(_, series)| !series.is_reference()).map(|(index, it)| {
            Side { problem: it.problem, solver: &it.solver, provenance: &it.provenance, times: Times::Series(index) }
        });
        benchmarks.chain(series).collect()
    }
}

/// Whether `old` has the name of `new`, or is the only baseline solver without a namesake while `new` has none either.
fn are_counterparts(old: &Side, new: &Side, all: &[Side]) -> bool {
    let list_names = |is_baseline| -> BTreeSet<_> {
        let sides = all.iter().filter(|side| side.problem == new.problem && side.solver.is_baseline == is_baseline);
        sides.map(|side| &side.solver.name).collect()
    };
    old.solver.name == new.solver.name || {
        let (old_names, new_names) = (list_names(true), list_names(false));
        !old_names.contains(&new.solver.name) && old_names.difference(&new_names).eq([&&old.solver.name])
    }
}

/// Pairs the times of two series by case. Also returns whether neither has other cases.
///
/// A workload is one family within a factor of 100 in size, so that a change to its largest cases is not trimmed away.
fn compare_series(cases: &Cases, groups: &[CaseGroup], series: [u16; 2]) -> (Vec<WorkloadRatio>, bool) {
    let (mut workloads, mut has_same_cases) = (BTreeMap::<_, Vec<_>>::new(), true);
    for group in groups {
        let [has_old, has_new] = series.map(|series| group.series.contains(&series));
        has_same_cases &= has_old == has_new;
        let members = if has_old && has_new { &group.cases[..] } else { &[] };
        let [old, new] = series.map(|series| cases.index.iterate_cases(members, series));
        for ((case, old), (_, new)) in old.zip(new) {
            let key = (&cases.families[usize::from(case.family)], case.cell_count.ilog(100));
            workloads.entry(key).or_default().push([old, new]);
        }
    }
    let ratios = workloads.into_iter().filter_map(|((family, class), pairs)| {
        let [min, max] = [100u64.pow(class), 100u64.pow(class + 1) - 1].map(format_count);
        let (name, case_count) = (format!("{family}, {min}-{max} cells"), pairs.len() as u64);
        Some(WorkloadRatio { name, case_count, estimate: RatioEstimate::from_pairs(pairs)? })
    });
    let mut ratios: Vec<_> = ratios.collect();
    WorkloadRatio::add_variance_between(&mut ratios);
    (ratios, has_same_cases)
}
