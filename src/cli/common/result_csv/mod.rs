//! The result files of all commands.

mod program_csv;

use std::fmt::Debug;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use program_csv::ProgramCsv;
use xxhash_rust::xxh3::xxh3_64;

use super::output::Output;
use crate::record::{JobColumns, JobEncoder};
use crate::workload::{Selection, Shard};

/// The identity and size of the job that this process runs.
pub struct JobSpec {
    command: &'static str,
    columns: JobColumns<'static>,
}

impl JobSpec {
    /// Describes an unsharded job, which its command line identifies.
    pub fn new(command: &'static str) -> Self {
        /// A spreadsheet's cell holds 32,767 characters.
        const MAX_ARGUMENTS_LENGTH: usize = 32_000;
        let arguments = format_rerun_arguments(std::env::args_os().skip(1).map(|it| it.to_string_lossy().into()));
        let columns = JobColumns {
            job: Some(xxh3_64(arguments.as_bytes()).into()),
            execution: Some(RandomState::new().hash_one((std::process::id(), SystemTime::now())).into()),
            arguments: (arguments.len() <= MAX_ARGUMENTS_LENGTH).then_some(arguments.into()),
            shard: Some(1),
            shard_count: Some(1),
            ..JobColumns::default()
        };
        Self { command, columns }
    }

    /// Makes this the shard that `selection` names, of a job with `case_count` cases for a problem. The shards of one
    /// job are equal in the rest of `selection` and in `options`, however their command lines are spelt.
    pub fn with_selection(mut self, selection: &Selection, case_count: u64, options: impl Debug) -> Self {
        let definition = (self.command, Selection { shard: Shard::WHOLE, ..selection.clone() }, options);
        self.columns.job = Some(xxh3_64(format!("{definition:?}").as_bytes()).into());
        self.columns.job_cases = Some(case_count);
        self.columns.shard = Some(selection.shard.number());
        self.columns.shard_count = Some(selection.shard.count());
        self
    }

    /// States in every row how many rows this process will write.
    pub fn with_row_count(mut self, row_count: u64) -> Self {
        self.columns.row_count = Some(row_count);
        self
    }
}

impl From<&'static str> for JobSpec {
    fn from(command: &'static str) -> Self {
        Self::new(command)
    }
}

/// Quotes `arguments` for a shell, without `--csv` and `--shard`, which `report` supplies for a rerun.
fn format_rerun_arguments(mut arguments: impl Iterator<Item = String>) -> String {
    let mut kept = Vec::new();
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--csv" | "--shard" => drop(arguments.next()),
            "--" => kept.extend([argument].into_iter().chain(arguments.by_ref())),
            _ if argument.starts_with("--csv=") || argument.starts_with("--shard=") => {}
            _ => kept.push(argument),
        }
    }
    shlex::try_join(kept.iter().map(String::as_str)).expect("an argument cannot contain NUL")
}

/// A CSV file of one job. If it is dropped before [`finish`](Self::finish), `report` detects that it is incomplete.
pub struct ResultCsv {
    /// `None` once finished.
    output: Option<Output>,
    encoder: JobEncoder,
    buffer: Vec<u8>,
}

impl ResultCsv {
    /// Creates `path`, or a new file under `results/`, for rows of `columns`.
    pub fn create(
        path: Option<&Path>,
        force: bool,
        job: JobSpec,
        columns: &[&str],
        input_files: &[PathBuf],
    ) -> anyhow::Result<Self> {
        let output =
            Output::create_csv(path, force, job.command, &[columns, JobColumns::COLUMNS].concat(), input_files)?;
        Ok(Self { output: Some(output), encoder: JobEncoder::new(job.columns), buffer: Vec::new() })
    }

    pub fn is_stdout(&self) -> bool {
        self.output.as_ref().is_some_and(Output::is_stdout)
    }

    /// Writes whole rows that lack the job columns.
    pub fn write_rows(&mut self, rows: &[u8]) -> anyhow::Result<()> {
        self.write_encoded(|encoder, buffer| encoder.encode(rows, buffer))
    }

    /// Marks the job as complete, gives the file its final path, and returns that path.
    pub fn finish(mut self) -> anyhow::Result<PathBuf> {
        self.write_encoded(JobEncoder::finish)?;
        self.output.take().expect("only `finish` takes the output").finish()
    }

    fn write_encoded(&mut self, encode: impl FnOnce(&mut JobEncoder, &mut Vec<u8>)) -> anyhow::Result<()> {
        self.buffer.clear();
        encode(&mut self.encoder, &mut self.buffer);
        self.output.as_mut().map_or(Ok(()), |output| output.write(&self.buffer))
    }
}

impl Drop for ResultCsv {
    fn drop(&mut self) {
        // The error that ended the job is reported instead.
        let _ = self.write_encoded(JobEncoder::flush);
    }
}
