//! `gen --out-dir`: numbered `.in` and `.out` files, and their manifest.

use std::fmt::Write;
use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::cli::common::output::{self, Output, OverwritePolicy};
use crate::cli::common::{console, files};
use crate::format::{format_count, format_quantity};
use crate::input::Reader;
use crate::model::{Answer, Problem};
use crate::pipeline::{Chunk, PlanSource, process_chunks_in_order};
use crate::puzzles::{Puzzle, Solver};
use crate::record::CaseId;
use crate::workload::{Case, Selection, Shard};

/// The maximum number of cases in all shards together.
const MAX_CASE_COUNT: u64 = 1_000_000;
/// It has no extension, because `oj test` rejects a directory with any extension but `.in` and `.out`.
const MANIFEST_NAME: &str = "manifest";
/// The number of the test that holds the sample. Generated tests follow it.
const SAMPLE_NUMBER: usize = 0;

/// The tests of one job, of which this process writes one shard.
pub struct TestSet<'a, P: 'static> {
    problem: &'static Problem,
    directory: &'a Path,
    /// The cases of each generated test, in all shards.
    inputs: Vec<Vec<Case<P>>>,
    shard: Shard,
    manifest: String,
}

impl<'a, P: Puzzle> TestSet<'a, P> {
    pub fn plan(
        problem: &'static Problem,
        selection: Selection,
        cases_per_input: Option<NonZero<usize>>,
        directory: &'a Path,
    ) -> anyhow::Result<Self> {
        let shard = selection.shard;
        let plan = Selection { shard: Shard::WHOLE, ..selection }.plan::<P>()?;
        let (total, max) = (format_count(plan.total()), format_count(MAX_CASE_COUNT));
        ensure!(plan.total() <= MAX_CASE_COUNT, "cannot write {total} cases to --out-dir: the maximum is {max}");
        let inputs = match cases_per_input.map(NonZero::get) {
            Some(count) => {
                let is_valid = count == 1 || problem.accepts_multiple_cases();
                ensure!(is_valid, "invalid --cases-per-input {count}: an input of {problem} holds one case");
                plan.cases().map(|(_, case)| case).collect::<Vec<_>>().chunks(count).map(Vec::from).collect()
            }
            None => plan.inputs().collect(),
        };
        let mut tests = Self { problem, directory, inputs, shard, manifest: String::new() };
        tests.manifest = tests.format_manifest()?;
        Ok(tests)
    }

    fn format_manifest(&self) -> anyhow::Result<String> {
        let (problem, sample_file) = (self.problem, self.format_file_name(SAMPLE_NUMBER, "in"));
        let mut manifest = format!("file,problem,case\n{sample_file},{problem},{}\n", CaseId::Sample);
        for (cases, number) in self.inputs.iter().zip(1..) {
            let file = self.format_file_name(number, "in");
            cases.iter().try_for_each(|case| writeln!(manifest, "{file},{problem},{case}"))?;
        }
        Ok(manifest)
    }

    fn format_file_name(&self, number: usize, extension: &str) -> String {
        let digit_count = self.inputs.len().max(10).ilog10() as usize + 1;
        format!("{number:0digit_count$}.{extension}")
    }

    fn get_paths(&self, number: usize) -> [PathBuf; 2] {
        ["in", "out"].map(|extension| self.directory.join(self.format_file_name(number, extension)))
    }

    /// The numbers of this shard's generated tests.
    fn iterate_numbers(&self) -> impl Iterator<Item = usize> + Send + use<P> {
        (self.shard.number() as usize..=self.inputs.len()).step_by(self.shard.count() as usize)
    }

    fn includes_sample(&self) -> bool {
        self.shard.number() == 1
    }

    /// Fails, unless `force` is set, if the job would replace a file or mix its tests with those of another job.
    pub fn check_directory(&self, force: bool, input_files: &[PathBuf]) -> anyhow::Result<()> {
        if let Some(message) = self.describe_leftovers()? {
            ensure!(force, "{message}; remove them, or add --force to write beside them");
            console::print_note(format_args!("{message}; they are kept"));
        }
        let numbers = self.iterate_numbers().chain(self.includes_sample().then_some(SAMPLE_NUMBER));
        // Every shard of a job writes the same manifest.
        let is_other_job = |path: &PathBuf| !fs::read(path).is_ok_and(|text| text == self.manifest.as_bytes());
        let manifest_path = Some(self.directory.join(MANIFEST_NAME)).filter(is_other_job);
        for path in numbers.flat_map(|number| self.get_paths(number)).chain(manifest_path) {
            let Ok(metadata) = path.symlink_metadata() else { continue };
            ensure!(!metadata.is_dir(), "cannot write {}: it is a directory", files::format_name(&path));
            ensure!(force, "{} exists; add --force to replace it", files::format_name(&path));
            output::refuse_inputs(&path, input_files)?;
        }
        Ok(())
    }

