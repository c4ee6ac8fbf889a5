//! Running programs in turn on the same inputs.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use super::BenchmarkCases;
use crate::puzzles::{Puzzle, Solver};
use crate::record::{CaseId, FileCaseId, InputSummary, WorkloadName};
use crate::runner::{Executor, Program, ProgramExecutor, Run, RunnerError, Setup, Test};
use crate::statistics::{ERROR_RATE, RatioEstimate};
use crate::workload::Case;

/// A longer workload is split into several inputs, so that memory does not grow with it.
const MAX_INPUT_CELLS: usize = 12_000_000;
const MAX_INPUT_CASES: usize = 50_000;

/// The workloads share this equally. It sizes the number of rounds, and stops no process.
const TIME_BUDGET: Duration = Duration::from_secs(20);
const RANKING_ROUNDS: RangeInclusive<u64> = 5..=21;
const BASELINE_ROUNDS: RangeInclusive<u64> = 12..=100;
/// A comparison needs no more rounds once the upper end of its interval is within this factor of its ratio.
const TARGET_PRECISION: f64 = 1.025;
/// One in this many cases of a workload are run first, to estimate whether there is time for all.
const PILOT_DIVISOR: usize = 40;

/// Times programs one at a time and interleaved, so that a drift in the machine's speed affects all equally.
pub struct BenchmarkScheduler<'a> {
    pub setup: &'a Setup,
    pub programs: &'a [Program],
    /// Whether the first program is the baseline of the others.
    pub has_baseline: bool,
    /// Whether a workload may lose cases, for all programs alike, where slow ones would take minutes.
    pub may_shorten: bool,
    /// The number of timed runs of each program on each input. By default it adapts to the time budget.
    pub repeat_count: Option<u64>,
}

/// One timed run, or a warm-up that failed. After a failure the program is not run again.
pub struct TimedRun<'a> {
    /// An index into `programs`.
    pub program: usize,
    pub input: &'a InputSummary,
    pub test: &'a Test,
    /// From 1. The warm-up is 0.
    pub repeat: u64,
    pub run: &'a Run,
}

/// A program that has not failed yet.
struct ActiveSolver<'a> {
    program: usize,
    executor: ProgramExecutor<'a>,
    /// The time of its fastest run, which estimates its start-up time.
    min_wall: Duration,
    /// The nanoseconds of each timed round on the current input.
    times: Vec<u64>,
}

/// The state of a running [`BenchmarkScheduler`].
struct Session<'a, S> {
    scheduler: &'a BenchmarkScheduler<'a>,
    solvers: Vec<ActiveSolver<'a>>,
    /// The time budget of one workload.
    time_budget: Duration,
    sink: S,
}

impl BenchmarkScheduler<'_> {
    /// Times a tiny case as [`WorkloadName::StartUp`], then `cases`. The first error from `sink` ends the job.
    pub fn run<P: Puzzle, E: From<RunnerError>>(
        &self,
        cases: &BenchmarkCases<P>,
        sink: impl FnMut(TimedRun) -> Result<(), E>,
    ) -> Result<(), E> {
        let activate = |(index, program)| {
            let executor = ProgramExecutor::new(program, self.setup);
            ActiveSolver { program: index, executor, min_wall: Duration::MAX, times: Vec::new() }
        };
        let solvers = self.programs.iter().enumerate().map(activate).collect();
        let workload_count = if let BenchmarkCases::Plan(plan) = cases { plan.workloads().count() } else { 1 };
        let time_budget = TIME_BUDGET.div_f64(workload_count as f64 + 1.0);
        let mut session = Session { scheduler: self, solvers, time_budget, sink };

        let generate = |case: Case<P>| (CaseId::Generated(case.id()), case.make());
        session.time_workload(&WorkloadName::StartUp, 1, [generate(Case::uniform_square(2))].into_iter())?;
        match cases {
            BenchmarkCases::Plan(plan) => plan.workloads().try_for_each(|(workload, cases)| {
                let name = WorkloadName::Generated(workload.spec());
                session.time_workload(&name, workload.cases() as usize, cases.map(|(_, case)| generate(case)))
            }),
            BenchmarkCases::File { name, grids } => {
                let identify =
                    |(number, grid): (u64, &P)| (CaseId::File(FileCaseId::new(&**name, number, grid)), grid.clone());
                session.time_workload(&WorkloadName::Named(name.clone()), grids.len(), (1..).zip(grids).map(identify))
            }
        }
    }

    fn build_next_input<P: Puzzle>(
        &self,
        workload: &WorkloadName,
        cases: impl Iterator<Item = (CaseId, P)>,
    ) -> Option<(InputSummary, Test)> {
        let (mut first_case, mut grids, mut cell_count) = (None, Vec::new(), 0);
        for (id, grid) in cases.take(if self.setup.accepts_multiple_cases { MAX_INPUT_CASES } else { 1 }) {
            first_case.get_or_insert(id);
            cell_count += grid.size().cells();
            grids.push(grid);
            if cell_count >= MAX_INPUT_CELLS {
                break;
            }
        }
        let (first_case, case_count, cell_count) = (Some(first_case?), grids.len() as u64, cell_count as u64);
        // The fast solver may be among the programs, so the expected answers are the reference's.
        let test = Test::solved_by(Solver::Flood, self.setup.problem, &grids);
        Some((InputSummary { workload: workload.clone(), first_case, case_count, cell_count }, test))
    }
}

