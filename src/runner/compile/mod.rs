//! Building a source file: the default dialect, then older ones, and telling the solver's errors from the machine's.

mod cache;
mod directory;
mod toolchain;

use std::ffi::OsString;
use std::sync::Arc;

use directory::BuildDirectory;
pub(super) use toolchain::Toolchain;

use super::command::UserArguments;
use super::fingerprint::{Fingerprint, find_imported_files};
use super::languages::{Dialect, Placeholders, Template};
use super::pool::{DEFAULT_INPUT_NAME, LauncherPool};
use super::protocol::{Access, Launch};
use super::submission::SourceFile;
use super::workspace::{Execution, Task};
use super::{Exit, Limits, RunnerError, SANDBOX_HINT, Setup, platform, sandbox};

/// What a compiler prints when the machine runs out of a resource, and the cause.
const RESOURCE_MARKERS: [(&str, &str); 6] = [
    ("No space left on device", "the disk filled up"),
    ("no space left on device", "the disk filled up"),
    ("quota exceeded", "the disk filled up"),
    // A linker that maps its output into memory gets `SIGBUS` instead.
    ("Bus error", "the disk filled up"),
    ("Killed signal terminated program", "the system killed the compiler"),
    ("Resource temporarily unavailable", "the system ran out of processes"),
];

/// Builds one source file.
pub(super) struct Compiler<'a> {
    pub source: &'a SourceFile,
    pub toolchain: &'a Toolchain,
    /// The user's options: the job's, the language's, then the solver's.
    pub options: &'a UserArguments,
    /// The solver's sandbox rules.
    pub rules: &'a sandbox::Rules,
    pub setup: &'a Setup,
    pub pool: &'a LauncherPool,
}

/// A successful build.
pub(super) struct Build {
    pub output: BuildDirectory,
    pub warnings: String,
    /// The name of the dialect, if the default build failed.
    pub dialect: Option<String>,
    pub fingerprint: u64,
}

