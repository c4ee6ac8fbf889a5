//! The files that are saved for a failure.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, ensure};

use super::Args;
use super::failure::find_failing_case;
use crate::cli::common::files;
use crate::cli::common::output::{
    Output, OverwritePolicy, choose_file_names, create_result_path, iterate_numbered_paths, refuse_inputs,
};
use crate::draw;
use crate::model::Problem;
use crate::puzzles::Puzzle;
use crate::runner::Submission;
use crate::stress::Failure;

const FILE_NAMES: [&str; 6] = ["minimal.in", "expected.out", "actual.out", "stderr.txt", "original.in", "minimal.svg"];

pub struct FailureArtifacts {
    /// Without `--out-dir`, it is created at the first failure.
    root: Option<PathBuf>,
    /// Each solver's subdirectory of `root`. The path is empty for a single solver.
    directories: Vec<PathBuf>,
    overwrite_policy: OverwritePolicy,
}

impl FailureArtifacts {
    /// Fails if saving would replace an input, or an existing file without `--force`.
    pub fn new(args: &Args, submissions: &[Submission], inputs: &[PathBuf]) -> anyhow::Result<Self> {
        let directories = if args.has_several_solvers() {
            choose_file_names(submissions.iter().map(Submission::name))
        } else {
            vec![PathBuf::new()]
        };
        if let Some(root) = &args.out_dir {
            ensure!(root.is_dir() || !root.exists(), "{} is not a directory", files::format_name(root));
            for path in directories.iter().flat_map(|directory| FILE_NAMES.map(|file| root.join(directory).join(file)))
            {
                refuse_inputs(&path, inputs)?;
                let is_writable = args.force || path.symlink_metadata().is_err();
                ensure!(is_writable, "{} exists; add --force to replace it", files::format_name(&path));
            }
        }
        let overwrite_policy = if args.force { OverwritePolicy::Replace } else { OverwritePolicy::Fail };
        Ok(Self { root: args.out_dir.clone(), directories, overwrite_policy })
    }

    /// Saves `failure`, and returns the path of its minimal input.
    pub fn save<P: Puzzle>(
        &mut self,
        index: usize,
        problem: &Problem,
        failure: &Failure<P>,
    ) -> anyhow::Result<PathBuf> {
        let root = match &self.root {
            Some(root) => root,
            None => self.root.insert(create_result_directory()?),
        };
        let directory: PathBuf = root.iter().chain(&self.directories[index]).collect();
        fs::create_dir_all(&directory).with_context(|| format_creation_error(&directory))?;
        let Failure { test, run, .. } = failure;
        let picture = draw::svg(problem, &failure.minimal[find_failing_case(failure)]).ok();
        let expected = test.find_closest_expected(&run.output);
        let original = failure.layout.format_input(problem, &failure.original);
        let texts = [test.input(), &expected, &run.output, &run.stderr, &original];
        // All files are written before any is renamed, so a full disk cannot mix new files with old ones.
        let mut outputs = Vec::new();
        for (file, text) in FILE_NAMES.iter().zip(texts.into_iter().chain(picture.as_ref().map(String::as_bytes))) {
            outputs.push_mut(Output::create_file(&directory.join(file), self.overwrite_policy)?).write(text)?;
        }
        if self.overwrite_policy == OverwritePolicy::Replace {
            // Removes a stale picture if the case is too large to draw.
            FILE_NAMES[outputs.len()..].iter().for_each(|file| drop(fs::remove_file(directory.join(file))));
        }
        outputs.into_iter().try_for_each(|output| output.finish().map(drop))?;
        Ok(directory.join(FILE_NAMES[0]))
    }
}

fn create_result_directory() -> anyhow::Result<PathBuf> {
    let first = create_result_path("stress")?;
    let mut results = iterate_numbered_paths(&first).map(|path| fs::create_dir(&path).map(|()| path));
    let result = results.find(|result| !matches!(result, Err(error) if error.kind() == io::ErrorKind::AlreadyExists));
    result.context("no unused directory name")?.with_context(|| format_creation_error(&first))
}

fn format_creation_error(directory: &Path) -> String {
    format!("cannot create the directory {}", files::format_name(directory))
}
