//! The exact command line, environment and limits of a program's runs, with the allowances for its runtime.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::Builder;
use crate::runner::languages::{Language, Placeholders, Runtime};
use crate::runner::pool::{DEFAULT_INPUT_NAME, LauncherPool};
use crate::runner::protocol::{Access, Launch};
use crate::runner::sandbox::Rules;
use crate::runner::workspace::Task;
use crate::runner::{Limits, RunnerError};

/// What a managed heap gets beyond the memory limit, for its young generation.
const HEAP_MARGIN: u64 = 8 << 20;

/// What a default memory limit grows by for a runtime that the language table does not describe.
const UNKNOWN_RUNTIME_MEMORY: u64 = 64 << 20;

/// AddressSanitizer slows a program down by about two, and pads each stack frame.
const SANITIZER_TIME_FACTOR: u32 = 3;
const SANITIZER_STACK: u64 = 4 * Limits::GENERAL_STACK;

/// A solver's command, before its limits are known.
#[derive(Default)]
pub(super) struct Executable {
    /// The program's absolute path, then its arguments.
    pub arguments: Vec<OsString>,
    pub environment: Vec<(String, OsString)>,
    pub links: Vec<PathBuf>,
    pub rules: Rules,
    pub placeholders: Placeholders,
    pub build_directory: Option<TempDir>,
    /// Its source and machine code, which are searched for file names and sanitizers.
    pub code: Vec<u8>,
    /// The program that is measured for the idle memory of the language's runtime.
    pub runtime: Option<PathBuf>,
    /// Whether the runtime's options can be inserted after the program.
    pub takes_runtime_options: bool,
    /// Whether the program may be a shell or an interpreter that the language table does not describe.
    pub has_unknown_runtime: bool,
}

#[derive(Debug)]
pub(in crate::runner) struct Invocation {
    pub task: Arc<Task>,
    pub limits: Limits,
}

/// How a program is run, by the size of the input.
#[derive(Debug)]
pub(in crate::runner) struct Invocations {
    /// For an input of at most one of the judge's largest cases.
    pub judge_size: Invocation,
    /// For a larger input, which a judge's small memory and stack limits were not meant for.
    pub oversize: Invocation,
    pub time_factor: u32,
    /// Removed on drop, before the job's directory that `_pool` keeps.
    _build_directory: Option<TempDir>,
    _pool: LauncherPool,
}

struct InvocationFactory<'a> {
    executable: &'a Executable,
    language: Option<&'a Language>,
    runtime: Option<&'a Runtime>,
    has_sanitizer: bool,
    builder: &'a Builder<'a>,
}

impl Invocations {
    pub(super) fn new(
        executable: Executable,
        language: Option<&Language>,
        builder: &Builder,
    ) -> Result<Self, RunnerError> {
        let factory = InvocationFactory {
            executable: &executable,
            language,
            runtime: language.and_then(|language| language.runtime.as_ref()),
            has_sanitizer: memchr::memmem::find(&executable.code, b"__asan_init").is_some(),
            builder,
        };
        Ok(Self {
            judge_size: factory.create_invocation(false)?,
            oversize: factory.create_invocation(true)?,
            time_factor: factory.get_time_factor(),
            _build_directory: executable.build_directory,
            _pool: builder.pool.clone(),
        })
    }
}

