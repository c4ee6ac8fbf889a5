//! The result of checking one run or one answer.

use std::fmt;

/// The result of a check, in ascending order of severity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// The output is correct.
    Ok,
    /// The reference was not run.
    Unchecked,
    /// The tokens are correct, but the whitespace is not.
    PresentationError,
    /// A token differs.
    WrongAnswer,
    /// A crash or a non-zero exit.
    RuntimeError,
    /// The output limit was exceeded.
    OutputLimit,
    /// The time limit was exceeded.
    TimeLimit,
    /// The memory limit was exceeded.
    MemoryLimit,
    /// The source did not compile.
    CompileError,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Self; 9] = [
        Self::Ok,
        Self::Unchecked,
        Self::PresentationError,
        Self::WrongAnswer,
        Self::RuntimeError,
        Self::OutputLimit,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::CompileError,
    ];

    /// Its name in result files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Unchecked => "unchecked",
            Self::PresentationError => "presentation-error",
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::OutputLimit => "output-limit",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::CompileError => "compile-error",
        }
    }

    /// Whether the solver failed.
    pub fn is_failure(self) -> bool {
        self > Self::Unchecked
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
