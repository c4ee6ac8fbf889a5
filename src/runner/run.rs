//! Running a program on a test, and the verdict.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use memchr::memmem::find;

use super::pool::LauncherPool;
use super::program::Invocations;
use super::workspace::Execution;
use super::{Limit, Limits, Program, RunnerError, Setup, Test, platform, sandbox};
use crate::model::Verdict;
use crate::record::ResourceUsage;

/// Runs one program, each time in an empty private directory. Create one for each thread.
pub struct Runner {
    invocations: Arc<Invocations>,
    pool: LauncherPool,
    max_judge_cell_count: u64,
}

/// One judged run.
#[derive(Clone, Debug)]
pub struct Run {
    /// A limit outranks a crash, and a crash outranks a wrong answer.
    pub verdict: Verdict,
    /// The limit that it exceeded.
    pub exceeded: Option<Limit>,
    /// The limits that applied.
    pub limits: Limits,
    /// Its resource usage and exit status.
    pub measurement: Measurement,
    /// The judge's output file if the solver wrote one, or else its standard output.
    pub output: Vec<u8>,
    /// Its standard output, if `output` is from the judge's output file.
    pub ignored_stdout: Option<Vec<u8>>,
    /// Its standard error, truncated in the middle if long.
    pub stderr: Vec<u8>,
    /// Whether it failed in the sandbox and reported a denied access.
    pub is_access_denied: bool,
}

/// The resource usage and exit status of a process.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Measurement {
    /// From just before its start to its exit.
    pub wall: Duration,
    /// User and system time.
    pub cpu: Duration,
    /// Its own peak resident size, or 0 where the platform does not report it.
    pub peak_kib: u64,
    /// Its exit status.
    pub exit: Exit,
}

/// The exit status of a process. It displays as a phrase, such as `SIGSEGV (invalid memory access)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Exit {
    /// It exited with this code.
    Code(i32),
    /// It was terminated by this signal.
    Signal(i32),
}

impl Runner {
    /// Creates a runner that uses the launchers of `setup`. It holds no process or file of its own.
    pub fn new(program: &Program, setup: &Setup) -> Result<Self, RunnerError> {
        let max_judge_cell_count = setup.problem.max_side.pow(2) as u64;
        Ok(Self { invocations: program.invocations.clone(), pool: LauncherPool::new(setup)?, max_judge_cell_count })
    }

    /// Runs the program within [its limits](Program::limits).
    pub fn run(&mut self, test: &Test) -> Result<Run, RunnerError> {
        self.run_within(test, self.invocations.judge_size.limits)
    }

    /// Runs the program within `limits`. For an input larger than one of the judge's cases, a default memory or stack
    /// limit grows to the general one.
    pub fn run_within(&mut self, test: &Test, mut limits: Limits) -> Result<Run, RunnerError> {
        let Invocations { judge_size, oversize, .. } = &*self.invocations;
        let invocation = if test.cell_count() > self.max_judge_cell_count { oversize } else { judge_size };
        limits.memory = limits.memory.saturating_add(invocation.limits.memory.saturating_sub(judge_size.limits.memory));
        limits.stack = limits.stack.saturating_add(invocation.limits.stack.saturating_sub(judge_size.limits.stack));
        limits.output = limits.output.max(2 * test.expected().len() as u64);

        let mut execution = self.pool.execute(&invocation.task, test.input(), &limits)?;
        let ignored_stdout = execution.output_file.take().map(|file| std::mem::replace(&mut execution.stdout, file));
        let exceeded = find_exceeded_limit(&execution, &limits);
        let Execution { measurement, stdout: output, stderr, .. } = execution;
        let verdict = match exceeded {
            Some(limit) => limit.verdict(),
            None if measurement.exit != Exit::Code(0) => Verdict::RuntimeError,
            None => test.check_output(&output),
        };
        let has_failed = verdict != Verdict::Ok;
        if has_failed && exceeded.is_none() {
            self.pool.check_free_space()?;
        }
        let is_access_denied = has_failed
            && self.pool.is_sandboxed
            && (sandbox::reports_denial(&stderr) || platform::is_sandbox_exit(measurement.exit));
        Ok(Run { verdict, exceeded, limits, measurement, output, ignored_stdout, stderr, is_access_denied })
    }
}

fn find_exceeded_limit(execution: &Execution, limits: &Limits) -> Option<Limit> {
    // These runtimes receive the memory limit as their heap size, and fail when that is exhausted.
    const HEAP_MARKERS: [&[u8]; 2] = [b"java.lang.OutOfMemoryError", b"JavaScript heap out of memory"];
    let Measurement { cpu, peak_kib, exit, .. } = execution.measurement;
    let is_reported = |marker: &&[u8]| find(&execution.stderr, marker).is_some();
    if peak_kib > limits.memory >> 10 || exit != Exit::Code(0) && HEAP_MARKERS.iter().any(is_reported) {
        Some(Limit::Memory)
    } else if execution.stdout.len() as u64 > limits.output || platform::is_file_size_exit(exit) {
        Some(Limit::Output)
    } else if cpu > limits.time {
        Some(Limit::Time)
    } else {
        execution.exceeded
    }
}

impl Run {
    /// Whether the crash is consistent with a stack overflow: standard error reports one, or an invalid memory access
    /// occurred with at least `stack` bytes resident.
    pub fn may_have_overflowed(&self, stack: u64) -> bool {
        const MARKERS: [&str; 5] =
            ["stack overflow", "stack-overflow", "StackOverflow", "RecursionError", "call stack size"];
        let Measurement { exit, peak_kib, .. } = self.measurement;
        let is_reported = |marker: &&str| find(&self.stderr, marker.as_bytes()).is_some();
        let is_plausible = platform::is_stack_overflow_exit(exit) && (peak_kib == 0 || peak_kib >= stack >> 10);
        self.verdict == Verdict::RuntimeError && (is_plausible || MARKERS.iter().any(is_reported))
    }
}

impl Default for Exit {
    fn default() -> Self {
        Self::Code(0)
    }
}

impl Exit {
    /// The status as a shell reports it: the code, or 128 plus the signal.
    pub fn status(self) -> i32 {
        match self {
            Self::Code(code) => code,
            Self::Signal(signal) => 128 + signal,
        }
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (platform::describe_exit(*self), self) {
            (Some((name, meaning)), _) => write!(f, "{name} ({meaning})"),
            (None, Self::Code(code)) => write!(f, "exit code {code}"),
            (None, Self::Signal(signal)) => write!(f, "signal {signal}"),
        }
    }
}

impl From<Measurement> for ResourceUsage {
    fn from(Measurement { wall, cpu, peak_kib, exit }: Measurement) -> Self {
        Self { wall_ns: wall.as_nanos() as u64, cpu_ns: cpu.as_nanos() as u64, peak_kib, exit_status: exit.status() }
    }
}
