//! The tests of a directory, read and checked before any solver runs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rayon::prelude::*;

use crate::cli::common::{console, files, test_file};
use crate::format::format_quantity;
use crate::input::validate;
use crate::judge::{list_answer_files, list_input_files};
use crate::model::Problem;
use crate::puzzles::Puzzle;
use crate::record::{CaseId, FileCaseId, InputSummary, WorkloadName};
use crate::runner::Test;

/// The maximum number of invalid tests that get a message each.
const MAX_MESSAGE_COUNT: usize = 5;

pub struct NamedTest {
    /// The path of the input, relative to the directory.
    pub name: String,
    pub test: Test,
    pub summary: InputSummary,
    /// The input file and its answer files.
    pub paths: Vec<PathBuf>,
    /// The hash of each case, which does not depend on the layout of the file.
    fingerprints: Vec<u64>,
    /// How the input differs from what a solver for the judge may assume.
    irregularity: Option<String>,
}

/// Reads every test under `directory`. Fails if there is none, or if an input or an answer file is invalid.
pub fn read_tests<P: Puzzle>(
    problem: &'static Problem,
    directory: &Path,
    is_multi: bool,
) -> anyhow::Result<Vec<NamedTest>> {
    let name = files::format_name(directory);
    ensure!(directory.is_dir(), "{name} is not a directory of tests");
    let paths = list_input_files(directory).context("cannot list the tests")?;
    ensure!(!paths.is_empty(), "{name} contains no .in file");
    let results: Vec<_> =
        paths.par_iter().map(|path| NamedTest::read::<P>(problem, directory, path, is_multi)).collect();

    let errors: Vec<_> = results.iter().filter_map(|result| result.as_ref().err()).collect();
    errors.iter().take(MAX_MESSAGE_COUNT).for_each(|error| console::print_error(format_args!("{error:#}")));
    ensure!(
        errors.is_empty(),
        "{name} has {}, so no solver was run",
        format_quantity(errors.len() as u64, "invalid test")
    );

    let tests: Vec<_> = results.into_iter().flatten().collect();
    let irregularities: Vec<_> = tests.iter().filter_map(|test| test.irregularity.as_ref()).collect();
    if let Some(first) = irregularities.first() {
        let count = format_quantity(irregularities.len() as u64, "input");
        console::print_note(format_args!(
            "{first}\nsolvers get each input byte for byte, so a right one may fail the {count} that the judge would not give"
        ));
    }
    Ok(tests)
}

impl NamedTest {
    fn read<P: Puzzle>(
        problem: &'static Problem,
        directory: &Path,
        path: &Path,
        is_multi: bool,
    ) -> anyhow::Result<Self> {
        let paths = [vec![path.to_owned()], list_answer_files(path)].concat();
        // Opening a pipe could block indefinitely.
        for path in &paths {
            ensure!(path.is_file(), "{} is not a regular file", files::format_name(path));
        }
        let (test, cases) = test_file::read_test::<P>(problem, path)?;
        paths[1..].iter().try_for_each(|answer| test_file::check_answer_file(&test, answer))?;

        let (full_name, name) = (files::format_name(path), files::format_name(path.strip_prefix(directory)?));
        let irregularity = match validate::<P>(problem, test.input())?.errors.first() {
            Some(error) => Some(format!("{full_name}:{error}")),
            None if cases.len() == 1 || is_multi || problem.accepts_multiple_cases() => None,
            None => Some(format!("{full_name} has {} cases, and the judge gives one per run", cases.len())),
        };
        let summary = InputSummary {
            workload: WorkloadName::Named(name.clone()),
            first_case: Some(CaseId::File(FileCaseId::new(full_name, 1, &cases[0]))),
            case_count: test.case_count(),
            cell_count: test.cell_count(),
        };
        Ok(Self { name, test, summary, paths, fingerprints: cases.iter().map(P::fingerprint).collect(), irregularity })
    }
}

/// Returns the names of each group of tests that contain the same cases.
pub fn find_duplicates(tests: &[NamedTest]) -> Vec<Vec<&str>> {
    let mut groups: HashMap<_, Vec<_>> = HashMap::new();
    for test in tests {
        groups.entry(&test.fingerprints).or_default().push(test.name.as_str());
    }
    tests.iter().filter_map(|test| groups.remove(&test.fingerprints)).filter(|names| names.len() > 1).collect()
}
