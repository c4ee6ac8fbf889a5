//! The checks that keep an output flag from destroying an unrelated file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use same_file::Handle;

use crate::cli::common::files;
use crate::input::decode;

#[derive(clap::Args, Clone, Copy)]
pub struct ForceFlag {
    /// Let an output flag replace a file of any content
    #[arg(long)]
    pub force: bool,
}

/// A kind of file that a command writes, and may therefore replace without `--force`.
#[derive(Clone, Copy)]
pub enum FileKind {
    Csv,
    Html,
    Svg,
    Feedback,
}

impl FileKind {
    /// The first words of a feedback file.
    pub const FEEDBACK_PREFIX: &str = "mazebench feedback for";

    fn describe(self) -> &'static str {
        match self {
            Self::Csv => "result CSV",
            Self::Html => "report page",
            Self::Svg => "picture",
            Self::Feedback => "feedback file",
        }
    }

    /// Whether a file that starts with `prefix` is of this kind.
    fn matches(self, prefix: &str) -> bool {
        match self {
            Self::Csv => {
                let header = prefix.lines().next().unwrap_or_default();
                let cells: Vec<_> = header.split([',', ';', '\t']).map(|cell| cell.trim_matches('"')).collect();
                ["problem", "solver", "verdict"].iter().all(|column| cells.contains(column))
            }
            Self::Feedback => prefix.starts_with(Self::FEEDBACK_PREFIX),
            Self::Html => prefix.starts_with("<!DOCTYPE html>") && prefix.contains("<title>mazebench: "),
            Self::Svg => {
                prefix.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="-0.5 -0.5 "#)
            }
        }
    }

    /// Fails unless the regular file `path` is empty or of this kind.
    pub(super) fn refuse_other_content(self, path: &Path) -> anyhow::Result<()> {
        const PREFIX_BYTES: u64 = 4096;
        let read_prefix = || -> io::Result<_> {
            let mut prefix = Vec::new();
            decode(File::open(path)?).take(PREFIX_BYTES).read_to_end(&mut prefix).map(|_| prefix)
        };
        ensure!(
            read_prefix().is_ok_and(|prefix| prefix.is_empty() || self.matches(&String::from_utf8_lossy(&prefix))),
            "{} exists and is not a mazebench {}; add --force to replace it",
            files::format_name(path),
            self.describe()
        );
        Ok(())
    }
}

/// Returns the identity of `path` if it is a regular file. Opening any other file could block.
fn identify_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// Whether `path` is the regular file that standard output is redirected to.
pub(super) fn is_redirected_stdout(path: &Path) -> bool {
    identify_file(path).is_some_and(|file| Handle::stdout().is_ok_and(|stdout| stdout == file))
}

/// Fails if `path` is one of the command's inputs, under any name.
pub fn refuse_inputs(path: &Path, inputs: &[PathBuf]) -> anyhow::Result<()> {
    let Some(output) = identify_file(path) else { return Ok(()) };
    let identify_input =
        |input: &PathBuf| if files::is_standard_stream(input) { Handle::stdin().ok() } else { identify_file(input) };
    if inputs.iter().filter_map(identify_input).any(|input| input == output) {
        bail!("{} is an input of this command, and will not be replaced", files::format_name(path));
    }
    Ok(())
}