impl Compiler<'_> {
    pub fn build(&self) -> Result<Build, RunnerError> {
        let output = self.create_build_directory(None)?;
        let cache_entry = self.find_cache_entry(&output)?;
        if let Some(warnings) = cache_entry.as_ref().and_then(|entry| entry.restore(output.directory.path())) {
            return Ok(self.finish_build(output, warnings, None));
        }
        let execution = self.compile(&output, &self.collect_options(&output, None))?;
        let diagnostics = self.format_diagnostics(&output, &execution);
        if is_success(&execution) {
            if let Some(entry) = cache_entry.filter(|_| self.has_only_known_inputs(&output)) {
                entry.store(output.directory.path(), &diagnostics);
            }
            return Ok(self.finish_build(output, diagnostics, None));
        }
        if let Some(limit) = execution.exceeded {
            return Err(RunnerError::Compile(format!(
                "the compiler exceeded its own {}\n{diagnostics}",
                limit.verdict()
            )));
        }
        self.check_toolchain(&diagnostics)?;
        self.try_dialects(&diagnostics)?.ok_or_else(|| {
            let is_denied = self.rules.is_some() && sandbox::reports_denial(diagnostics.as_bytes());
            RunnerError::Compile(if is_denied { format!("{diagnostics}note: {SANDBOX_HINT}\n") } else { diagnostics })
        })
    }

    /// Returns the first dialect's build that succeeds. A user who chose a standard or edition gets no other.
    fn try_dialects(&self, default_diagnostics: &str) -> Result<Option<Build>, RunnerError> {
        let mut all_diagnostics = default_diagnostics.to_owned();
        for dialect in &self.source.language.dialects {
            let is_relevant = dialect.if_diagnostics_contain.as_ref().is_none_or(|text| all_diagnostics.contains(text));
            if !is_relevant || dialect.options.conflicts_with(&self.options.adapted) {
                continue;
            }
            let output = self.create_build_directory(None)?;
            let execution = self.compile(&output, &self.collect_options(&output, Some(dialect)))?;
            let diagnostics = self.format_diagnostics(&output, &execution);
            if is_success(&execution) {
                return Ok(Some(self.finish_build(output, diagnostics, Some(dialect))));
            }
            all_diagnostics += &diagnostics;
        }
        Ok(None)
    }

    /// Fails if a build failed for a reason other than the source: a full disk, a broken compiler or invalid options.
    fn check_toolchain(&self, diagnostics: &str) -> Result<(), RunnerError> {
        // A compiler removes its temporary files when it fails, so the disk may no longer be full.
        let is_reported = |marker: &str| diagnostics.contains(marker) && !self.source.text.contains(marker);
        if let Some((_, cause)) = RESOURCE_MARKERS.into_iter().find(|(marker, _)| is_reported(marker)) {
            let message = format!("{cause} during the build in {}", self.pool.directory.display());
            return Err(RunnerError::Toolchain { message, diagnostics: diagnostics.into() });
        }
        self.pool.check_free_space()?;

        let Some(probe) = &self.source.language.probe else { return Ok(()) };
        let check = |options: &[OsString], message: String| {
            let execution = self.compile(&self.create_build_directory(Some(probe))?, options)?;
            let mut diagnostics = execution.format_diagnostics();
            if self.rules.is_some() && sandbox::reports_denial(diagnostics.as_bytes()) {
                diagnostics += &format!("note: {SANDBOX_HINT}");
            }
            is_success(&execution).then_some(()).ok_or(RunnerError::Toolchain { message, diagnostics })
        };
        let (compiler, language) = (self.toolchain.compiler.display(), &self.source.language);
        let sanitizers = self.list_sanitizer_options(&Placeholders::default());
        check(&sanitizers, format!("{compiler} cannot build even an empty program"))?;
        // A file among the options may depend on the solver, and so fail with the probe.
        if self.options.adapted.is_empty() || self.options.list_code_files().next().is_some() {
            return Ok(());
        }
        let options = self.options.original.join(" ");
        let advice = "to pass options to one language only, name it, as in --compiler-options 'cpp: -std=c++11'";
        check(
            &self.options.adapted,
            format!("the {} compiler rejects the options {options:?} ({advice})", language.name),
        )
    }

    fn list_sanitizer_options(&self, placeholders: &Placeholders) -> Vec<OsString> {
        if self.setup.sanitize { self.source.language.sanitize.expand(placeholders) } else { Vec::new() }
    }

    fn collect_options(&self, output: &BuildDirectory, dialect: Option<&Dialect>) -> Vec<OsString> {
        let dialect = dialect.map(|dialect| dialect.options.expand(&output.placeholders)).unwrap_or_default();
        [dialect, self.list_sanitizer_options(&output.placeholders), self.options.adapted.clone()].concat()
    }

    fn compile(&self, output: &BuildDirectory, options: &[OsString]) -> Result<Execution, RunnerError> {
        match &self.source.language.compile {
            Some(template) => self.run_compiler(template, output, options),
            None => Ok(Execution::default()),
        }
    }

    fn run_compiler(
        &self,
        template: &Template,
        output: &BuildDirectory,
        options: &[OsString],
    ) -> Result<Execution, RunnerError> {
        let (language, mut placeholders) = (&self.source.language, output.placeholders.clone());
        let mut writable_paths = vec![output.directory.path().to_owned()];
        if language.environment.values().chain([template]).any(|template| template.uses_placeholder("cache")) {
            let cache = self.create_compiler_cache()?;
            placeholders = placeholders.with("cache", &cache);
            writable_paths.push(cache);
        }
        let mut arguments = template.expand_with_options(&placeholders, options);
        arguments.insert(0, self.toolchain.compiler.clone().into());
        // Diagnostics are searched for English text, and `javac` derives the encoding of file names from the locale.
        let mut environment = vec![("LC_ALL".into(), "C.UTF-8".into()), ("LANGUAGE".into(), "en".into())];
        environment.extend(language.expand_environment(&language.environment, &placeholders));
        let writable = writable_paths.into_iter().map(|path| (path.into(), Access::Write));
        let rules = self.rules.clone().map(|rules| rules.into_iter().chain(writable).collect());
        let launch = Launch { arguments, environment, directory: None, input_name: DEFAULT_INPUT_NAME.into(), rules };
        let task = Task { launch, links: self.options.links.iter().cloned().collect(), ..Task::default() };
        self.pool.execute(&Arc::new(task), &[], &Limits::COMPILER)
    }

    /// A compiler that was given a copy of the source reports that path; this replaces it with the original.
    fn format_diagnostics(&self, output: &BuildDirectory, execution: &Execution) -> String {
        let name = output.source.file_name().unwrap_or_default().to_string_lossy();
        let restore_path = |line: &str| match line.split_once(&*name) {
            Some((_, rest)) if output.source != self.source.path && rest.starts_with([':', '(']) => {
                format!("{}{rest}", self.source.path.display())
            }
            _ => line.into(),
        };
        execution.format_diagnostics().split_inclusive('\n').map(restore_path).collect()
    }

    fn finish_build(&self, output: BuildDirectory, warnings: String, dialect: Option<&Dialect>) -> Build {
        let program = output.program.clone();
        // The sandbox denies `chmod`, with which a linker makes its output executable.
        let _ = platform::grant_owner_access(&program);
        let dependencies = self.read_dependencies(&output).unwrap_or_else(|| find_imported_files(&self.source.path));
        // The inputs that a library or header directory contributes are unknown, but the program reflects them.
        let has_directories = self.options.paths.iter().any(|path| path.is_dir()) || self.has_search_paths();
        let fingerprint = Fingerprint::default()
            .add([&self.source.bytes, &self.toolchain.version])
            .add(self.source.language.compile.iter().flat_map(Template::arguments))
            .add(self.options.original.iter().map(String::as_str).chain(self.setup.sanitize.then_some("sanitize")))
            .add_files(dependencies.iter().chain(&self.options.paths).chain(has_directories.then_some(&program)))
            .finish();
        Build { output, warnings, dialect: dialect.map(|dialect| dialect.name.clone()), fingerprint }
    }
}

fn is_success(execution: &Execution) -> bool {
    execution.measurement.exit == Exit::Code(0)
}
