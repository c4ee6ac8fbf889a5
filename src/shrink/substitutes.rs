//! Steps that substitute another case for the current one.

use std::ops::{Range, RangeInclusive};

use super::{Outcome, Shrinker, measure_complexity};
use crate::model::Size;
use crate::puzzles::Puzzle;
use crate::workload::{Case, Density, Family, Plan, Shard, Workload};

/// Up to this many cells, trying all cases is cheaper than cropping.
const SMALLEST_CELL_COUNT: usize = 3;

/// Thousands of enumerated substitutes are tried only for a case of at most this many cells.
const MAX_ENUMERATION_CELL_COUNT: usize = 48;

/// The number of random cases of each density and their maximum side, for a failure that no family triggers.
const RANDOM_CASE_COUNT: u64 = 300;
const MAX_RANDOM_SIDE: usize = 12;

/// The number of substitutes in one run of a solver that accepts multiple cases.
const GROUP_SIZE: usize = 200;

/// The number of seeds for each family. The seed also selects the orientation.
const SEED_COUNT: u64 = 2;

impl<P: Puzzle> Shrinker<'_, P> {
    pub(super) fn try_smallest_cases(&mut self, targets: Range<usize>) -> Option<()> {
        self.try_all_cases(&targets, 1..=SMALLEST_CELL_COUNT)
    }

    /// Tries the cases of the suite `tiny`.
    pub(super) fn try_tiny_cases(&mut self, targets: Range<usize>) -> Option<()> {
        self.try_all_cases(&targets, SMALLEST_CELL_COUNT + 1..=P::ENUMERABLE_CELLS - 3)
    }

    pub(super) fn try_enumerable_cases(&mut self, targets: Range<usize>) -> Option<()> {
        let is_small = self.get_max_cell_count(&targets) <= MAX_ENUMERATION_CELL_COUNT;
        let cell_counts = P::ENUMERABLE_CELLS - 2..=P::ENUMERABLE_CELLS;
        if is_small { self.try_all_cases(&targets, cell_counts) } else { Some(()) }
    }

    /// Finds the smallest failing square of each family by binary search.
    pub(super) fn try_squares(&mut self, targets: Range<usize>) -> Option<()> {
        for (family, seed) in iterate_seeded_families() {
            let mut sides = 1..(self.get_max_cell_count(&targets) - 1).isqrt().min(self.get_max_side(&targets)) + 1;
            // Most families pass even at the largest side, which ends the search.
            let mut side = sides.end - 1;
            while !sides.is_empty() {
                let is_failing = self.try_transform(&targets, |_| generate_case(family, side, side, seed))?;
                sides = if is_failing { sides.start..side } else { side + 1..sides.end };
                side = sides.start.midpoint(sides.end);
            }
        }
        Some(())
    }

    /// Tries each family at each width, with the most rows that make it smaller than the current case.
    pub(super) fn try_other_shapes(&mut self, targets: Range<usize>) -> Option<()> {
        for (family, seed) in iterate_seeded_families() {
            loop {
                let (cell_count, max_side) = (self.get_max_cell_count(&targets), self.get_max_side(&targets));
                let sizes = (1..=max_side).rev().map(|width| (width, ((cell_count - 1) / width).min(max_side)));
                let mut sizes: Vec<_> = sizes.collect();
                // Of two sizes with one height, only the wider is tried.
                sizes.dedup_by_key(|&mut (_, height)| height);
                sizes.sort_by_key(|(width, height)| width * height);
                let substitutes = sizes.into_iter().filter_map(|(w, h)| generate_case(family, w, h, seed));
                self.try_substitutes(&targets, substitutes)?;
                if self.get_max_cell_count(&targets) == cell_count {
                    break;
                }
            }
        }
        Some(())
    }

    /// Tries random cases of smaller sizes at several densities, the smallest first.
    pub(super) fn try_random_cases(&mut self, targets: Range<usize>) -> Option<()> {
        let cell_count = self.get_max_cell_count(&targets);
        let side = (cell_count.isqrt() + 2).min(MAX_RANDOM_SIDE);
        let workload = |density: f64| {
            let sizes = format!("2-{side}x2-{side}").parse().ok()?;
            Workload::new(Family::named("uniform").ok()?, sizes, density.try_into().ok()?, RANDOM_CASE_COUNT).ok()
        };
        let plan = Plan::<P>::new([0.3, 0.5, 0.7].into_iter().filter_map(workload).collect(), 1, Shard::WHOLE);
        let mut cases: Vec<_> =
            plan.cases().map(|(_, case)| case).filter(|case| case.size().cells() < cell_count).collect();
        cases.sort_by_key(|case| case.size().cells());
        self.try_substitutes(&targets, cases.iter().map(Case::make))
    }

    /// Tries all cases of these sizes that are simpler than the current one, the simplest first.
    fn try_all_cases(&mut self, targets: &Range<usize>, cell_counts: RangeInclusive<usize>) -> Option<()> {
        let current = self.best[targets.clone()].chunks(1).map(measure_complexity).max().unwrap_or_default();
        let cases = cell_counts.take_while(|&cell_count| cell_count <= current.0).flat_map(enumerate_cases::<P>);
        let measure = |case: &P| measure_complexity(std::slice::from_ref(case));
        let mut cases: Vec<P> = cases.filter(|case| measure(case) < current).collect();
        cases.sort_by_cached_key(measure);
        self.try_substitutes(targets, cases.into_iter())
    }

    /// Stops at the first substitute that fails.
    fn try_substitutes(&mut self, targets: &Range<usize>, mut substitutes: impl Iterator<Item = P>) -> Option<()> {
        let is_grouped =
            self.accepts_multiple_cases && self.best.len() == 1 && self.get_max_cell_count(targets) <= 1 << 14;
        loop {
            let group: Vec<P> = substitutes.by_ref().take(if is_grouped { GROUP_SIZE } else { 1 }).collect();
            if group.is_empty() || self.try_group(targets, &group)? {
                return Some(());
            }
        }
    }

    fn try_group(&mut self, targets: &Range<usize>, group: &[P]) -> Option<bool> {
        if let [substitute] = group {
            return self.try_transform(targets, |_| Some(substitute.clone()));
        }
        if self.check_once(group)? == Outcome::Passes {
            return Some(false);
        }
        let (first, second) = group.split_at(group.len() / 2);
        Some(self.try_group(targets, first)? || self.try_group(targets, second)?)
    }

    fn get_max_cell_count(&self, targets: &Range<usize>) -> usize {
        self.best[targets.clone()].iter().map(|case| case.size().cells()).max().unwrap_or(1)
    }

    /// A substitute stays within the judge's limit, unless the current case exceeds it.
    fn get_max_side(&self, targets: &Range<usize>) -> usize {
        self.best[targets.clone()].iter().map(|case| case.size().longer_side()).fold(P::JUDGE_SIDE, usize::max)
    }
}

fn iterate_seeded_families<P: Puzzle>() -> impl Iterator<Item = (&'static Family<P>, u64)> {
    (1..=SEED_COUNT)
        .flat_map(|seed| P::FAMILIES.iter().filter(|family| family.is_seeded()).zip(std::iter::repeat(seed)))
}

fn generate_case<P: Puzzle>(family: &'static Family<P>, width: usize, height: usize, seed: u64) -> Option<P> {
    Some(Case::new(family, Size::new(width, height).ok()?, Density::HALF, seed, 0).ok()?.make())
}

/// Returns every legal case of exactly `cell_count` cells.
fn enumerate_cases<P: Puzzle>(cell_count: usize) -> Vec<P> {
    let workload = |width: usize| {
        let size = Size::new(width, cell_count / width).ok().filter(|size| size.cells() == cell_count)?;
        Workload::new(Family::named("every").ok()?, size.into(), Density::HALF, 0).ok()
    };
    let plan = Plan::new((1..=cell_count).rev().filter_map(workload).collect(), 0, Shard::WHOLE);
    plan.cases().map(|(_, case)| case.make()).collect()
}
