//! The resource limits of a run.

use std::time::Duration;

use crate::model::{Problem, Verdict};

/// The resource limits of one run. Sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Limits {
    /// CPU time, over all threads and child processes.
    pub time: Duration,
    /// The wall-clock time allowed beyond `time`. It stops a solver that is blocked or asleep.
    pub grace: Duration,
    /// Peak resident memory.
    pub memory: u64,
    /// The main thread's stack.
    pub stack: u64,
    /// Standard output, and each file written.
    pub output: u64,
}

/// Which of the [`Limits`] the user chose. The others are defaults, which grow for slower languages and larger inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExplicitLimits {
    /// [`Limits::time`].
    pub time: bool,
    /// [`Limits::memory`].
    pub memory: bool,
    /// [`Limits::stack`].
    pub stack: bool,
}

impl Limits {
    /// The maximum number of a solver's concurrent processes.
    pub const PROCESSES: usize = 256;

    /// The default memory and stack limits where a judge's own do not apply.
    pub(super) const GENERAL_MEMORY: u64 = 256 << 20;
    pub(super) const GENERAL_STACK: u64 = 8 << 20;

    /// The limits of a compiler, which only protect the machine.
    pub(super) const COMPILER: Self = Self {
        time: Duration::from_secs(120),
        grace: Duration::from_secs(60),
        memory: 4 << 30,
        stack: 64 << 20,
        output: 1 << 30,
    };

    /// The limits at the judge of `problem`.
    pub fn of(problem: &Problem) -> Self {
        let (time, memory, stack) = (problem.time_limit, problem.memory_limit, problem.stack_limit);
        Self { time, grace: Duration::from_secs(1), memory, stack, output: 32 << 20 }
    }

    /// The wall-clock timeout.
    pub fn wall(&self) -> Duration {
        self.time.saturating_add(self.grace)
    }
}

/// One of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Limit {
    /// [`Limits::time`].
    Time,
    /// [`Limits::wall`].
    Wall,
    /// [`Limits::memory`].
    Memory,
    /// [`Limits::output`].
    Output,
    /// [`Limits::PROCESSES`].
    Processes,
}

impl Limit {
    /// The verdict for exceeding it.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Time | Self::Wall => Verdict::TimeLimit,
            Self::Memory | Self::Processes => Verdict::MemoryLimit,
            Self::Output => Verdict::OutputLimit,
        }
    }
}
