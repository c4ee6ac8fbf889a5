//! The stages of a stress test: its cases, in order.

use crate::input::Reader;
use crate::model::Problem;
use crate::puzzles::Puzzle;
use crate::record::{CaseId, FileCaseId};
use crate::runner::CASES_PER_TIME_LIMIT;
use crate::workload::{Case, Plan, Selection, Shard, Suite, WorkloadError};

/// The number of cases in one pass through a mix, from its smallest workload to its largest.
const ROUND_CASE_COUNT: u64 = 150;

/// The built-in suites that precede the mix: name, [`Stage::is_batched`] and [`Stage::end_fraction`].
const DEFAULT_SUITES: [(&str, bool, f64); 3] = [("core", false, 0.3), ("tiny", true, 0.55), ("limits", false, 0.85)];

/// A named sequence of inputs.
pub(crate) struct Stage<P: 'static> {
    pub(super) name: String,
    source: CaseSource<P>,
    /// Whether single cases may be joined into batches. The cases of other stages are timed individually.
    pub(super) is_batched: bool,
    /// The fraction of the search budget at which the stage gives way to the next one.
    pub(super) end_fraction: f64,
    /// For a stage that full coverage requires, its number of cases before `--cases` reduces it.
    pub(super) required_count: Option<u64>,
}

enum CaseSource<P: 'static> {
    /// The cases of the sample or of a file, which form one input.
    Input(Vec<StageCase<P>>),
    /// The inputs of a plan, up to this many cases.
    Plan(Plan<P>, u64),
    /// One input with this many copies of the slowest case so far.
    SlowestCase(u64),
    /// A mix, with the requested number of cases if it is bounded.
    Rounds(Selection, Option<u64>),
}

#[derive(Clone)]
pub(super) enum StageCase<P: 'static> {
    Generated(Case<P>),
    Parsed(CaseId, P),
}

/// The cases of each input of a stage.
pub(super) type StageInputs<'a, P> = Box<dyn Iterator<Item = Vec<StageCase<P>>> + Send + 'a>;

impl<P: Puzzle> Stage<P> {
    fn new(name: &str, source: CaseSource<P>) -> Self {
        let is_batched = !matches!(source, CaseSource::Input(_));
        Self { name: name.into(), source, is_batched, end_fraction: 1.0, required_count: None }
    }

    /// Creates the sample, the default suites, `slowest` and `mixed`, with `max_case_count` cases in total.
    pub fn create_defaults(
        problem: &'static Problem,
        seed: u64,
        max_case_count: Option<u64>,
    ) -> Result<Vec<Self>, WorkloadError> {
        let sample = Reader::new(problem, problem.sample.as_bytes()).flatten();
        let sample = sample.map(|grid| StageCase::Parsed(CaseId::Sample, grid)).collect();
        let mut stages = vec![Self::new("sample", CaseSource::Input(sample))];
        for (name, is_batched, end_fraction) in DEFAULT_SUITES {
            let plan = Suite::built_in(name)?.plan(seed)?;
            stages.push(Self { is_batched, end_fraction, ..Self::from_plan(name, plan) });
        }
        if problem.accepts_multiple_cases() {
            stages.push(Self::new("slowest", CaseSource::SlowestCase(CASES_PER_TIME_LIMIT)));
        }
        stages.iter_mut().for_each(|stage| stage.required_count = stage.case_count());
        let mix_count = max_case_count.map(|count| distribute_cases(&mut stages, count));
        if mix_count != Some(0) {
            stages.push(Self::from_mix("mixed", Selection { seed, cases: mix_count, ..Selection::default() })?);
        }
        Ok(stages)
    }

    /// A solver that accepts multiple cases gets all of `grids` in one run.
    pub fn from_file(name: &str, grids: Vec<P>) -> Self {
        let to_case = |(number, grid)| StageCase::Parsed(CaseId::File(FileCaseId::new(name, number, &grid)), grid);
        Self::new(name, CaseSource::Input((1..).zip(grids).map(to_case).collect()))
    }

    pub fn from_plan(name: &str, plan: Plan<P>) -> Self {
        let case_count = plan.len();
        Self::new(name, CaseSource::Plan(plan, case_count))
    }

    /// Divides a mix into short rounds that each span all of its workloads, so that a short search reaches large
    /// cases. The rounds continue with new seeds up to `selection.cases`, or indefinitely.
    pub fn from_mix(name: &str, mut selection: Selection) -> Result<Self, WorkloadError> {
        let requested_count = selection.cases;
        selection.cases = requested_count.map(|count| count.min(10_000));
        let plan = selection.plan::<P>()?;
        if plan.workloads().all(|(workload, _)| !workload.family().is_seeded()) {
            return Ok(Self::from_plan(name, plan));
        }
        selection.cases = Some(plan.total());
        Ok(Self::new(name, CaseSource::Rounds(selection, requested_count)))
    }

