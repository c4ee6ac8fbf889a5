//! The timeout and scheduling logic of the search, with a scripted solver and a simulated clock.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::{SearchBudget, ShrinkStatus, Stage, StressResult, StressTest};
use crate::input::Reader;
use crate::model::{Problem, Verdict};
use crate::puzzles::{Maze, Puzzle};
use crate::runner::{Executor, Exit, Limit, Limits, Measurement, Run, RunnerError, Setup, Test, run_confirmed};

/// The behaviour of the solver in one run.
#[derive(Clone, Copy)]
enum Behavior {
    /// It uses this CPU time and prints the expected output.
    Compute(Duration),
    Hang,
    /// It is blocked, or the machine is suspended.
    Stall,
}

const FAST: Behavior = compute_millis(1);

const fn compute_millis(millis: u64) -> Behavior {
    Behavior::Compute(Duration::from_millis(millis))
}

/// A maze solver that behaves as `script(run_index, mazes)` says. Each run advances the clock by its duration.
struct ScriptedExecutor<F> {
    script: F,
    limits: Limits,
    run_count: AtomicUsize,
    start: Instant,
    elapsed: Mutex<Duration>,
}

impl<F: Fn(usize, &[Maze]) -> Behavior + Sync> Executor for ScriptedExecutor<F> {
    fn get_limits(&self, _cell_count: u64) -> Limits {
        self.limits
    }

    fn run(&self, test: &Test, limits: Limits) -> Result<Run, RunnerError> {
        let mazes: Vec<Maze> = Reader::new(Problem::SLASH, test.input()).map(Result::unwrap).collect();
        let (cpu, wall, exceeded) = match (self.script)(self.run_count.fetch_add(1, Ordering::SeqCst), &mazes) {
            Behavior::Compute(time) if time <= limits.time => (time, time, None),
            Behavior::Compute(_) | Behavior::Hang => (limits.time, limits.time, Some(Limit::Time)),
            Behavior::Stall => (Duration::ZERO, limits.wall(), Some(Limit::Wall)),
        };
        *self.elapsed.lock().unwrap() += wall;
        Ok(Run {
            verdict: exceeded.map_or(Verdict::Ok, Limit::verdict),
            exceeded,
            limits,
            measurement: Measurement { wall, cpu, peak_kib: 1024, exit: Exit::Code(0) },
            output: test.expected().into(),
            ignored_stdout: None,
            stderr: Vec::new(),
            is_access_denied: false,
        })
    }

    fn now(&self) -> Instant {
        self.start + *self.elapsed.lock().unwrap()
    }
}

impl<F: Fn(usize, &[Maze]) -> Behavior + Sync> ScriptedExecutor<F> {
    fn new(time_limit_seconds: u64, script: F) -> Self {
        let limits = Limits { time: Duration::from_secs(time_limit_seconds), ..Limits::of(Problem::SLASH) };
        Self { script, limits, run_count: AtomicUsize::new(0), start: Instant::now(), elapsed: Mutex::default() }
    }

    /// Runs the default stages on one thread. Without a time budget they have `CASE_COUNT` cases.
    fn search(&self, search_budget: SearchBudget) -> StressResult<Maze> {
        let case_count = matches!(search_budget, SearchBudget::Unlimited).then_some(CASE_COUNT);
        let stress_test = StressTest {
            solver_name: "scripted",
            executor: self,
            setup: &Setup::new(Problem::SLASH, "mazebench".into()),
            stages: &Stage::create_defaults(Problem::SLASH, 1, case_count).unwrap(),
            input_layout: None,
            thread_count: 1,
            search_budget,
            shrink_budget: Duration::from_secs(10),
        };
        stress_test.run(&mut |_, _| Ok(())).unwrap()
    }

    fn get_elapsed_seconds(&self) -> u64 {
        self.elapsed.lock().unwrap().as_secs()
    }
}

const CASE_COUNT: u64 = 9000;

#[track_caller]
fn assert_all_cases_passed(result: &StressResult<Maze>) {
    let passed_count: u64 = result.coverage.iter().map(|stage| stage.passed_count).sum();
    assert_eq!((result.verdict(), passed_count), (Verdict::Ok, CASE_COUNT));
}

/// Asserts a confirmed timeout, and returns the sizes of its shrunk input.
#[track_caller]
fn assert_timeout(result: StressResult<Maze>, is_flaky: bool) -> Vec<(usize, usize)> {
    let failure = result.failure.unwrap();
    assert_eq!((failure.run.verdict, failure.is_flaky), (Verdict::TimeLimit, is_flaky));
    assert!(failure.run.measurement.wall >= failure.run.limits.time, "a probe decided the verdict");
    failure.minimal.iter().map(|maze| maze.size().sides()).collect()
}

fn hang_if(condition: bool) -> Behavior {
    if condition { Behavior::Hang } else { FAST }
}

fn list_unfinished_stages(result: &StressResult<Maze>) -> Vec<&str> {
    result.coverage.iter().filter(|stage| stage.remaining_count() > 0).map(|stage| stage.stage_name.as_str()).collect()
}

#[test]
fn discards_single_stall_on_any_run() {
    for stalled_index in 0..70 {
        let executor = ScriptedExecutor::new(3, |index, _| if index == stalled_index { Behavior::Stall } else { FAST });
        let result = executor.search(SearchBudget::Unlimited);
        assert_all_cases_passed(&result);
        assert_eq!(result.discarded_timeout_count, 1);
    }
}

#[test]
fn reports_recurring_stall_as_flaky() {
    let executor = ScriptedExecutor::new(3, |index, _| if index % 10 == 3 { Behavior::Stall } else { FAST });
    assert_eq!(assert_timeout(executor.search(SearchBudget::Unlimited), true), [(1, 1)]);
}

