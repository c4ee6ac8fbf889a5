//! Compiling external solvers, running them within limits and a sandbox, and checking their output.
//!
//! ```text
//! "my.cpp" ─ parse ─▶ Submission ─ build ─▶ Program ─▶ Runner ─ run(Test) ─▶ Run
//! ```
//!
//! ```no_run
//! use mazebench::runner::{Runner, Setup, Submission, Test};
//! use mazebench::{Case, Maze, Problem, Verdict};
//!
//! let setup = Setup::new(Problem::SLASH, "mazebench".into());
//! let program = Submission::parse("my.cpp")?.build(&setup)?;
//! let maze = "slash-uniform-75x75-p0.5-s1n0".parse::<Case<Maze>>()?.make();
//! let run = Runner::new(&program, &setup)?.run(&Test::new(setup.problem, [&maze]))?;
//! assert_eq!(run.verdict, Verdict::Ok);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cancellation;
mod checker;
mod command;
mod compile;
mod confirmation;
mod error;
mod executor;
mod fingerprint;
mod input_layout;
mod languages;
pub(crate) mod launcher;
mod limits;
mod mismatch;
mod platform;
mod pool;
mod program;
mod protocol;
mod run;
mod sandbox;
mod setup;
mod submission;
pub(crate) mod syntax;
mod workspace;

pub use cancellation::CancellationToken;
pub(crate) use cancellation::lock;
pub use checker::Test;
pub(crate) use confirmation::{Confirmation, ConfirmedRun, run_confirmed};
pub use error::RunnerError;
use error::{get_current_directory, map_io_error};
pub(crate) use executor::{CASES_PER_TIME_LIMIT, Executor, ProgramExecutor, get_cells_per_time_limit};
pub(crate) use input_layout::InputLayout;
pub(crate) use languages::Languages;
pub use limits::{ExplicitLimits, Limit, Limits};
pub(crate) use mismatch::truncate_line;
pub(crate) use platform::{describe_unenforced_limits, widen_pipe};
pub use pool::JobResources;
pub use program::Program;
pub use run::{Exit, Measurement, Run, Runner};
pub(crate) use sandbox::SANDBOX_HINT;
pub use setup::Setup;
pub use submission::Submission;