    /// `None` for an unbounded mix.
    pub(super) fn case_count(&self) -> Option<u64> {
        match &self.source {
            CaseSource::Input(cases) => Some(cases.len() as u64),
            CaseSource::Plan(_, count) | CaseSource::SlowestCase(count) => Some(*count),
            CaseSource::Rounds(_, requested_count) => *requested_count,
        }
    }

    /// Whether the stage tests only the speed of cases that have already passed.
    pub(super) fn is_speed_test(&self) -> bool {
        matches!(self.source, CaseSource::SlowestCase(_))
    }

    pub(super) fn iterate_inputs(&self, slowest_case: Option<&StageCase<P>>) -> StageInputs<'_, P> {
        let inputs: StageInputs<P> = match &self.source {
            CaseSource::Input(cases) => Box::new([cases.clone()].into_iter()),
            CaseSource::Plan(plan, _) => {
                Box::new(plan.inputs().map(|cases| cases.into_iter().map(StageCase::Generated).collect()))
            }
            CaseSource::SlowestCase(count) => {
                Box::new(slowest_case.map(|case| vec![case.clone(); *count as usize]).into_iter())
            }
            CaseSource::Rounds(selection, _) => {
                let cases = (0..).map_while(|index| plan_round(selection, index)).flatten();
                Box::new(cases.map(|case| vec![StageCase::Generated(case)]))
            }
        };
        Box::new(inputs.scan(self.case_count().unwrap_or(u64::MAX), |remaining_count, mut cases| {
            cases.truncate((*remaining_count).try_into().unwrap_or(usize::MAX));
            *remaining_count -= cases.len() as u64;
            Some(cases).filter(|cases| !cases.is_empty())
        }))
    }
}

/// Reduces `stages` to at most `max_case_count` cases in total, and returns the count that remains for the mix.
/// If they do not all fit, the sample comes first, and the other stages and the mix get equal shares.
fn distribute_cases<P: Puzzle>(stages: &mut [Stage<P>], max_case_count: u64) -> u64 {
    if let Some(mix_count) = max_case_count.checked_sub(stages.iter().filter_map(Stage::case_count).sum()) {
        return mix_count;
    }
    let (mut remaining_count, share_count) = (max_case_count, stages.len() as u64 + 1);
    for (stage, remaining_share_count) in stages.iter_mut().zip((1..=share_count).rev()) {
        let share = remaining_count.div_ceil(remaining_share_count);
        match &mut stage.source {
            CaseSource::Input(cases) => cases.truncate(remaining_count as usize),
            CaseSource::Plan(_, count) | CaseSource::SlowestCase(count) => *count = share.min(*count),
            CaseSource::Rounds(..) => {}
        }
        remaining_count -= stage.case_count().unwrap_or(0);
    }
    remaining_count
}

/// A round is a shard of the mix. After the last shard, the shards repeat with another seed.
fn plan_round<P: Puzzle>(selection: &Selection, index: u64) -> Option<Vec<Case<P>>> {
    let shard_count = selection.cases?.div_ceil(ROUND_CASE_COUNT);
    let shard = Shard::new((index % shard_count + 1) as u32, shard_count as u32)?;
    let seed = selection.seed.wrapping_add(index / shard_count * 1_000_000);
    let plan = Selection { shard, seed, ..selection.clone() }.plan().ok()?;
    Some(plan.cases().map(|(_, case)| case).collect())
}

impl<P: Puzzle> StageCase<P> {
    pub fn cell_count(&self) -> u64 {
        match self {
            Self::Generated(case) => case.size().cells() as u64,
            Self::Parsed(_, grid) => grid.size().cells() as u64,
        }
    }

    pub fn build_grid(&self) -> P {
        match self {
            Self::Generated(case) => case.make(),
            Self::Parsed(_, grid) => grid.clone(),
        }
    }

    pub fn id(&self) -> CaseId {
        match self {
            Self::Generated(case) => CaseId::Generated(case.id()),
            Self::Parsed(id, _) => id.clone(),
        }
    }
}

pub(super) fn build_grids<P: Puzzle>(cases: &[StageCase<P>]) -> Vec<P> {
    cases.iter().map(StageCase::build_grid).collect()
}

pub(super) fn count_cells<P: Puzzle>(cases: &[StageCase<P>]) -> u64 {
    cases.iter().map(StageCase::cell_count).sum()
}
