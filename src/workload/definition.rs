//! Workloads: the unit that suites list and benchmarks compare.

use std::fmt;
use std::num::NonZero;
use std::sync::Arc;

use super::{Case, Density, Family, Sizes, WorkloadError};
use crate::generate::{Random, Stream};
use crate::puzzles::Puzzle;

/// A number of cases of one family. `Display` prints a short name, such as `uniform 75x75 p0.5`.
#[derive(Clone, Debug)]
pub struct Workload<P: 'static> {
    pub(super) family: &'static Family<P>,
    pub(super) sizes: Sizes,
    pub(super) density: Density,
    pub(super) case_count: u64,
    source: CaseSource<P>,
    pub(super) grouping: Grouping,
}

#[derive(Clone, Debug)]
enum CaseSource<P: 'static> {
    /// Cases that depend on the seed of the plan and on their number in it.
    Seeded,
    /// The legal patterns of the family `every`.
    Patterns(Arc<[u32]>),
    Single(Case<P>),
}

/// Consecutive cases with equal groupings share an input, up to `cases_per_input` of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Grouping {
    pub entry_index: usize,
    pub cases_per_input: Option<NonZero<usize>>,
}

impl<P: Puzzle> Workload<P> {
    /// Validates the parameters. `density` is ignored unless `family` takes one, and `count` if `family` is `every`.
    pub fn new(family: &'static Family<P>, sizes: Sizes, density: Density, count: u64) -> Result<Self, WorkloadError> {
        let density = if family.takes_density() { density } else { Density::HALF };
        let grouping = Grouping::default();
        if family.is_seeded() || sizes.max().cells() < P::MIN_CELLS {
            Case::new(family, sizes.max(), density, 0, 0)?;
            return Ok(Self { family, sizes, density, case_count: count, source: CaseSource::Seeded, grouping });
        }
        let pattern_count = sizes.exact().and_then(|size| family.count_patterns(size));
        let patterns = 0..pattern_count.ok_or(WorkloadError::TooManyPatterns(sizes))?;
        let is_legal =
            |&pattern: &u32| Case::unchecked(family, sizes.max(), density, 0, pattern.into()).make().is_legal();
        let patterns: Arc<[u32]> = patterns.filter(is_legal).collect();
        let case_count = patterns.len() as u64;
        Ok(Self { family, sizes, density, case_count, source: CaseSource::Patterns(patterns), grouping })
    }

    pub(super) fn of_case(case: Case<P>) -> Self {
        let (family, sizes, density) = (case.family(), case.size().into(), case.density().unwrap_or(Density::HALF));
        Self { family, sizes, density, case_count: 1, source: CaseSource::Single(case), grouping: Grouping::default() }
    }

    /// The number of distinct case ids that it can yield.
    pub(super) fn max_case_count(&self) -> u64 {
        match &self.source {
            CaseSource::Seeded => u64::MAX,
            CaseSource::Patterns(patterns) => patterns.len() as u64,
            CaseSource::Single(_) => 1,
        }
    }

    pub(crate) fn spec(&self) -> WorkloadSpec {
        let density = self.family.takes_density().then_some(self.density);
        WorkloadSpec { family: self.family.name.into(), sizes: self.sizes, density }
    }

    /// The family.
    pub fn family(&self) -> &'static Family<P> {
        self.family
    }

    /// The range that case sizes are sampled from.
    pub fn sizes(&self) -> Sizes {
        self.sizes
    }

    /// The number of cases in all shards together.
    pub fn cases(&self) -> u64 {
        self.case_count
    }

    /// Returns case `index` of this workload, which is case `number` of its plan.
    pub(super) fn get_case(&self, seed: u64, index: u64, number: u64) -> Case<P> {
        let sample_size = || self.sizes.sample(P::MIN_CELLS, &mut Random::new(seed, number, Stream::Size));
        let number = match &self.source {
            CaseSource::Patterns(patterns) => {
                patterns[(index * patterns.len() as u64 / self.case_count) as usize].into()
            }
            CaseSource::Seeded => number,
            CaseSource::Single(case) => return *case,
        };
        Case::unchecked(self.family, self.sizes.exact().unwrap_or_else(sample_size), self.density, seed, number)
    }
}

impl<P: Puzzle> fmt::Display for Workload<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.spec().fmt(f)
    }
}

/// The parameters of a [`Workload`] of any puzzle. Its text form is `uniform 75x75 p0.5`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WorkloadSpec {
    pub family: String,
    pub sizes: Sizes,
    pub density: Option<Density>,
}

impl WorkloadSpec {
    pub fn parse(text: &str) -> Option<Self> {
        let (family, sizes, density) = match text.split(' ').collect::<Vec<_>>()[..] {
            [family, sizes] => (family, sizes, None),
            [family, sizes, density] => (family, sizes, Some(density.strip_prefix('p')?.parse().ok()?)),
            _ => return None,
        };
        Some(Self { family: family.into(), sizes: sizes.parse().ok()?, density })
    }
}

impl fmt::Display for WorkloadSpec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.family, self.sizes)?;
        self.density.map_or(Ok(()), |density| write!(f, " p{density}"))
    }
}
