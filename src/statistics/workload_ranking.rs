//! The ranks of some solvers on one workload.

use super::Sample;
use crate::record::{InputSummary, WorkloadName};

/// Some solvers on one workload. If it takes several inputs, each time is the sum over them.
#[derive(Clone, Debug)]
pub struct WorkloadRanking {
    pub name: WorkloadName,
    pub case_count: u64,
    /// The number of runs that it takes to solve all cases once.
    pub input_count: u64,
    /// The fastest first.
    pub ranks: Vec<SolverRank>,
}

/// One solver's result in a [`WorkloadRanking`].
#[derive(Clone, Debug)]
pub struct SolverRank {
    pub solver: String,
    /// From 1. A solver that cannot be told from the first of a rank shares that rank.
    pub rank: usize,
    /// The lower quartile, the median and the upper quartile of its wall-clock times.
    pub wall_ns: [f64; 3],
    /// The median of its CPU times.
    pub cpu_ns: f64,
    /// The maximum over its runs.
    pub peak_kib: u64,
}

impl WorkloadRanking {
    /// `ranks` is in the order of the solvers until `assign_ranks` sorts it.
    pub(super) fn new(input: &InputSummary, ranks: Vec<SolverRank>) -> Self {
        Self { name: input.workload.clone(), case_count: input.case_count, input_count: 1, ranks }
    }

    pub(super) fn can_merge(&self, other: &Self) -> bool {
        let [solvers, others] = [self, other].map(|ranking| ranking.ranks.iter().map(|rank| &rank.solver));
        self.name == other.name && solvers.eq(others)
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.case_count = self.case_count.saturating_add(other.case_count);
        self.input_count += other.input_count;
        for (rank, other) in self.ranks.iter_mut().zip(other.ranks) {
            rank.wall_ns.iter_mut().zip(other.wall_ns).for_each(|(sum, time)| *sum += time);
            rank.cpu_ns += other.cpu_ns;
            rank.peak_kib = rank.peak_kib.max(other.peak_kib);
        }
    }

    pub(super) fn assign_ranks(&mut self) {
        self.ranks.sort_by(|a, b| a.median_ns().total_cmp(&b.median_ns()));
        let mut leader = 0;
        for index in 0..self.ranks.len() {
            if self.ranks[index].is_clearly_slower_than(&self.ranks[leader]) {
                leader = index;
            }
            self.ranks[index].rank = leader + 1;
        }
    }

    /// The median of `rank` over the fastest solver's.
    pub fn ratio(&self, rank: &SolverRank) -> f64 {
        rank.median_ns() / self.ranks.first().unwrap_or(rank).median_ns()
    }
}

impl SolverRank {
    /// `samples` must not be empty.
    pub(super) fn new(solver: &str, samples: &[Sample]) -> Self {
        Self {
            solver: solver.into(),
            rank: 0,
            wall_ns: compute_quartiles(samples.iter().map(|sample| sample.usage.wall_ns.max(1))),
            cpu_ns: compute_quartiles(samples.iter().map(|sample| sample.usage.cpu_ns))[1],
            peak_kib: samples.iter().map(|sample| sample.usage.peak_kib).max().unwrap_or(0),
        }
    }

    /// The median of its wall-clock times.
    pub fn median_ns(&self) -> f64 {
        self.wall_ns[1]
    }

    /// Half the distance between the quartiles, as a fraction of the median.
    pub fn spread(&self) -> f64 {
        (self.wall_ns[2] - self.wall_ns[0]) / 2.0 / self.median_ns()
    }

    /// Whether the interquartile ranges are further apart than relinking a program can move them.
    fn is_clearly_slower_than(&self, other: &Self) -> bool {
        const MARGIN: f64 = 1.02;
        self.wall_ns[0] > MARGIN * other.wall_ns[2]
    }
}

/// Interpolated, as spreadsheets and pandas do it.
fn compute_quartiles(values: impl Iterator<Item = u64>) -> [f64; 3] {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    [0.25, 0.5, 0.75].map(|fraction| {
        let index = fraction * (values.len() - 1) as f64;
        let [below, above] = [index.floor(), index.ceil()].map(|index| values[index as usize] as f64);
        below + (above - below) * index.fract()
    })
}
