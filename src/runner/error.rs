//! Why a solver could not be built or run.

use std::io;
use std::path::PathBuf;

/// Why a solver could not be run. Only [`Compile`](Self::Compile) is a verdict on the solver.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages document the variants")]
pub enum RunnerError {
    #[error("solver {0:?} is no file, program on the PATH or built-in solver (bitset, flood, union-find)")]
    NotFound(String),
    #[error(
        "solver {path} is neither executable nor a source file in a known language ({languages}); pass the command \
         that runs it, as in 'ruby my.rb', or define its language with --languages FILE"
    )]
    NotExecutable { path: String, languages: String },
    #[error("invalid solver command {0:?}: it is empty or has an unterminated quote")]
    InvalidCommand(String),
    #[error("invalid solver command {command:?}: `{syntax}` needs a shell; run it with sh -c, as in -- sh -c {quoted}")]
    ShellSyntax { command: String, syntax: String, quoted: String },
    #[error(
        "invalid solver {argument:?}: the language {language} takes no compiler options; name its interpreter first"
    )]
    UnexpectedOptions { argument: String, language: String },
    #[error("{solver} needs {tool}, which is not on the PATH; install {package}")]
    NoCompiler { solver: String, tool: String, package: String },
    /// A compiler or runtime fails regardless of the solver.
    #[error("{message}:\n{}", .diagnostics.trim_end())]
    Toolchain { message: String, diagnostics: String },
    #[error(
        "{flag} is {requested}, but this process's hard limit (ulimit -H{option}) is {hard}; raise that or lower {flag}"
    )]
    HardLimit { flag: &'static str, option: char, requested: String, hard: String },
    /// The compiler's diagnostics. This is a failure of the solver: [`Verdict::CompileError`](crate::Verdict::CompileError).
    #[error("{0}")]
    Compile(String),
    #[error("interrupted")]
    Interrupted,
    #[error("cannot {action}")]
    Io { action: String, source: io::Error },
}

/// Returns a `map_err` adapter that names the failed `action`.
pub(super) fn map_io_error(action: impl std::fmt::Display) -> impl FnOnce(io::Error) -> RunnerError {
    move |source| RunnerError::Io { action: action.to_string(), source }
}

pub(super) fn get_current_directory() -> Result<PathBuf, RunnerError> {
    std::env::current_dir().map_err(map_io_error("get the current directory"))
}
