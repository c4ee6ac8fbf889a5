//! The timed runs of `bench`, by input and solver.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;

use super::{RatioEstimate, WorkloadRatio};
use crate::record::{InputSummary, ResourceUsage, RunOutcome, ShortHash, SolverId, WorkloadName};

/// An input with the hash of its bytes, if that is known.
pub(crate) type InputId = (InputSummary, Option<ShortHash>);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    /// The execution and the repeat. The runs of one round on one input are consecutive.
    pub round: (Option<ShortHash>, u64),
    pub usage: ResourceUsage,
}

/// The runs of some solvers on one problem with one provenance.
#[derive(Clone, Debug, Default)]
pub(crate) struct BenchmarkRuns {
    /// The worst outcome of each solver. Only solvers without a failure are ranked or compared.
    pub solvers: BTreeMap<SolverId, RunOutcome>,
    /// In the order of the inputs' first runs.
    pub(super) samples: IndexMap<InputId, BTreeMap<SolverId, Vec<Sample>>>,
}

impl BenchmarkRuns {
    /// Adds a run whose output was correct.
    pub fn add(&mut self, input: InputId, solver: SolverId, sample: Sample) {
        self.solvers.entry(solver.clone()).or_insert(RunOutcome::OK);
        self.samples.entry(input).or_default().entry(solver).or_default().push(sample);
    }

    /// Excludes `solver` from every workload, including its earlier and later runs.
    pub fn reject(&mut self, solver: SolverId, outcome: RunOutcome) {
        self.solvers.entry(solver).and_modify(|worst| *worst = outcome.max(*worst)).or_insert(outcome);
    }

    pub fn iterate_correct_solvers(&self) -> impl Iterator<Item = &SolverId> {
        self.solvers.iter().filter(|&(_, &outcome)| outcome == RunOutcome::OK).map(|(solver, _)| solver)
    }

    /// Compares a candidate with a baseline on their common inputs. Also returns whether neither has other inputs.
    ///
    /// With `is_interleaved`, only runs of the same round are compared, in pairs.
    pub fn compare([baseline, candidate]: [(&Self, &SolverId); 2], is_interleaved: bool) -> (Vec<WorkloadRatio>, bool) {
        let [baseline, candidate] = [baseline, candidate].map(|(runs, solver)| runs.collect_samples(solver));
        let mut workloads = IndexMap::<&WorkloadName, (u64, Vec<_>)>::new();
        let mut common_count = 0;
        for (id @ (input, _), new) in &candidate {
            let Some(old) = baseline.get(id) else { continue };
            let [old_times, new_times] = [old, new].map(|it| it.iter().map(|it| it.usage.wall_ns).collect::<Vec<_>>());
            let estimate = if is_interleaved {
                let old_by_round: HashMap<_, _> = old.iter().map(|it| (it.round, it.usage.wall_ns)).collect();
                RatioEstimate::from_pairs(
                    new.iter().filter_map(|it| Some([*old_by_round.get(&it.round)?, it.usage.wall_ns])),
                )
            } else {
                RatioEstimate::from_groups(&old_times, &new_times)
            };
            let Some(estimate) = estimate else { continue };
            // The inputs of a workload count in proportion to the baseline's best time on each.
            let weight = old_times.into_iter().min().unwrap_or(0).max(1) as f64;
            let (case_count, terms) = workloads.entry(&input.workload).or_default();
            *case_count = case_count.saturating_add(input.case_count);
            terms.push((weight, estimate));
            common_count += 1;
        }
        let ratios = workloads.into_iter().map(|(name, (case_count, terms))| WorkloadRatio {
            name: name.to_string(),
            case_count,
            estimate: RatioEstimate::from_mean(&terms),
        });
        (ratios.collect(), common_count == baseline.len().max(candidate.len()))
    }

    /// Returns the samples of `solver` on each input but the start-up one.
    fn collect_samples(&self, solver: &SolverId) -> IndexMap<&InputId, &[Sample]> {
        let inputs = self.samples.iter().filter(|((input, _), _)| input.workload != WorkloadName::StartUp);
        inputs.filter_map(|(input, samples)| Some((input, samples.get(solver)?.as_slice()))).collect()
    }
}