impl<E: From<RunnerError>, S: FnMut(TimedRun) -> Result<(), E>> Session<'_, S> {
    fn time_workload<P: Puzzle>(
        &mut self,
        name: &WorkloadName,
        mut case_count: usize,
        cases: impl Iterator<Item = (CaseId, P)> + Clone,
    ) -> Result<(), E> {
        let scheduler = self.scheduler;
        if scheduler.may_shorten
            && scheduler.setup.accepts_multiple_cases
            && let Some(pilot) = scheduler.build_next_input(name, cases.clone().take(case_count / PILOT_DIVISOR))
        {
            let (pilot_time, min_round_count) = (self.run_round(&pilot, 0)?, *self.get_round_counts(name).start());
            let max_count = estimate_max_case_count(pilot.0.case_count, pilot_time, min_round_count, self.time_budget);
            case_count = case_count.min(max_count);
        }
        let mut cases = cases.take(case_count);
        while !self.solvers.is_empty()
            && let Some(input) = scheduler.build_next_input(name, &mut cases)
        {
            self.time_input(&input, self.time_budget.mul_f64(input.0.case_count as f64 / case_count as f64))?;
        }
        Ok(())
    }

    /// Runs a warm-up, then the timed rounds.
    fn time_input(&mut self, input: &(InputSummary, Test), time_budget: Duration) -> Result<(), E> {
        let (start, round_counts) = (Instant::now(), self.get_round_counts(&input.0.workload));
        self.solvers.iter_mut().for_each(|solver| solver.times.clear());
        for repeat in 0..=*round_counts.end() {
            let is_optional = repeat > *round_counts.start();
            if self.solvers.is_empty() || is_optional && (start.elapsed() >= time_budget || self.are_ratios_precise()) {
                break;
            }
            self.run_round(input, repeat)?;
        }
        Ok(())
    }

    fn get_round_counts(&self, workload: &WorkloadName) -> RangeInclusive<u64> {
        match self.scheduler.repeat_count {
            Some(count) => count..=count,
            None if self.scheduler.has_baseline && *workload != WorkloadName::StartUp => BASELINE_ROUNDS,
            None => RANKING_ROUNDS,
        }
    }

    /// Whether there is a baseline, and every ratio to it has reached [`TARGET_PRECISION`].
    fn are_ratios_precise(&self) -> bool {
        let baseline = self.solvers.iter().find(|solver| self.scheduler.has_baseline && solver.program == 0);
        baseline.is_some_and(|baseline| {
            self.solvers.iter().all(|solver| {
                let estimate =
                    RatioEstimate::from_pairs(baseline.times.iter().zip(&solver.times).map(|(&a, &b)| [a, b]));
                estimate.is_some_and(|it| it.compute_interval(ERROR_RATE)[1] <= TARGET_PRECISION * it.ratio())
            })
        })
    }

    /// Runs each program once, and rotates their order. Returns the total time beyond their start-up times.
    fn run_round(&mut self, (input, test): &(InputSummary, Test), repeat: u64) -> Result<Duration, E> {
        let mut total = Duration::ZERO;
        for mut solver in std::mem::take(&mut self.solvers) {
            let run = solver.executor.run(test, solver.executor.get_limits(input.cell_count))?;
            if repeat > 0 || run.verdict.is_failure() {
                (self.sink)(TimedRun { program: solver.program, input, test, repeat, run: &run })?;
                solver.times.push(run.measurement.wall.as_nanos() as u64);
            }
            if !run.verdict.is_failure() {
                solver.min_wall = solver.min_wall.min(run.measurement.wall);
                total += run.measurement.wall - solver.min_wall;
                self.solvers.push(solver);
            }
        }
        let shift = self.solvers.len().min(1);
        self.solvers.rotate_left(shift);
        Ok(total)
    }
}

/// Returns how many cases a warm-up and `round_count` rounds can solve in twice `time_budget`, at the pilot's speed.
fn estimate_max_case_count(pilot_count: u64, pilot_time: Duration, round_count: u64, time_budget: Duration) -> usize {
    let factor = 2.0 * time_budget.div_duration_f64(pilot_time) / (round_count as f64 + 1.0);
    (factor.max(1.0) * pilot_count as f64) as usize
}

#[test]
fn slower_programs_get_fewer_cases_but_at_least_the_pilot() {
    let count_cases = |millis| estimate_max_case_count(10, Duration::from_millis(millis), 5, Duration::from_secs(3));
    assert_eq!([0, 125, 500, 9000].map(count_cases), [usize::MAX, 80, 20, 10]);
}
