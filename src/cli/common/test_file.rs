//! Reading a test from an input file, and checking its answer file against the reference.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::files;
use crate::format::format_memory;
use crate::input::{Reader, decode};
use crate::model::{Problem, Verdict};
use crate::puzzles::Puzzle;
use crate::runner::Test;

/// The maximum size of an input, output or answer file, which is held in memory.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// Reads all of the file `path`, or of standard input for `-`.
pub fn read_bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    read_to_limit(path, files::open(path)?)
}

fn read_to_limit(path: &Path, source: impl Read) -> anyhow::Result<Vec<u8>> {
    let (name, mut bytes) = (files::format_name(path), Vec::new());
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    let limit = format_memory(MAX_FILE_BYTES >> 10);
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "{name} exceeds the maximum size of {limit}");
    Ok(bytes)
}

/// Returns the test whose input is exactly the bytes of `path`, and its cases, of which there is at least one.
pub fn read_test<P: Puzzle>(problem: &'static Problem, path: &Path) -> anyhow::Result<(Test, Vec<P>)> {
    let input = read_bytes(path)?;
    let cases: Result<Vec<P>, _> = Reader::new(problem, input.as_slice()).collect();
    let cases = cases.map_err(|error| files::add_error_location(path, error))?;
    ensure!(!cases.is_empty(), "{} contains no case", files::format_name(path));
    Ok((Test::from_input(problem, input, &cases), cases))
}

/// Fails if the answer file `path` disagrees with the reference. Its encoding and whitespace do not matter, because
/// solvers are compared with the reference and not with this file.
pub fn check_answer_file(test: &Test, path: &Path) -> anyhow::Result<()> {
    let answer = read_to_limit(path, decode(files::open(path)?))?;
    match test.describe_mismatch(&answer) {
        Some(reason) if test.check_output(&answer) == Verdict::WrongAnswer => {
            bail!("the answer file {} disagrees with the reference: {reason}", files::format_name(path))
        }
        _ => Ok(()),
    }
}