impl InvocationFactory<'_> {
    fn get_time_factor(&self) -> u32 {
        match self.runtime.and_then(|runtime| runtime.time_factor) {
            _ if self.builder.setup.explicit_limits.time => 1,
            Some(factor) => factor.get().into(),
            None if self.has_sanitizer => SANITIZER_TIME_FACTOR,
            None => 1,
        }
    }

    /// Returns the limits on the solver's own use of resources, which exclude its runtime's memory.
    fn compute_limits(&self, is_oversize: bool) -> Limits {
        let (setup, has_unknown_runtime) = (self.builder.setup, self.executable.has_unknown_runtime);
        let mut limits = Limits { time: setup.limits.time.saturating_mul(self.get_time_factor()), ..setup.limits };
        if !setup.explicit_limits.memory {
            limits.memory = limits.memory.max(if is_oversize { Limits::GENERAL_MEMORY } else { 0 });
            limits.memory = limits.memory.saturating_add(if has_unknown_runtime { UNKNOWN_RUNTIME_MEMORY } else { 0 });
        }
        if setup.sanitize || self.has_sanitizer {
            limits.memory = limits.memory.max(Limits::COMPILER.memory);
        }
        if !setup.explicit_limits.stack {
            let has_large_frames = self.runtime.is_some() || has_unknown_runtime;
            limits.stack = limits.stack.max(match (self.has_sanitizer, is_oversize || has_large_frames) {
                (true, _) => SANITIZER_STACK,
                (false, true) => Limits::GENERAL_STACK,
                (false, false) => 0,
            });
        }
        limits
    }

    fn create_invocation(&self, is_oversize: bool) -> Result<Invocation, RunnerError> {
        let (executable, mut limits) = (self.executable, self.compute_limits(is_oversize));
        let (mut arguments, mut environment) = (executable.arguments.clone(), executable.environment.clone());
        if std::env::var_os("ASAN_OPTIONS").is_none() {
            // Judges accept memory leaks, and the shadow byte legend would obscure the error message.
            environment.push(("ASAN_OPTIONS".into(), "detect_leaks=0:print_legend=0".into()));
        }
        if !self.builder.setup.sanitize {
            // Printing a backtrace loads debug information, which would turn a panic into `memory-limit`.
            environment.push(("RUST_BACKTRACE".into(), "0".into()));
        }
        if let Some((language, runtime)) = self.language.zip(self.runtime) {
            let placeholders = self.create_placeholders(&limits);
            environment.extend(language.expand_environment(&runtime.environment, &placeholders));
            let mut options = runtime.options.expand(&placeholders);
            let idle_memory = self.measure_idle_memory(runtime, &options, &environment)?;
            limits.memory = limits.memory.saturating_add(idle_memory + (u64::from(runtime.memory_margin_mib) << 20));
            options.extend(runtime.short_run_options.expand(&placeholders).into_iter().filter(|_| !is_oversize));
            if executable.takes_runtime_options && !arguments.is_empty() {
                arguments.splice(1..1, options);
            }
        }
        Ok(Invocation { task: Arc::new(self.create_task(arguments, environment)), limits })
    }

    fn create_placeholders(&self, limits: &Limits) -> Placeholders {
        // The JVM does not start outside these bounds.
        let heap_kib = (limits.memory.saturating_add(HEAP_MARGIN) >> 10).clamp(16 << 10, 1 << 30);
        let stack_kib = (limits.stack >> 10).clamp(256, 1 << 20);
        let own_files = self.builder.submission.list_code_files();
        let is_beside_solver = |file: &&PathBuf| own_files.iter().any(|own| own.parent() == file.parent());
        let solvers = self.builder.setup.solver_files.iter().filter(is_beside_solver).chain(&own_files);
        let modules: Vec<_> = solvers.filter_map(|file| file.file_stem()).collect();
        (self.executable.placeholders.clone())
            .with("heap_kib", heap_kib.to_string())
            .with("heap_mib", (heap_kib >> 10).to_string())
            .with("stack_kib", stack_kib.to_string())
            .with("guarded_stack_kib", (stack_kib - stack_kib / 8).to_string())
            .with("solver_modules", modules.join("/".as_ref()))
    }

    /// Returns the peak memory of the runtime without a program, rounded up to a whole MiB.
    fn measure_idle_memory(
        &self,
        runtime: &Runtime,
        options: &[OsString],
        environment: &[(String, OsString)],
    ) -> Result<u64, RunnerError> {
        let (Some(program), Some(idle)) = (&self.executable.runtime, &runtime.idle) else { return Ok(0) };
        let arguments = [&[program.into()], options, &idle.expand(&Placeholders::default())].concat();
        let execution = self.builder.pool.query_tool(arguments, environment.to_vec())?;
        Ok(execution.measurement.peak_kib.div_ceil(1 << 10) << 20)
    }

    fn create_task(&self, arguments: Vec<OsString>, environment: Vec<(String, OsString)>) -> Task {
        let (executable, problem) = (self.executable, self.builder.setup.problem);
        let (input_name, output_name) = problem.files.unzip();
        let input_name = input_name.unwrap_or(DEFAULT_INPUT_NAME);
        // The user's own `castle.in` and `castle.out` are not this run's.
        let is_judge_file = |link: &Path| {
            let name = link.file_name().unwrap_or_default();
            output_name.into_iter().chain([input_name]).any(|reserved| name.eq_ignore_ascii_case(reserved))
        };
        let build_rule = executable.build_directory.iter().map(|directory| (directory.path().into(), Access::Read));
        let rules = executable.rules.clone().map(|rules| rules.into_iter().chain(build_rule).collect());
        Task {
            launch: Launch { arguments, environment, directory: None, input_name: input_name.into(), rules },
            links: executable.links.iter().filter(|link| !is_judge_file(link)).cloned().collect(),
            input_aliases: match problem.ignores_file_name_case {
                true => find_spellings(input_name, &executable.code),
                false => BTreeSet::new(),
            },
            output_name,
            ignores_file_name_case: problem.ignores_file_name_case,
        }
    }
}

/// Returns `name` in lower case, and in each other case in which it occurs in `code`.
fn find_spellings(name: &str, code: &[u8]) -> BTreeSet<String> {
    let lower_case = name.to_ascii_lowercase();
    let folded_code = code.to_ascii_lowercase();
    let occurrences = memchr::memmem::find_iter(&folded_code, &lower_case).map(|index| &code[index..][..name.len()]);
    let spellings = occurrences.map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    spellings.chain([lower_case.clone()]).filter(|spelling| spelling != name).collect()
}
