//! Solvers, a case generator and a stress tester for two grid puzzles:
//! Slash Maze (UVa 705) and The Castle (POJ 1164).
//!
//! Read a judge's input and solve it:
//!
//! ```
//! use mazebench::{Maze, Problem, Puzzle, Reader};
//!
//! let mut reader = Reader::<Maze>::new(Problem::SLASH, Problem::SLASH.sample.as_bytes());
//! let answer = reader.next().expect("the sample has a maze")?.solve();
//! assert_eq!((answer.count, answer.largest), (2, 16));
//! # Ok::<(), mazebench::InputError>(())
//! ```
//!
//! Make a case from its id, the same on every machine and in every release:
//!
//! ```
//! use mazebench::{Case, Castle, Puzzle};
//!
//! let case: Case<Castle> = "castle-hall-50x50-s1n0".parse()?;
//! assert_eq!(case.make().solve().largest, 2499);
//! # Ok::<(), mazebench::WorkloadError>(())
//! ```
//!
//! Check your own function against the naive reference over a suite:
//!
//! ```
//! use mazebench::{Answer, Maze, Problem, Suite, cross_check};
//!
//! let plan = Suite::built_in("tiny")?.plan::<Maze>(1)?;
//! let never_finds_a_loop = |_: &Maze| Answer::new(0, 0);
//! let outcome = cross_check(Problem::SLASH, &plan, never_finds_a_loop);
//! assert_eq!(outcome.mismatches[0].case, "slash-every-2x2-n9");
//! # Ok::<(), mazebench::WorkloadError>(())
//! ```

// Without the command, the parts of the lower layers that only it calls are unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// A module imports only from the groups above its own. `tests/architecture.rs` enforces that.

mod bits;
mod format;

mod model;

mod generate;
pub mod input;

mod puzzles;

pub mod draw;
pub mod workload;

pub mod record;

#[cfg(feature = "stress")]
pub mod runner;
pub mod shrink;
mod statistics;

#[cfg(feature = "cli")]
mod benchmark;
#[cfg(feature = "cli")]
mod judge;
mod pipeline;
#[cfg(feature = "report")]
pub mod report;
#[cfg(feature = "cli")]
mod stress;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use bits::{InstructionSet, UnknownInstructionSet};
pub use input::{InputError, Reader};
pub use model::{
    Answer, Goal, Header, Item, Kind, MAX_SIDE, Merge, Problem, Side, Size, SizeError, Verdict, Wall, Wording,
};
pub use pipeline::{CrossCheckResult, Mismatch, SolverStatistics, cross_check};
pub use puzzles::{Castle, Maze, Puzzle, Solver, castle, slash};
pub use workload::{Case, Plan, Selection, Suite, WorkloadError};