#[test]
fn reports_single_hang_on_any_run_as_flaky() {
    for hung_index in 0..70 {
        let executor = ScriptedExecutor::new(3, |index, _| match index.cmp(&hung_index) {
            std::cmp::Ordering::Less => FAST,
            std::cmp::Ordering::Equal => Behavior::Hang,
            // Slower runs end the futile shrinking sooner.
            std::cmp::Ordering::Greater => compute_millis(20),
        });
        assert_timeout(executor.search(SearchBudget::Unlimited), true);
    }
}

#[test]
fn shrinks_random_hang_under_short_and_long_limits() {
    for (time_limit, hung_remainder) in [3, 30].into_iter().flat_map(|limit| (0..20).map(move |rest| (limit, rest))) {
        // Two consecutive runs hang, so the first rerun reproduces the timeout.
        let executor = ScriptedExecutor::new(time_limit, |index, _| hang_if((index + hung_remainder) % 20 < 2));
        assert_eq!(assert_timeout(executor.search(SearchBudget::Unlimited), true), [(1, 1)]);
    }
}

#[test]
fn accepts_solver_that_is_slow_only_in_long_batches() {
    let get_millis = |maze: &Maze| if maze.size().cells() == 8 { 100 } else { 0 };
    let executor = ScriptedExecutor::new(3, |_, mazes| compute_millis(1 + mazes.iter().map(get_millis).sum::<u64>()));
    let result = executor.search(SearchBudget::Unlimited);
    assert_all_cases_passed(&result);
    assert!(result.discarded_timeout_count > 0);
}

#[test]
fn requires_twenty_copies_of_slowest_case_within_one_limit() {
    let search = |slow_millis: u64| {
        let get_millis = |maze: &Maze| if maze.solve().largest == 10_952 { slow_millis } else { 0 };
        let script = |_, mazes: &[Maze]| compute_millis(1 + mazes.iter().map(get_millis).sum::<u64>());
        ScriptedExecutor::new(3, script).search(SearchBudget::Unlimited)
    };
    let result = search(140);
    assert_all_cases_passed(&result);
    assert!(result.slowest_run.unwrap().first_id.to_string().starts_with("slash-giant-loop-75x75-"));
    let result = search(160);
    assert_eq!(result.failure.as_ref().unwrap().shrink_status, ShrinkStatus::Skipped);
    assert_eq!(assert_timeout(result, false), [(75, 75); 20]);
}

#[test]
fn shrinks_hang_with_short_timeouts() {
    for (time_limit, max_seconds) in [(3, 20), (30, 40)] {
        let executor =
            ScriptedExecutor::new(time_limit, |_, mazes| hang_if(mazes.iter().any(|maze| maze.size().width() > 64)));
        assert_eq!(assert_timeout(executor.search(SearchBudget::Unlimited), false), [(65, 1)]);
        assert!(executor.get_elapsed_seconds() < max_seconds, "{} s", executor.get_elapsed_seconds());
    }
}

#[test]
fn accepts_slow_solver_within_long_limit() {
    let script =
        |_, mazes: &[Maze]| compute_millis(if mazes.iter().any(|maze| maze.size().width() > 64) { 20_000 } else { 1 });
    assert_all_cases_passed(&ScriptedExecutor::new(30, script).search(SearchBudget::Unlimited));
}

#[test]
fn reports_batch_whose_cases_hang_only_together() {
    let executor = ScriptedExecutor::new(3, |_, mazes| hang_if(mazes.len() > 30));
    assert_eq!(assert_timeout(executor.search(SearchBudget::Unlimited), false).len(), 31);
}

#[test]
fn finishes_required_stages_unless_budget_is_hard() {
    let search = |budget| {
        let executor = ScriptedExecutor::new(3, |_, mazes| compute_millis(50 + 20 * mazes.len() as u64));
        let result = executor.search(budget);
        assert!(result.coverage.iter().all(|stage| stage.passed_count > 0), "{:?}", result.coverage);
        (result, executor.get_elapsed_seconds())
    };
    let (result, soft_seconds) = search(SearchBudget::Soft(Duration::from_secs(10)));
    assert!(list_unfinished_stages(&result).is_empty() && soft_seconds > 60);
    let (result, seconds) = search(SearchBudget::Hard(Duration::from_secs(10)));
    assert!(list_unfinished_stages(&result).contains(&"tiny") && (10..20).contains(&seconds), "{seconds} s");
    // `tiny` needs more than its fraction of this budget, and resumes after `limits`.
    let (result, _) = search(SearchBudget::Hard(Duration::from_secs(soft_seconds + 5)));
    assert!(list_unfinished_stages(&result).is_empty(), "{:?}", result.coverage);
}

#[test]
fn confirms_run_by_its_rerun() {
    let test = Test::new(Problem::SLASH, &Reader::<Maze>::new(Problem::SLASH, &b"1 1\n/\n"[..]).next().unwrap());
    for (runs, expected) in [
        ([FAST, Behavior::Hang], (Verdict::Ok, false)),
        ([Behavior::Hang, Behavior::Hang], (Verdict::TimeLimit, false)),
        ([Behavior::Hang, FAST], (Verdict::TimeLimit, true)),
        ([Behavior::Stall, FAST], (Verdict::Ok, false)),
        ([compute_millis(3100), compute_millis(2000)], (Verdict::Ok, false)),
    ] {
        let confirmed = run_confirmed(&ScriptedExecutor::new(3, |index, _| runs[index]), &test).unwrap();
        assert_eq!((confirmed.run.verdict, confirmed.is_flaky), expected);
    }
}
