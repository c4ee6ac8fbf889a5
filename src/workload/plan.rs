//! Case numbering, which lets any case be generated independently of the others.

use std::num::NonZero;
use std::str::FromStr;

use super::{Case, Workload, WorkloadError};
use crate::generate::{Random, Stream};
use crate::puzzles::Puzzle;

/// Shard `I` of `N`: every `N`th case, so that each shard has the same mix of workloads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    offset: u32,
    count: u32,
}

impl Shard {
    /// All cases.
    pub const WHOLE: Self = Self { offset: 0, count: 1 };

    /// Returns shard `number` of `count`, or `None` unless `number` is in `1..=count`.
    pub fn new(number: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&number).then(|| Self { offset: number - 1, count })
    }

    /// The `I` of `I/N`, from 1.
    pub fn number(self) -> u32 {
        self.offset + 1
    }

    /// The `N` of `I/N`.
    pub fn count(self) -> u32 {
        self.count
    }
}

impl FromStr for Shard {
    type Err = WorkloadError;

    fn from_str(text: &str) -> Result<Self, WorkloadError> {
        let parse = |(number, count): (&str, &str)| Self::new(number.parse().ok()?, count.parse().ok()?);
        text.split_once('/').and_then(parse).ok_or_else(|| WorkloadError::Shard(text.into()))
    }
}

/// The cases of one puzzle that a job processes, numbered from 0 across all shards.
#[derive(Clone, Debug)]
pub struct Plan<P: 'static> {
    workloads: Vec<Workload<P>>,
    /// The number of each workload's first case, followed by the total.
    starts: Vec<u64>,
    seed: u64,
    shard: Shard,
}

impl<P: Puzzle> Plan<P> {
    /// Creates a plan that concatenates `workloads`.
    pub fn new(mut workloads: Vec<Workload<P>>, seed: u64, shard: Shard) -> Self {
        workloads.retain(|workload| workload.case_count > 0);
        let mut starts = vec![0u64];
        for (index, workload) in workloads.iter().enumerate() {
            starts.push(starts[index].saturating_add(workload.case_count));
        }
        Self { workloads, starts, seed, shard }
    }

    /// Creates a plan of a single case.
    pub fn of_case(case: Case<P>) -> Self {
        Self::new(vec![Workload::of_case(case)], 0, Shard::WHOLE)
    }

    /// The number of cases in all shards together.
    pub fn total(&self) -> u64 {
        self.starts[self.workloads.len()]
    }

    /// The number of cases in this shard.
    pub fn len(&self) -> u64 {
        self.total().saturating_sub(self.shard.offset.into()).div_ceil(self.shard.count.into())
    }

    /// Whether this shard has no case.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// This shard's cases in order, each with its number.
    pub fn cases(&self) -> impl Iterator<Item = (u64, Case<P>)> + Send + '_ {
        self.workloads().flat_map(|(_, cases)| cases)
    }

    /// This shard's cases in order, grouped into inputs as the suite's `cases_per_input` specifies.
    pub fn inputs(&self) -> impl Iterator<Item = Vec<Case<P>>> + Send + '_ {
        let cases = self.workloads().flat_map(|(workload, cases)| cases.map(|(_, case)| (workload.grouping, case)));
        let mut cases = cases.peekable();
        std::iter::from_fn(move || {
            let grouping = cases.peek()?.0;
            let group = std::iter::from_fn(|| cases.next_if(|(next, _)| *next == grouping).map(|(_, case)| case));
            Some(group.take(grouping.cases_per_input.map_or(1, NonZero::get)).collect())
        })
    }

    /// Each workload, with this shard's cases of it.
    pub fn workloads(
        &self,
    ) -> impl Iterator<Item = (&Workload<P>, impl Iterator<Item = (u64, Case<P>)> + Clone + Send + '_)> + Send {
        self.workloads.iter().zip(self.starts.array_windows()).map(move |(workload, &[start, end])| {
            let (offset, stride) = (u64::from(self.shard.offset), u64::from(self.shard.count));
            let first = start.saturating_add((offset + stride - start % stride) % stride);
            let case = move |number| workload.get_case(self.seed, number - start, number);
            (workload, (first..end).step_by(stride as usize).map(move |number| (number, case(number))))
        })
    }
}

/// Distributes `total` cases in proportion to the workloads' case counts. `seed` randomizes the rounding.
pub(super) fn apportion<P: Puzzle>(workloads: &mut [Workload<P>], total: u64, seed: u64) {
    let total_weight: u128 = workloads.iter().map(|workload| u128::from(workload.case_count)).sum();
    let offset = u128::from(Random::new(seed, 0, Stream::Mix).next_word()) % total_weight.max(1);
    let (mut cumulative_weight, mut assigned_count) = (0, 0);
    for workload in workloads {
        cumulative_weight += u128::from(workload.case_count);
        let cumulative_count = ((cumulative_weight * u128::from(total) + offset) / total_weight.max(1)) as u64;
        workload.case_count = (cumulative_count - assigned_count).min(workload.max_case_count());
        assigned_count += workload.case_count;
    }
}
