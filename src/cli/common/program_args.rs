//! The flags that control how solvers are built and run.

use std::io::Read;
use std::path::{self, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};

pub use super::units::parse_duration;
use super::units::{format_duration, format_size, parse_size};
use super::{console, interrupt};
use crate::model::Problem;
use crate::runner::syntax::{split_arguments, split_label};
use crate::runner::{ExplicitLimits, Languages, Limits, RunnerError, Setup, Submission, describe_unenforced_limits};

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Building and running solvers")]
pub struct ProgramArgs {
    /// Castle solvers read cases until the end of the input (maze solvers always do)
    #[arg(long)]
    pub multi: bool,
    /// Maximum CPU time of one run, in any language [default: the judge's, times a factor for slower languages]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
    /// Maximum resident memory, besides a runtime's own; KB and MB are binary units [default: the judge's]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub memory_limit: Option<u64>,
    /// Maximum stack size of the solver's main thread [default: the judge's, or 8MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub stack_limit: Option<u64>,
    /// Maximum output size of one run [default: 32MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub output_limit: Option<u64>,
    /// Additional options for every compiler ('-DLOCAL'), or for one language's ('cpp: -std=c++11')
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true)]
    pub compiler_options: Vec<String>,
    /// Build with the address and undefined-behaviour sanitizers, and raise the memory limit
    #[arg(long)]
    pub sanitize: bool,
    /// A TOML file that adds or replaces languages
    #[arg(long, value_name = "FILE")]
    pub languages: Vec<PathBuf>,
    /// Let compilers and solvers also read this file or directory
    #[arg(long, value_name = "PATH")]
    pub allow_read: Vec<PathBuf>,
    /// Run compilers and solvers with all of your rights
    #[arg(long)]
    pub no_sandbox: bool,
}

/// The solvers of a job, and the setup that knows all of them.
pub struct SolverJob {
    /// Add to its `protected_paths` before building.
    pub setup: Setup,
    pub submissions: Vec<Submission>,
    /// The arguments that name no usable solver.
    pub rejected: Vec<(String, RunnerError)>,
}

impl ProgramArgs {
    /// Parses the solver `arguments` and the `command` after `--`, which may be empty. From then on Ctrl-C makes builds
    /// and runs fail with `RunnerError::Interrupted`.
    pub fn prepare_job(
        &self,
        problem: &'static Problem,
        arguments: &[String],
        command: &[String],
    ) -> anyhow::Result<SolverJob> {
        let languages = self.load_languages()?;
        let mut job =
            SolverJob { setup: self.create_setup(problem, &languages)?, submissions: vec![], rejected: vec![] };
        let command = (!command.is_empty()).then(|| Submission::join_command(command));
        for argument in arguments.iter().chain(&command) {
            match Submission::parse_with_languages(argument, &languages) {
                Ok(submission) => {
                    let has_same_name = |other: &&Submission| other.name() == submission.name();
                    if let Some(other) = job.submissions.iter().find(has_same_name).filter(|s| s.argument() != argument)
                    {
                        bail!("the solvers {:?} and {argument:?} have the same label", other.argument());
                    }
                    job.setup.solver_files.extend(submission.list_code_files());
                    job.submissions.push(submission);
                }
                Err(error) => {
                    // A submission that cannot be run is still hidden from the others.
                    job.setup.solver_files.extend(path::absolute(argument).ok().filter(|path| path.exists()));
                    job.rejected.push((argument.clone(), error));
                }
            }
        }
        Ok(job)
    }

    fn load_languages(&self) -> anyhow::Result<Languages> {
        let mut languages = Languages::default();
        for path in &self.languages {
            let mut load = || -> anyhow::Result<()> {
                let text = std::io::read_to_string(crate::input::decode(std::fs::File::open(path)?).take(1 << 20))?;
                Ok(languages.add_from_toml(&text)?)
            };
            load().with_context(|| format!("cannot read --languages {}", path.display()))?;
        }
        Ok(languages)
    }

    fn create_setup(&self, problem: &'static Problem, languages: &Languages) -> anyhow::Result<Setup> {
        let mut setup = Setup::new(problem, std::env::current_exe().context("cannot locate the mazebench executable")?);
        setup.accepts_multiple_cases |= self.multi;
        setup.limits = Limits {
            time: self.time_limit.unwrap_or(setup.limits.time),
            memory: self.memory_limit.unwrap_or(setup.limits.memory),
            stack: self.stack_limit.unwrap_or(setup.limits.stack),
            output: self.output_limit.unwrap_or(setup.limits.output),
            ..setup.limits
        };
        setup.explicit_limits = ExplicitLimits {
            time: self.time_limit.is_some(),
            memory: self.memory_limit.is_some(),
            stack: self.stack_limit.is_some(),
        };
        self.add_compiler_options(&mut setup, languages)?;
        setup.sanitize = self.sanitize;
        for path in &self.allow_read {
            ensure!(path.exists(), "invalid --allow-read {}: no such file or directory", path.display());
        }
        setup.allowed_paths = self.allow_read.clone();
        if !setup.is_sandboxed && !self.no_sandbox {
            console::print_note(
                "this system has no sandbox (Landlock, on Linux), so solvers run with all of your rights",
            );
        }
        setup.is_sandboxed &= !self.no_sandbox;
        describe_unenforced_limits().into_iter().for_each(console::print_note);
        setup.cancellation = interrupt::defer();
        Ok(setup)
    }

    fn add_compiler_options(&self, setup: &mut Setup, languages: &Languages) -> anyhow::Result<()> {
        for text in &self.compiler_options {
            let invalid = |reason: &str| format!("invalid --compiler-options {text:?}: {reason}");
            // The space after the colon is optional here, since an option starts with a hyphen.
            let named = text.split_once(":-").filter(|(name, _)| languages.resolve_name(name).is_some());
            let named = named.map(|(name, _)| (name, &text[name.len() + 1..]));
            let (options, list) = match named.or(split_label(text).filter(|_| !text.starts_with('-'))) {
                Some((name, options)) => {
                    let unknown = || invalid(&format!("the languages are {}", languages.format_names()));
                    (
                        options,
                        setup
                            .language_options
                            .entry(languages.resolve_name(name).with_context(unknown)?.into())
                            .or_default(),
                    )
                }
                None => (text.as_str(), &mut setup.compiler_options),
            };
            list.extend(split_arguments(options).with_context(|| invalid("unterminated quote"))?);
        }
        Ok(())
    }

    /// Returns the flags that were given, for a replay command.
    pub fn to_cli_arguments(&self) -> Vec<String> {
        let format_paths = |paths: &[PathBuf]| paths.iter().map(|path| path.display().to_string()).collect();
        let valued: [(_, Vec<_>); _] = [
            ("--time-limit", Vec::from_iter(self.time_limit.map(format_duration))),
            ("--memory-limit", Vec::from_iter(self.memory_limit.map(format_size))),
            ("--stack-limit", Vec::from_iter(self.stack_limit.map(format_size))),
            ("--output-limit", Vec::from_iter(self.output_limit.map(format_size))),
            ("--compiler-options", self.compiler_options.clone()),
            ("--languages", format_paths(&self.languages)),
            ("--allow-read", format_paths(&self.allow_read)),
        ];
        let valued =
            valued.into_iter().flat_map(|(flag, values)| values.into_iter().flat_map(move |v| [flag.into(), v]));
        let switches = [("--multi", self.multi), ("--sanitize", self.sanitize), ("--no-sandbox", self.no_sandbox)];
        valued.chain(switches.into_iter().filter(|&(_, is_set)| is_set).map(|(flag, _)| flag.into())).collect()
    }
}
