//! The columns that tie a row to its job, so that a missing shard or row can be detected.

use std::borrow::Cow;

use memchr::memchr_iter;

use super::schema::define_row;
use super::{CsvErrorKind, ShortHash};
use crate::workload::Shard;

define_row! {
    /// The last columns of every row kind. `job` is last because a truncated hash does not parse.
    #[derive(Default)]
    struct JobColumns<'a> {
        required {}
        optional {
            arguments: Cow<'a, str>,
            job_cases: u64,
            shard: u32,
            shard_count: u32,
            row: u64,
            row_count: u64,
            execution: ShortHash,
            job: ShortHash,
        }
    }
}

/// The position of a row in its job.
pub(crate) struct JobPosition {
    /// Equal in all shards of a job, and in a rerun.
    pub job: ShortHash,
    /// Identifies the process that wrote the row.
    pub execution: ShortHash,
    pub shard: Shard,
    /// The number of the row in its execution, from 1.
    pub row: u64,
}

impl JobColumns<'_> {
    /// Returns `None` for a row of format version 1.
    pub fn get_position(&self) -> Result<Option<JobPosition>, CsvErrorKind> {
        let Some(execution) = self.execution else { return Ok(None) };
        let number = self.shard.ok_or(CsvErrorKind::EmptyField("shard"))?;
        let shard = Shard::new(number, self.shard_count.ok_or(CsvErrorKind::EmptyField("shard_count"))?);
        Ok(Some(JobPosition {
            job: self.job.ok_or(CsvErrorKind::EmptyField("job"))?,
            execution,
            shard: shard.ok_or_else(|| CsvErrorKind::invalid_value("shard", number, "from 1 to shard_count"))?,
            row: self.row.ok_or(CsvErrorKind::EmptyField("row"))?,
        }))
    }
}

/// Appends the job columns to a stream of rows.
///
/// It withholds the latest row, because the last one states `row_count`, which not every job knows at its start.
/// `arguments` is long, so only the first and the last row have it.
pub(crate) struct JobEncoder {
    columns: JobColumns<'static>,
    arguments: Option<Cow<'static, str>>,
    withheld_row: Vec<u8>,
}

impl JobEncoder {
    pub fn new(columns: JobColumns<'static>) -> Self {
        Self { arguments: columns.arguments.clone(), columns, withheld_row: Vec::new() }
    }

    /// Appends the withheld row and all but the last of `rows` to `out`. Each row is one line.
    pub fn encode(&mut self, rows: &[u8], out: &mut Vec<u8>) {
        let mut start = 0;
        for end in memchr_iter(b'\n', rows) {
            self.flush(out);
            self.withheld_row.extend_from_slice(&rows[start..end]);
            start = end + 1;
        }
    }

    /// Appends the withheld row, marked as the last of a complete job.
    pub fn finish(&mut self, out: &mut Vec<u8>) {
        self.columns.row_count = Some(self.columns.row.unwrap_or(0) + 1);
        self.columns.arguments = self.arguments.take();
        self.flush(out);
    }

    /// Appends the withheld row.
    pub fn flush(&mut self, out: &mut Vec<u8>) {
        if !self.withheld_row.is_empty() {
            out.append(&mut self.withheld_row);
            out.push(b',');
            *self.columns.row.get_or_insert(0) += 1;
            self.columns.write(out);
            self.columns.arguments = None;
        }
    }
}
