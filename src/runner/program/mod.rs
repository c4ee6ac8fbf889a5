//! A solver that is ready to run, and the three ways to get one: from a source file, a command or a built-in solver.

mod invocation;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use invocation::Executable;
pub(super) use invocation::Invocations;

use super::command::UserArguments;
use super::compile::{Compiler, Toolchain};
use super::fingerprint::{Fingerprint, find_imported_files, read_regular_file};
use super::languages::{Language, Languages, Placeholders};
use super::pool::LauncherPool;
use super::sandbox::{self, SolverPaths};
use super::submission::{SourceFile, SubmissionKind};
use super::{Limits, RunnerError, Setup, Submission, get_current_directory, platform};
use crate::puzzles::Solver;

/// A solver that is ready to run.
#[derive(Debug)]
pub struct Program {
    submission: Submission,
    details: BuildDetails,
    pub(super) invocations: Arc<Invocations>,
}

#[derive(Debug, Default)]
struct BuildDetails {
    language: Option<Arc<Language>>,
    warnings: String,
    dialect: Option<String>,
    fingerprint: u64,
}

/// What all steps of a build need.
struct Builder<'a> {
    submission: &'a Submission,
    setup: &'a Setup,
    pool: LauncherPool,
}

impl Program {
    pub(super) fn build(submission: &Submission, setup: &Setup) -> Result<Self, RunnerError> {
        platform::check_hard_limits(&setup.limits)?;
        let builder = Builder { submission, setup, pool: LauncherPool::new(setup)? };
        let (executable, details) = match &submission.kind {
            SubmissionKind::BuiltIn(solver) => builder.prepare_built_in(*solver)?,
            SubmissionKind::Source(source) => builder.build_source(source)?,
            SubmissionKind::Command(program, arguments) => builder.prepare_command(program, arguments)?,
        };
        let invocations = Invocations::new(executable, details.language.as_deref(), &builder)?;
        Ok(Self { submission: submission.clone(), details, invocations: Arc::new(invocations) })
    }

    /// The [name](Submission::name) of its submission.
    pub fn name(&self) -> &str {
        self.submission.name()
    }

    /// The [argument](Submission::argument) of its submission.
    pub fn argument(&self) -> &str {
        self.submission.argument()
    }

    /// The setup's limits, with the allowances for its language.
    pub fn limits(&self) -> Limits {
        self.invocations.judge_size.limits
    }

    /// The name of the language of its source, or of the runtime that its command starts.
    pub fn language(&self) -> Option<&str> {
        self.details.language.as_ref().map(|language| language.name.as_str())
    }

    /// Its source code, if it was given as a source file.
    pub fn source_text(&self) -> Option<&str> {
        match &self.submission.kind {
            SubmissionKind::Source(source) => Some(&source.text),
            _ => None,
        }
    }

    /// What the compiler printed.
    pub fn warnings(&self) -> &str {
        &self.details.warnings
    }

    /// The dialect that it was built in, if the default build failed.
    pub fn dialect(&self) -> Option<&str> {
        self.details.dialect.as_deref()
    }

    /// A hash of its code, options and compiler, which is the same in every job and directory.
    pub fn fingerprint(&self) -> u64 {
        self.details.fingerprint
    }

    /// Returns a line for each way in which its build or limits differ from the defaults.
    pub fn format_notes(&self) -> Vec<String> {
        let dialect = self.dialect().map(|dialect| format!("compiled as {dialect}, because the default build failed"));
        let factor = Some(self.invocations.time_factor).filter(|&factor| factor > 1).map(|factor| {
            format!("its time limit is {:?}, {factor} times the default, for its runtime", self.limits().time)
        });
        dialect.into_iter().chain(factor).collect()
    }
}

