//! The options that select cases, and their resolution to a plan.

use std::collections::BTreeSet;

use super::plan::apportion;
use super::{Density, Family, Plan, Shard, Sizes, Suite, Workload, WorkloadError};
use crate::model::Kind;
use crate::puzzles::Puzzle;
use crate::with_puzzle;

/// The options that select cases, for any puzzle.
#[derive(Clone, Debug)]
pub struct Selection {
    /// The suite. `None` selects `mixed`, whose fields `family`, `sizes` and `density` can override.
    pub suite: Option<Suite>,
    /// One family for all cases.
    pub family: Option<String>,
    /// One size or range for all cases.
    pub sizes: Option<Sizes>,
    /// One density for all cases that take one.
    pub density: Option<Density>,
    /// The case count for each puzzle. The default is the suite's, reduced if `sizes` exceeds the judge's limit.
    pub cases: Option<u64>,
    /// The random seed.
    pub seed: u64,
    /// The shard to generate.
    pub shard: Shard,
    /// The id of a single case, which overrides all other fields.
    pub case: Option<String>,
}

impl Default for Selection {
    fn default() -> Self {
        let (seed, shard) = (1, Shard::WHOLE);
        Self { suite: None, family: None, sizes: None, density: None, cases: None, seed, shard, case: None }
    }
}

impl Selection {
    /// Returns the puzzles that have selected cases.
    pub fn puzzles(&self) -> Result<Vec<Kind>, WorkloadError> {
        let families = |kind| with_puzzle!(kind, P => P::FAMILIES.iter().map(|family| family.name).collect::<Vec<_>>());
        let covers = |&kind: &Kind| match self {
            Self { case: Some(id), .. } => Kind::of_id(id).unwrap_or(Kind::ALL[0]) == kind,
            Self { suite: Some(suite), .. } => suite.covers(kind),
            Self { family, .. } => family.as_deref().is_none_or(|name| families(kind).contains(&name)),
        };
        let kinds: Vec<_> = Kind::ALL.into_iter().filter(covers).collect();
        match &self.family {
            _ if !kinds.is_empty() => Ok(kinds),
            None => Err(WorkloadError::NoWorkload("any puzzle")),
            Some(name) => {
                let known = Vec::from_iter(BTreeSet::from_iter(Kind::ALL.into_iter().flat_map(families)));
                Err(WorkloadError::Unknown { what: "family".into(), name: name.clone(), known })
            }
        }
    }

    /// Returns the selected cases of the puzzle `P`.
    pub fn plan<P: Puzzle>(&self) -> Result<Plan<P>, WorkloadError> {
        if let Some(id) = &self.case {
            return Ok(Plan::of_case(id.parse()?));
        }
        let has_overrides = self.family.is_some() || self.sizes.is_some() || self.density.is_some();
        let (mut workloads, default_total) = match &self.suite {
            Some(_) if has_overrides => return Err(WorkloadError::SuiteOverridden),
            Some(suite) => (suite.to_workloads()?, None),
            None => self.apply_overrides()?,
        };
        if workloads.is_empty() {
            return Err(WorkloadError::NoWorkload(P::KIND.name()));
        }
        if let Some(total) = self.cases.or(default_total) {
            apportion(&mut workloads, total, self.seed);
        }
        Ok(Plan::new(workloads, self.seed, self.shard))
    }

    /// Returns the workloads of `mixed` with the overrides applied, and a reduced case count if the cases are large.
    fn apply_overrides<P: Puzzle>(&self) -> Result<(Vec<Workload<P>>, Option<u64>), WorkloadError> {
        let mix = Suite::built_in("mixed")?.to_workloads::<P>()?;
        let family = self.family.as_deref().map(Family::named).transpose()?;
        if let Some(every) = family.filter(|family| !family.is_seeded()) {
            return Ok((vec![Workload::new(every, self.sizes.unwrap_or(mix[0].sizes), Density::HALF, 0)?], None));
        }
        let mut workloads: Vec<Workload<P>> = Vec::new();
        for old in &mix {
            let (sizes, density) = (self.sizes.unwrap_or(old.sizes), self.density.unwrap_or(old.density));
            let new = Workload::new(family.unwrap_or(old.family), sizes, density, old.case_count)?;
            let key = |workload: &Workload<P>| (workload.family.name, workload.sizes, workload.density);
            match workloads.iter_mut().find(|known| key(known) == key(&new)) {
                Some(known) => known.case_count += new.case_count,
                None => workloads.push(new),
            }
        }
        let count_cells = |workloads: &[Workload<P>]| -> f64 {
            workloads.iter().map(|workload| workload.case_count as f64 * workload.sizes.mean_cells()).sum()
        };
        // Up to the judge's limit a case is cheap, and the default count is kept.
        let is_large = self.sizes.is_some_and(|sizes| sizes.mean_cells() > P::JUDGE_SIDE.pow(2) as f64);
        let case_count: u64 = mix.iter().map(|workload| workload.case_count).sum();
        let total = is_large.then(|| (case_count as f64 * count_cells(&mix) / count_cells(&workloads)).ceil() as u64);
        Ok((workloads, total))
    }
}