    /// Names the numbered test files in the directory that no shard of this job writes, if there are any.
    fn describe_leftovers(&self) -> anyhow::Result<Option<String>> {
        const MAX_NAME_COUNT: usize = 6;
        if !self.directory.is_dir() {
            return Ok(None);
        }
        let directory = files::format_name(self.directory);
        let is_leftover = |name: &String| {
            let Some((stem, extension @ ("in" | "out" | "ans"))) = name.split_once('.') else { return false };
            let is_written = |number| number <= self.inputs.len() && self.format_file_name(number, extension) == *name;
            stem.parse().is_ok_and(|number| extension == "ans" || !is_written(number))
        };
        let entries = fs::read_dir(self.directory).with_context(|| format!("cannot read {directory}"))?;
        let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<_> = names.filter(is_leftover).collect();
        names.sort();
        let count = format_quantity(names.len() as u64, "test file");
        let ellipsis = if names.len() > MAX_NAME_COUNT { ", ..." } else { "" };
        names.truncate(MAX_NAME_COUNT);
        Ok((!names.is_empty())
            .then(|| format!("{directory} has {count} of another job: {}{ellipsis}", names.join(", "))))
    }

    pub fn write_files(&self, force: bool) -> anyhow::Result<()> {
        let (problem, policy) = (self.problem, if force { OverwritePolicy::Replace } else { OverwritePolicy::Fail });
        let solve = |grid: &P| Solver::Bitset.solve(grid, problem.goal());
        output::create_directory(self.directory)?;
        Output::create_file(&self.directory.join(MANIFEST_NAME), OverwritePolicy::Replace)?
            .save(self.manifest.as_bytes())?;
        if self.includes_sample() {
            let answers = Reader::new(problem, problem.sample.as_bytes()).flatten().map(|grid| solve(&grid));
            self.write_pair(SAMPLE_NUMBER, problem.sample.as_bytes(), answers.collect(), policy)?;
        }

        let test_count = self.iterate_numbers().count() as u64;
        let progress = console::create_progress_bar(problem.name, test_count);
        let cases = self
            .iterate_numbers()
            .flat_map(|number| self.inputs[number - 1].iter().map(move |&case| (number as u64, case)));
        let format_chunk = |chunk: &Chunk<P>| -> Vec<_> {
            let format_case = |(grid, &number)| {
                let mut text = Vec::new();
                problem.write_case(grid, &mut text);
                (number as usize, text, solve(grid))
            };
            chunk.grids().iter().zip(chunk.numbers()).map(format_case).collect()
        };
        let (mut input, mut answers) = (Vec::new(), Vec::new());
        process_chunks_in_order(PlanSource::from_cases(cases), format_chunk, |formatted_cases| {
            for (number, mut text, answer) in formatted_cases {
                input.append(&mut text);
                answers.push(answer);
                if answers.len() == self.inputs[number - 1].len() {
                    input.extend(problem.terminator.as_bytes());
                    self.write_pair(number, &std::mem::take(&mut input), std::mem::take(&mut answers), policy)?;
                    progress.inc(1);
                }
            }
            anyhow::Ok(())
        })?;
        drop(progress);
        let (tests, sample) =
            (format_quantity(test_count, "test"), if self.includes_sample() { ", the sample" } else { "" });
        console::print_note(format_args!(
            "wrote {tests}{sample} and the manifest to {}",
            files::format_name(self.directory)
        ));
        Ok(())
    }

    fn write_pair(
        &self,
        number: usize,
        input: &[u8],
        answers: Vec<Answer>,
        policy: OverwritePolicy,
    ) -> anyhow::Result<()> {
        // Both are written before either is renamed, so a full disk leaves no input beside an old answer.
        let mut outputs = Vec::new();
        for (path, text) in self.get_paths(number).iter().zip([input, &self.problem.output(answers)]) {
            outputs.push_mut(Output::create_file(path, policy)?).write(text)?;
        }
        outputs.into_iter().try_for_each(|output| output.finish().map(drop))
    }
}
