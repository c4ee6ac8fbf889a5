//! The settings of a job.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{CancellationToken, ExplicitLimits, JobResources, Limits, platform};
use crate::model::Problem;

/// How solvers are built and run. A [`Program`](super::Program) keeps the limits and sandbox that it was built with.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The format of input and output.
    pub problem: &'static Problem,
    /// Whether one input may hold several cases. By default, as at the judge.
    pub accepts_multiple_cases: bool,
    /// The resource limits of one run, before the allowances for a solver's language.
    pub limits: Limits,
    /// Which of `limits` the user chose.
    pub explicit_limits: ExplicitLimits,
    /// Arguments for every compiler, appended to the language's own.
    pub compiler_options: Vec<String>,
    /// Further compiler arguments, by language name.
    pub language_options: BTreeMap<String, Vec<String>>,
    /// Whether to build with the language's run-time checks.
    pub sanitize: bool,
    /// Whether compilers and solvers are confined. By default, whether this system supports that.
    pub is_sandboxed: bool,
    /// The files of all solvers of the job. The sandbox hides each from the other solvers.
    pub solver_files: Vec<PathBuf>,
    /// Paths that the sandbox hides from all solvers, such as expected answers. They need not exist yet. A directory
    /// that contains the current directory or the solver is not hidden, so list its files too.
    pub protected_paths: Vec<PathBuf>,
    /// Further paths that the sandbox lets solvers read.
    pub allowed_paths: Vec<PathBuf>,
    /// The `mazebench` command, which is the launcher and the built-in solvers.
    pub mazebench: PathBuf,
    /// The build cache directory. `None` disables caching.
    pub cache: Option<PathBuf>,
    /// Cancels every build and run.
    pub cancellation: CancellationToken,
    /// The job's temporary files and processes.
    pub resources: JobResources,
}

impl Setup {
    /// The judge's limits, the sandbox, and the cache in `MAZEBENCH_CACHE` or else in the user's cache directory.
    pub fn new(problem: &'static Problem, mazebench: PathBuf) -> Self {
        let configured = std::env::var_os("MAZEBENCH_CACHE").filter(|path| !path.is_empty()).map(PathBuf::from);
        Self {
            problem,
            accepts_multiple_cases: problem.accepts_multiple_cases(),
            limits: Limits::of(problem),
            explicit_limits: ExplicitLimits::default(),
            compiler_options: Vec::new(),
            language_options: BTreeMap::new(),
            sanitize: false,
            is_sandboxed: platform::is_sandbox_available(),
            solver_files: Vec::new(),
            protected_paths: Vec::new(),
            allowed_paths: Vec::new(),
            mazebench,
            cache: configured.or_else(|| Some(dirs::cache_dir()?.join("mazebench"))),
            cancellation: CancellationToken::default(),
            resources: JobResources::default(),
        }
    }
}
