//! Detecting missing shards and rows from the job columns.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::format::{format_count, format_quantity};
use crate::record::{CsvErrorKind, JobColumns, ReplayCommand, ShortHash};
use crate::workload::Shard;

const MAX_LISTED_SHARDS: usize = 20;

#[derive(Default)]
pub(super) struct Jobs {
    /// By whether the job is the baseline, and its hash.
    jobs: BTreeMap<(bool, ShortHash), Job>,
    empty_files: Vec<String>,
    /// The `.partial` files of format version 1.
    unfinished_files: Vec<String>,
    pub has_version_1_rows: bool,
}

#[derive(Default)]
struct Job {
    arguments: Option<String>,
    case_count: Option<u64>,
    executions: BTreeMap<ShortHash, Execution>,
}

/// The rows that one process wrote.
struct Execution {
    file: String,
    shard: Shard,
    /// The set of row numbers, as words of 64 bits.
    rows: HashMap<u64, u64>,
    expected_row_count: Option<u64>,
    solver_hashes: BTreeSet<Option<ShortHash>>,
}

/// A part of a job that the files lack.
pub(super) struct Gap {
    pub text: String,
    pub rerun: Option<ReplayCommand>,
    /// Whether a complete rerun is among the files too.
    pub is_filled: bool,
}

impl Jobs {
    pub fn add_row(
        &mut self,
        columns: &JobColumns,
        solver_hash: Option<ShortHash>,
        file: &str,
        is_baseline: bool,
    ) -> Result<(), CsvErrorKind> {
        let Some(position) = columns.get_position()? else {
            self.has_version_1_rows = true;
            if file.ends_with(".partial") && self.unfinished_files.last().is_none_or(|last| last != file) {
                self.unfinished_files.push(file.into());
            }
            return Ok(());
        };
        let job = self.jobs.entry((is_baseline, position.job)).or_default();
        job.arguments = job.arguments.take().or_else(|| columns.arguments.as_deref().map(String::from));
        job.case_count = job.case_count.or(columns.job_cases);
        let execution = job.executions.entry(position.execution).or_insert_with(|| Execution {
            file: file.into(),
            shard: position.shard,
            rows: HashMap::new(),
            expected_row_count: None,
            solver_hashes: BTreeSet::new(),
        });
        *execution.rows.entry(position.row / 64).or_default() |= 1 << (position.row % 64);
        execution.expected_row_count = execution.expected_row_count.or(columns.row_count);
        execution.solver_hashes.insert(solver_hash);
        Ok(())
    }

    pub fn add_empty_file(&mut self, file: &str) {
        self.empty_files.push(file.into());
    }

    pub fn find_gaps(&self) -> Vec<Gap> {
        // A file without rows names no job, so it is accepted only if a job has more shards than cases.
        let empty_shard_count: u64 = self.jobs.values().map(Job::count_empty_shards).sum();
        let empty = self.empty_files.iter().filter(|_| self.empty_files.len() as u64 > empty_shard_count);
        let empty = empty.map(|file| format!("{file} has a header and no rows"));
        let unfinished = self.unfinished_files.iter().map(|file| format!("{file} is from a job that did not finish"));
        let files = empty.chain(unfinished).map(|text| Gap { text, rerun: None, is_filled: false });
        self.jobs.iter().flat_map(|(&(_, hash), job)| job.find_gaps(hash)).chain(files).collect()
    }
}

impl Job {
    fn find_gaps(&self, hash: ShortHash) -> Vec<Gap> {
        let (complete, truncated): (Vec<_>, Vec<_>) = self.executions.values().partition(|it| it.is_complete());
        let mut missing = self.find_missing_shards(&complete);
        let create_gap = |shard: Shard, text, is_filled| {
            let csv = format!("{hash}-{}-of-{}.csv", shard.number(), shard.count());
            let rerun = self.arguments.as_ref().and_then(|arguments| ReplayCommand::for_rerun(arguments, shard, &csv));
            Gap { text, rerun, is_filled }
        };
        let mut gaps = Vec::new();
        for execution in &truncated {
            // The same command on an edited solver is no rerun.
            let is_rerun = |other: &&Execution| {
                contains(other.shard, execution.shard) && other.solver_hashes.is_superset(&execution.solver_hashes)
            };
            gaps.push(create_gap(execution.shard, execution.format_truncation(), complete.iter().any(is_rerun)));
        }
        let file = self.executions.values().map(|execution| &execution.file).min().map_or("", String::as_str);
        let has_unlisted = missing.len() > MAX_LISTED_SHARDS;
        missing.truncate(MAX_LISTED_SHARDS);
        for shard in missing.into_iter().filter(|&shard| truncated.iter().all(|it| it.shard != shard)) {
            let text = format!("shard {}/{} of the job in {file} is missing", shard.number(), shard.count());
            gaps.push(create_gap(shard, text, false));
        }
        let text = format!("more shards of the job in {file} are missing");
        gaps.extend(has_unlisted.then_some(Gap { text, rerun: None, is_filled: false }));
        gaps
    }

    /// Returns the first shards that `complete` lacks. Of several shard counts, it takes the one that lacks the fewest.
    fn find_missing_shards(&self, complete: &[&Execution]) -> Vec<Shard> {
        let mut best: Option<Vec<Shard>> = None;
        for count in self.executions.values().map(|execution| execution.shard.count()).collect::<BTreeSet<_>>() {
            let numbers = (1..=count).take_while(|&number| self.case_count.is_none_or(|it| u64::from(number) <= it));
            let shards = numbers.filter_map(|number| Shard::new(number, count));
            let missing = shards.filter(|&shard| !complete.iter().any(|it| contains(it.shard, shard)));
            let max_length = best.as_ref().map_or(MAX_LISTED_SHARDS + 1, Vec::len);
            let missing: Vec<_> = missing.take(max_length).collect();
            if best.is_none() || missing.len() < max_length {
                best = Some(missing);
            }
        }
        best.unwrap_or_default()
    }

    fn count_empty_shards(&self) -> u64 {
        let shard_count = self.executions.values().map(|execution| execution.shard.count()).max().unwrap_or(0);
        u64::from(shard_count).saturating_sub(self.case_count.unwrap_or(u64::MAX))
    }
}

impl Execution {
    fn count_rows(&self) -> u64 {
        self.rows.values().map(|word| u64::from(word.count_ones())).sum()
    }

    fn is_complete(&self) -> bool {
        self.expected_row_count.is_some_and(|expected| self.count_rows() >= expected)
    }

    fn format_truncation(&self) -> String {
        let (Self { file, shard, .. }, row_count) = (self, self.count_rows());
        let shard = (*shard != Shard::WHOLE).then(|| format!(" (shard {}/{})", shard.number(), shard.count()));
        let rows = match self.expected_row_count {
            Some(expected) => format!("{} of its {}", format_count(row_count), format_quantity(expected, "row")),
            None => format!("{}, but not the last row of its job", format_quantity(row_count, "row")),
        };
        format!("{file}{} has {rows}", shard.unwrap_or_default())
    }
}

/// Whether `outer` has every case of `inner`. Shard `I/N` has the cases whose number is `I - 1` modulo `N`.
fn contains(outer: Shard, inner: Shard) -> bool {
    inner.count().is_multiple_of(outer.count()) && (inner.number() - 1) % outer.count() == outer.number() - 1
}
