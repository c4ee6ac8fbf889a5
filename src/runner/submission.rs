//! Parsing a solver argument into a submission.

use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use super::command::UserArguments;
use super::fingerprint::read_regular_file;
use super::languages::{Language, Languages};
use super::syntax::{find_shell_operator, is_assignment, split_arguments, split_label};
use super::{Program, RunnerError, Setup, get_current_directory, map_io_error, sandbox};
use crate::puzzles::Solver;

/// A solver as the user gave it. Its file, program or compiler is known to exist.
#[derive(Clone, Debug)]
pub struct Submission {
    argument: String,
    label: Option<String>,
    pub(super) kind: SubmissionKind,
    pub(super) languages: Languages,
}

#[derive(Clone, Debug)]
pub(super) enum SubmissionKind {
    BuiltIn(Solver),
    Source(SourceFile),
    /// A program's absolute path, and its arguments.
    Command(PathBuf, UserArguments),
}

#[derive(Clone, Debug)]
pub(super) struct SourceFile {
    /// An absolute path.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// The content, decoded to UTF-8.
    pub text: String,
    pub language: Arc<Language>,
    /// As found on the `PATH`, so possibly a shim.
    pub compiler: PathBuf,
    /// The compiler options of this solver alone.
    pub options: Vec<String>,
}

impl Submission {
    /// Parses a built-in solver's name, the path of a program, the path of a source file with optional compiler options,
    /// or a shell-quoted command line. Each may follow a label, as in `fast: my.cpp -O3`.
    pub fn parse(text: &str) -> Result<Self, RunnerError> {
        Self::parse_with_languages(text, &Languages::default())
    }

    pub(crate) fn parse_with_languages(text: &str, languages: &Languages) -> Result<Self, RunnerError> {
        let labelled = split_label(text).filter(|_| !Path::new(text).is_file());
        let kind = parse_solver(labelled.map_or(text, |(_, solver)| solver), languages)?;
        let label = labelled.map(|(label, _)| label.into());
        Ok(Self { argument: text.into(), label, kind, languages: languages.clone() })
    }

    /// A program and its arguments. Its name [parses](Self::parse) as the same command.
    pub fn command(arguments: &[String]) -> Result<Self, RunnerError> {
        Self::parse(&Self::join_command(arguments))
    }

    /// Returns the solver argument that stands for a program and its `arguments`.
    pub(crate) fn join_command(arguments: &[String]) -> String {
        match arguments {
            [argument] => argument.clone(),
            _ => arguments.iter().map(|argument| quote_argument(argument)).collect::<Vec<_>>().join(" "),
        }
    }

    /// Its label, or else its [`argument`](Self::argument).
    pub fn name(&self) -> &str {
        self.label.as_ref().unwrap_or(&self.argument)
    }

    /// The text that it was parsed from.
    pub fn argument(&self) -> &str {
        &self.argument
    }

    /// The files that it is known to read, which no output may replace.
    pub fn files(&self) -> Vec<PathBuf> {
        match &self.kind {
            SubmissionKind::BuiltIn(_) => Vec::new(),
            SubmissionKind::Source(source) => vec![source.path.clone()],
            SubmissionKind::Command(program, arguments) => arguments.paths.iter().chain([program]).cloned().collect(),
        }
    }

    /// Returns its code, for [`Setup::solver_files`]. An interpreter is not part of it.
    pub fn list_code_files(&self) -> Vec<PathBuf> {
        let SubmissionKind::Command(program, arguments) = &self.kind else { return self.files() };
        let is_tool = |file: &Path| {
            let name = file.file_name().unwrap_or_default();
            sandbox::is_system_file(file)
                || self.languages.find_by_command(&name.to_string_lossy()).is_some()
                || which::which(name).is_ok_and(|found| found == file)
        };
        arguments.list_code_files().chain([program]).filter(|file| !is_tool(file)).cloned().collect()
    }

