//! The ranks of solvers on all workloads, as a table with remarks.

use std::collections::{BTreeMap, HashMap};

use super::BenchmarkRuns;
use super::workload_ranking::{SolverRank, WorkloadRanking};
use crate::format::{TextTable, format_count, format_duration, format_memory, format_quantity, format_significant};
use crate::record::{RunOutcome, SolverId, WorkloadName};

pub(crate) struct Ranking {
    /// Inputs that were run by different sets of solvers are separate entries, so every entry has common cases only.
    pub workloads: Vec<WorkloadRanking>,
    /// The median start-up time of each solver.
    start_up_ns: HashMap<String, f64>,
    rejected: Vec<(String, RunOutcome)>,
}

impl Ranking {
    pub fn new(runs: &BenchmarkRuns) -> Self {
        let get_name = |solver| SolverId::format_among(solver, runs.solvers.keys());
        let names: HashMap<_, _> = runs.iterate_correct_solvers().map(|solver| (solver, get_name(solver))).collect();
        let (mut workloads, mut start_up_ns) = (Vec::<WorkloadRanking>::new(), HashMap::new());
        for ((input, _), samples) in &runs.samples {
            let ranks =
                samples.iter().filter_map(|(solver, samples)| Some(SolverRank::new(names.get(solver)?, samples)));
            let ranking = WorkloadRanking::new(input, ranks.collect());
            if input.workload == WorkloadName::StartUp {
                start_up_ns.extend(ranking.ranks.iter().map(|rank| (rank.solver.clone(), rank.median_ns())));
            } else if let Some(known) = workloads.iter_mut().rfind(|known| known.can_merge(&ranking)) {
                known.merge(ranking);
            } else if !ranking.ranks.is_empty() {
                workloads.push(ranking);
            }
        }
        workloads.iter_mut().for_each(WorkloadRanking::assign_ranks);
        let rejected = runs.solvers.iter().filter(|(solver, _)| !names.contains_key(solver));
        Self {
            workloads,
            start_up_ns,
            rejected: rejected.map(|(solver, &outcome)| (get_name(solver), outcome)).collect(),
        }
    }

    /// Lists the ranks on each workload, then the solvers that have none.
    pub fn to_table(&self) -> TextTable {
        let header = ["workload", "solver", "rank", "cases", "median", "spread", "cpu", "peak", "ratio", "verdict"];
        let mut table = TextTable::new(2, header);
        for workload in &self.workloads {
            for (index, rank) in workload.ranks.iter().enumerate() {
                table.rows.push(vec![
                    if index == 0 { workload.name.to_string() } else { String::new() },
                    rank.solver.clone(),
                    rank.rank.to_string(),
                    format_count(workload.case_count),
                    format_duration(rank.median_ns()),
                    format!("±{:.1}%", 100.0 * rank.spread()),
                    format_duration(rank.cpu_ns),
                    if rank.peak_kib == 0 { "-".into() } else { format_memory(rank.peak_kib) },
                    format_significant(workload.ratio(rank)) + "x",
                    RunOutcome::OK.to_string(),
                ]);
            }
        }
        for (index, (solver, outcome)) in self.rejected.iter().enumerate() {
            let labels = [if index == 0 { "not ranked" } else { "" }, solver];
            table.rows.push(labels.into_iter().chain(["-"; 7]).chain([outcome.name()]).map(String::from).collect());
        }
        table
    }

    /// Returns the geometric means, and caveats about ties and start-up times.
    pub fn list_remarks(&self) -> Vec<String> {
        let mut caveats = BTreeMap::<String, Vec<String>>::new();
        for workload in &self.workloads {
            let mut add_caveat = |caveat| caveats.entry(caveat).or_default().push(workload.name.to_string());
            for tied in workload.ranks.chunk_by(|a, b| a.rank == b.rank).filter(|tied| tied.len() > 1) {
                add_caveat(format!("{} cannot be told apart", join_names(tied)));
            }
            let is_mostly_start_up = |rank: &&SolverRank| {
                let start_up_ns = self.start_up_ns.get(&rank.solver).unwrap_or(&0.0) * workload.input_count as f64;
                2.0 * start_up_ns > rank.median_ns()
            };
            let names = join_names(workload.ranks.iter().filter(is_mostly_start_up));
            if !names.is_empty() {
                add_caveat(format!("Process start-up is most of what was measured for {names}"));
            }
        }
        let total_count = self.workloads.len();
        let format_caveat = |(caveat, workloads): (String, Vec<String>)| match workloads.len() {
            count if count > 1 && count == total_count => format!("{caveat} on all {count} workloads."),
            1..=3 => format!("{caveat} on {}.", workloads.join(", ")),
            count => format!("{caveat} on {count} of {total_count} workloads."),
        };
        self.format_geometric_means().into_iter().chain(caveats.into_iter().map(format_caveat)).collect()
    }

    /// Formats the geometric mean of each solver's ratios, if every solver ran every workload.
    fn format_geometric_means(&self) -> Option<String> {
        let (mut logarithms, count) = (BTreeMap::<&str, Vec<f64>>::new(), self.workloads.len());
        for (workload, rank) in self.workloads.iter().flat_map(|it| it.ranks.iter().map(move |rank| (it, rank))) {
            logarithms.entry(&rank.solver).or_default().push(workload.ratio(rank).ln());
        }
        if count < 2 || logarithms.len() < 2 || logarithms.values().any(|all| all.len() < count) {
            return None;
        }
        let mut means: Vec<_> =
            logarithms.iter().map(|(name, all)| (all.iter().sum::<f64>() / count as f64, name)).collect();
        means.sort_by(|a, b| a.0.total_cmp(&b.0));
        let entries =
            means.iter().map(|(mean, name)| format!("{name} {}x", format_significant((mean - means[0].0).exp())));
        let entries = entries.collect::<Vec<_>>().join(", ");
        Some(format!("Geometric mean over {}: {entries}.", format_quantity(count as u64, "workload")))
    }
}

/// Formats the solvers as `a, b and c`, sorted by name.
fn join_names<'a>(ranks: impl IntoIterator<Item = &'a SolverRank>) -> String {
    let mut names: Vec<_> = ranks.into_iter().map(|rank| rank.solver.as_str()).collect();
    names.sort_unstable();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