impl Builder<'_> {
    fn prepare_built_in(&self, solver: Solver) -> Result<(Executable, BuildDetails), RunnerError> {
        let mazebench = which::which(&self.setup.mazebench).unwrap_or_else(|_| self.setup.mazebench.clone());
        let arguments = ["solve", self.setup.problem.name, "--solver", solver.name(), "--jobs", "1"];
        let paths = SolverPaths { named_paths: vec![mazebench.clone()], ..SolverPaths::default() };
        let executable = Executable {
            arguments: [mazebench.into()].into_iter().chain(arguments.map(OsString::from)).collect(),
            rules: self.create_rules(&paths)?,
            has_unknown_runtime: true,
            ..Executable::default()
        };
        let fingerprint = Fingerprint::default().add([env!("CARGO_PKG_VERSION"), solver.name()]).finish();
        Ok((executable, BuildDetails { fingerprint, ..BuildDetails::default() }))
    }

    fn build_source(&self, source: &SourceFile) -> Result<(Executable, BuildDetails), RunnerError> {
        let (Self { setup, pool, .. }, language) = (self, &source.language);
        let language_options = setup.language_options.get(&language.name).cloned().unwrap_or_default();
        let mut options = [setup.compiler_options.clone(), language_options, source.options.clone()].concat();
        options.retain(|_| language.takes_options());
        let options = UserArguments::new(&options, &get_current_directory()?);

        let toolchain = Toolchain::locate(&source.compiler, language, pool)?;
        let runtime = language.find_run_program(self.submission.name())?;
        let rules = self.create_rules(&SolverPaths {
            own_files: vec![source.path.clone()],
            named_paths: options.paths.iter().cloned().collect(),
            tools: runtime.iter().chain([&toolchain.compiler]).cloned().collect(),
        })?;
        let build =
            Compiler { source, toolchain: &toolchain, options: &options, rules: &rules, setup, pool }.build()?;

        let mut arguments = language.run.expand(&build.output.placeholders);
        arguments.splice(..runtime.iter().len(), runtime.map(OsString::from));
        let is_native = language.runtime.is_none();
        let program = arguments.first().filter(|_| is_native).and_then(|path| read_regular_file(path.as_ref()).ok());
        let executable = Executable {
            runtime: arguments.first().map(PathBuf::from),
            takes_runtime_options: true,
            arguments,
            rules,
            code: [program.unwrap_or_default(), source.text.clone().into()].concat(),
            placeholders: build.output.placeholders,
            build_directory: Some(build.output.directory),
            ..Executable::default()
        };
        let (warnings, dialect, fingerprint) = (build.warnings, build.dialect, build.fingerprint);
        Ok((executable, BuildDetails { language: Some(language.clone()), warnings, dialect, fingerprint }))
    }

    fn prepare_command(&self, program: &Path, user: &UserArguments) -> Result<(Executable, BuildDetails), RunnerError> {
        let (languages, current_directory) = (&self.submission.languages, get_current_directory()?);
        let own_files = self.submission.list_code_files();
        let read_file = |path: &Path| read_regular_file(path).unwrap_or_default();
        let content = read_file(program);
        let is_script = content.starts_with(b"#!");

        // The runtime is the program itself, or one that a shell command or script mentions.
        let own_language = languages.find_by_command(&program.to_string_lossy());
        let (mut program, mut version) = (program.to_owned(), Vec::new());
        if let Some(language) = own_language.filter(|language| language.locate.is_some()) {
            Toolchain { compiler: program, version } = Toolchain::locate(&program, language, &self.pool)?;
        }
        let script = String::from_utf8_lossy(if is_script { &content } else { &[] });
        let runtime = own_language.map(|language| (language, program.clone()));
        let runtime =
            runtime.or_else(|| find_mentioned_runtime(&format!("{script} {}", user.original.join(" ")), languages));

        // `java Main` looks for its classes in the current directory, or in one that an argument names.
        let class_directories = user.paths.iter().chain([&current_directory]);
        let class_names = user.original.iter().map(|name| format!("{}.class", name.replace('.', "/")));
        let classes = class_directories.flat_map(|path| class_names.clone().map(|name| path.join(name)));
        let classes: Vec<_> = classes.filter(|path| path.is_file()).collect();
        let modules = own_files.iter().flat_map(|file| find_imported_files(file));
        let fingerprint = Fingerprint::default()
            .add(&user.original)
            .add([&version])
            .add_files(user.paths.iter().chain(&classes).chain([&program]).cloned().chain(modules))
            .finish();

        let executable = Executable {
            arguments: [program.clone().into()].into_iter().chain(user.adapted.iter().cloned()).collect(),
            environment: std::env::var_os("CLASSPATH")
                .map_or(vec![("CLASSPATH".into(), current_directory.into())], |_| Vec::new()),
            links: user.links.iter().cloned().collect(),
            code: own_files
                .iter()
                .chain(&classes)
                .flat_map(|file| read_file(file))
                .chain(user.original.join(" ").bytes())
                .collect(),
            runtime: runtime.as_ref().map(|(_, path)| path.clone()),
            // The user's choice of a JVM's collector or heap could conflict with the table's.
            takes_runtime_options: own_language.is_some() && !user.original.iter().any(|a| a.starts_with("-X")),
            has_unknown_runtime: own_language.is_none() && (is_script || !own_files.contains(&program)),
            placeholders: Placeholders::default().with("support", self.pool.get_support_directory()),
            rules: self.create_rules(&SolverPaths {
                own_files,
                named_paths: user.paths.iter().chain([&program]).cloned().collect(),
                tools: vec![program],
            })?,
            build_directory: None,
        };
        let language = runtime.map(|(language, _)| language.clone());
        Ok((executable, BuildDetails { language, fingerprint, ..BuildDetails::default() }))
    }

    fn create_rules(&self, paths: &SolverPaths) -> Result<sandbox::Rules, RunnerError> {
        sandbox::create_rules(paths, &self.submission.languages, self.setup, &self.pool)
    }
}

/// Returns the first runtime whose command occurs in `script` and is installed, with its path.
fn find_mentioned_runtime<'a>(script: &str, languages: &'a Languages) -> Option<(&'a Arc<Language>, PathBuf)> {
    script.split(|c: char| c.is_whitespace() || "!;|&()'\"".contains(c)).find_map(|token| {
        Some((languages.find_by_command(token)?, std::path::absolute(which::which(token).ok()?).ok()?))
    })
}
