//! The cases that `bench` times.

use crate::puzzles::Puzzle;
use crate::workload::{Plan, Selection, WorkloadError};

pub enum BenchmarkCases<P: 'static> {
    Plan(Plan<P>),
    File { name: String, grids: Vec<P> },
}

impl<P: Puzzle> BenchmarkCases<P> {
    /// Plans `selection`. Unless it sets a case count or a suite, there are few enough cases to run many times.
    pub fn select(mut selection: Selection, accepts_multiple_cases: bool) -> Result<Self, WorkloadError> {
        const MAX_CELL_COUNT: f64 = 8e6;
        const MAX_PROCESS_COUNT: u64 = 40;
        if selection.suite.is_some() {
            return selection.plan().map(Self::Plan);
        }
        if selection.family.is_none() && selection.sizes.is_none() && selection.density.is_none() {
            selection.suite = Some(include_str!("workloads.toml").parse()?);
        }
        let plan = selection.plan::<P>()?;
        let cell_count: f64 = plan.workloads().map(|(it, _)| it.cases() as f64 * it.sizes().mean_cells()).sum();
        let max_count = (plan.total() as f64 * (MAX_CELL_COUNT / cell_count).min(1.0)).ceil() as u64;
        selection.cases.get_or_insert(if accepts_multiple_cases {
            max_count
        } else {
            max_count.min(MAX_PROCESS_COUNT)
        });
        selection.plan().map(Self::Plan)
    }

    /// Returns the number of cases in this shard, and in all shards.
    pub fn count(&self) -> [u64; 2] {
        match self {
            Self::Plan(plan) => [plan.len(), plan.total()],
            Self::File { grids, .. } => [grids.len() as u64; 2],
        }
    }
}
