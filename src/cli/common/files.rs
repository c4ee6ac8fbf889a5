//! Input files, with `-` for standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use crate::format::escape_control_characters;
use crate::input::InputError;
use crate::record::FileCaseId;
use crate::runner::widen_pipe;

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Returns `files`, or standard input if it is empty.
pub fn default_to_stdin(files: Vec<PathBuf>) -> Vec<PathBuf> {
    if files.is_empty() { vec!["-".into()] } else { files }
}

/// Returns the name of an input in messages and case ids.
pub fn format_name(path: &Path) -> String {
    let name = if is_standard_stream(path) { FileCaseId::STDIN_NAME.into() } else { path.to_string_lossy() };
    escape_control_characters(&name).into()
}

pub fn open(path: &Path) -> anyhow::Result<Box<dyn Read + Send>> {
    if is_standard_stream(path) {
        widen_pipe(io::stdin(), 1 << 20);
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", format_name(path)))?))
}

/// Prefixes the line and column of a parse error with `path`, as compilers do.
pub fn add_error_location(path: &Path, error: InputError) -> anyhow::Error {
    match error {
        InputError::Fault(error) => anyhow!("{}:{error}", format_name(path)),
        InputError::Io(error) => anyhow!(error).context(format!("cannot read {}", format_name(path))),
    }
}