    /// Compiles it, if it is a source file and the cache does not have it.
    pub fn build(&self, setup: &Setup) -> Result<Program, RunnerError> {
        let program = Program::build(self, setup);
        // Cancellation removes the job's files, which causes other errors.
        if setup.cancellation.is_cancelled() { Err(RunnerError::Interrupted) } else { program }
    }
}

fn parse_solver(text: &str, languages: &Languages) -> Result<SubmissionKind, RunnerError> {
    if let Some(solver) = Solver::named(text) {
        return Ok(SubmissionKind::BuiltIn(solver));
    }
    if Path::new(text).is_file() {
        return match read_source(text, &[], languages)? {
            Some(source) => Ok(SubmissionKind::Source(source)),
            None => parse_command(&Path::new(".").join(text).to_string_lossy(), &[], languages),
        };
    }
    let arguments = split_arguments(text).unwrap_or_default();
    let (first, rest) = arguments.split_first().ok_or_else(|| RunnerError::InvalidCommand(text.into()))?;
    let assignment = Some(first).filter(|first| is_assignment(first) && !Path::new(first).exists());
    if let Some(syntax) = find_shell_operator(text).map(String::from).or(assignment.cloned()) {
        return Err(RunnerError::ShellSyntax { command: text.into(), syntax, quoted: quote_argument(text) });
    }
    let is_script = || find_program(first).and_then(|path| read_regular_file(&path).ok()).is_some_and(is_executable);
    if Path::new(first).is_file()
        && !is_script()
        && let Some(source) = read_source(first, rest, languages)?
    {
        let language = &source.language;
        if !rest.is_empty() && !language.takes_options() {
            return Err(RunnerError::UnexpectedOptions { argument: text.into(), language: language.name.clone() });
        }
        return Ok(SubmissionKind::Source(source));
    }
    parse_command(first, rest, languages)
}

/// Whether a file with the executable bit really is a script or binary. On some file systems every file has that bit.
fn is_executable(content: Vec<u8>) -> bool {
    content.starts_with(b"#!") || content.starts_with(b"\x7fELF")
}

/// Returns `None` if no language has the extension of the file `name`.
fn read_source(name: &str, options: &[String], languages: &Languages) -> Result<Option<SourceFile>, RunnerError> {
    if !languages.has_extension(Path::new(name)) {
        return Ok(None);
    }
    let read = || {
        let (bytes, mut text) = (read_regular_file(Path::new(name))?, Vec::new());
        crate::input::decode(&bytes[..]).read_to_end(&mut text)?;
        Ok((path::absolute(name)?, bytes, String::from_utf8_lossy(&text).into_owned()))
    };
    let (path, bytes, text) = read().map_err(map_io_error(format!("read {name}")))?;
    let Some(language) = languages.find_by_source(&path, &text).cloned() else { return Ok(None) };
    let compiler = language.find_compiler();
    let compiler =
        compiler.ok_or_else(|| language.create_missing_tool_error(name, &language.compilers.join(" or ")))?;
    Ok(Some(SourceFile { path, bytes, text, language, compiler, options: options.to_vec() }))
}

fn parse_command(program: &str, arguments: &[String], languages: &Languages) -> Result<SubmissionKind, RunnerError> {
    let path = find_program(program).ok_or_else(|| match Path::new(program).is_file() {
        true => RunnerError::NotExecutable { path: program.into(), languages: languages.format_names() },
        false => RunnerError::NotFound(program.into()),
    })?;
    let current_directory = get_current_directory()?;
    Ok(SubmissionKind::Command(current_directory.join(path), UserArguments::new(arguments, &current_directory)))
}

fn find_program(name: &str) -> Option<PathBuf> {
    which::which(name).or_else(|_| which::which(Path::new(".").join(name))).ok()
}

/// Quotes `argument` so that [`split_arguments`] returns it unchanged.
fn quote_argument(argument: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "%+,-./:=@_".contains(c);
    match !argument.is_empty() && argument.chars().all(is_plain) {
        true => argument.into(),
        false => format!("'{}'", argument.replace('\'', r#"'"'"'"#)),
    }
}
