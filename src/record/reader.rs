//! Reading a result file as mazebench wrote it, or as a spreadsheet saved it again.

use std::io::Read;

use csv::ByteRecord;
use rayon::prelude::*;

use super::splitter::{Record, Splitter};
use super::{CaseRow, CsvErrorKind, JobColumns, ProgramRow, ReadError};

/// The header must end within this prefix of the file.
const MAX_TITLE_BYTES: u64 = 1 << 16;
/// The number of records that are read and parsed while one thread visits the previous ones.
const BATCH_LENGTH: usize = 2048;
/// The number of records in a parsing task.
const TASK_LENGTH: usize = 128;

pub(crate) struct ParsedRow<'a> {
    pub line: u64,
    pub row: Row<'a>,
    pub job: JobColumns<'a>,
}

pub(crate) enum Row<'a> {
    Case(CaseRow<'a>),
    Program(ProgramRow<'a>),
}

/// Calls `visit` with each group of rows, in order.
///
/// Returns whether the last field may be truncated: it has no line end, and differs from the field above it.
pub(crate) fn read_rows(
    source: impl Read + Send,
    visit: impl FnMut(&[ParsedRow]) -> Result<(), ReadError> + Send,
) -> Result<bool, ReadError> {
    let (mut source, mut prefix) = (crate::input::decode(source), Vec::new());
    source.by_ref().take(MAX_TITLE_BYTES).read_to_end(&mut prefix)?;
    let cause = if prefix.is_empty() { CsvErrorKind::EmptyFile } else { CsvErrorKind::MissingHeader };
    let has_header = |&delimiter: &u8| find_header(&mut Splitter::new(&prefix[..], delimiter)).is_some();
    let delimiter = (*b",;\t|").into_iter().find(has_header).ok_or(cause.clone().at_line(1))?;
    let mut splitter = Splitter::new(prefix.chain(source), delimiter);
    let header = find_header(&mut splitter).ok_or(cause.at_line(1))?;
    let parser = Parser::new(&header.fields).map_err(|kind| kind.at_line(header.line))?;

    // Rows borrow from their records, so two buffers alternate: one is filled while the other's rows are visited.
    let mut pipeline = Pipeline { splitter, parser, visit, is_exhausted: false };
    let (mut first_records, mut second_records, mut rows) = (Vec::new(), Vec::new(), Vec::<Vec<_>>::new());
    while !(pipeline.is_exhausted && rows.iter().all(Vec::is_empty)) {
        let first_rows = pipeline.advance(rows, &mut first_records)?;
        rows = pipeline.advance(first_rows, &mut second_records)?;
    }
    Ok(pipeline.parser.may_be_truncated)
}

struct Pipeline<R, V> {
    splitter: Splitter<R>,
    parser: Parser,
    visit: V,
    is_exhausted: bool,
}

impl<R: Read + Send, V: FnMut(&[ParsedRow]) -> Result<(), ReadError> + Send> Pipeline<R, V> {
    /// Visits `rows` while other threads read the next batch into `records`. Returns its rows, in groups.
    fn advance<'a>(
        &mut self,
        rows: Vec<Vec<ParsedRow>>,
        records: &'a mut Vec<Record>,
    ) -> Result<Vec<Vec<ParsedRow<'a>>>, ReadError> {
        let Self { splitter, parser, visit, is_exhausted } = self;
        let (visited, next_rows) = rayon::join(
            || rows.iter().try_for_each(|group| visit(group)),
            move || read_batch(splitter, parser, is_exhausted, records),
        );
        visited.and(next_rows)
    }
}

/// Reads the next batch into `records` and parses it. An invalid row is reported before a later read error.
fn read_batch<'a>(
    splitter: &mut Splitter<impl Read>,
    parser: &mut Parser,
    is_exhausted: &mut bool,
    records: &'a mut Vec<Record>,
) -> Result<Vec<Vec<ParsedRow<'a>>>, ReadError> {
    records.resize_with(BATCH_LENGTH, Record::default);
    let (mut count, mut result) = (0, Ok(()));
    while !*is_exhausted && count < BATCH_LENGTH {
        match splitter.read_record(&mut records[count]) {
            Ok(true) => count += 1,
            end => (*is_exhausted, result) = (true, end.map(drop)),
        }
    }
    let rows = parser.parse_batch(&records[..count])?;
    result.map(|()| rows)
}

/// Skips title lines, and returns the header.
fn find_header(splitter: &mut Splitter<impl Read>) -> Option<Record> {
    let mut record = Record::default();
    while !is_header(&record.fields) {
        splitter.read_record(&mut record).ok().filter(|&has_record| has_record)?;
    }
    Some(record)
}

fn is_header(fields: &ByteRecord) -> bool {
    count_columns(fields, &CaseRow::REQUIRED_COLUMNS).max(count_columns(fields, &ProgramRow::REQUIRED_COLUMNS)) >= 3
}

fn count_columns(header: &ByteRecord, columns: &[&str]) -> usize {
    header.iter().filter(|field| columns.contains(&normalize_column_name(field).as_str())).count()
}

/// Maps `Solve NS` to `solve_ns`.
fn normalize_column_name(field: &[u8]) -> String {
    let name = String::from_utf8_lossy(field).to_lowercase();
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

/// Parses the records below one header.
#[derive(Default)]
struct Parser {
    has_case_rows: bool,
    /// The field index of each column of the row kind, then of each job column.
    indices: Vec<Option<usize>>,
    /// The number of fields up to the last known column.
    min_field_count: usize,
    max_field_count: usize,
    /// The last known column's field in the previous row.
    previous_field: Option<Vec<u8>>,
    may_be_truncated: bool,
}

impl Parser {
    fn new(header: &ByteRecord) -> Result<Self, CsvErrorKind> {
        let has_case_rows = count_columns(header, CaseRow::COLUMNS) > count_columns(header, ProgramRow::COLUMNS);
        let (columns, required) = match has_case_rows {
            true => (CaseRow::COLUMNS, &CaseRow::REQUIRED_COLUMNS[..]),
            false => (ProgramRow::COLUMNS, &ProgramRow::REQUIRED_COLUMNS[..]),
        };
        let columns = [columns, JobColumns::COLUMNS].concat();
        let missing: Vec<_> = required.iter().copied().filter(|column| count_columns(header, &[column]) == 0).collect();
        if !missing.is_empty() {
            return Err(CsvErrorKind::MissingColumns(missing));
        }
        if let Some(column) = columns.iter().find(|column| count_columns(header, &[column]) > 1) {
            return Err(CsvErrorKind::DuplicateColumn(column));
        }
        let find_index = |column: &&str| header.iter().position(|field| normalize_column_name(field) == *column);
        let indices: Vec<_> = columns.iter().map(find_index).collect();
        let min_field_count = indices.iter().flatten().max().map_or(0, |index| index + 1);
        Ok(Self { has_case_rows, indices, min_field_count, max_field_count: header.len(), ..Self::default() })
    }

    /// Parses `records` on all threads if they are all ordinary rows, and otherwise in order.
    fn parse_batch<'a>(&mut self, records: &'a [Record]) -> Result<Vec<Vec<ParsedRow<'a>>>, ReadError> {
        // The last two records may be the last of the file, which are compared for truncation.
        let (body, mut rest) = records.split_at(records.len().saturating_sub(2));
        let parse_task = |records: &'a [Record]| {
            let mut rows = Vec::with_capacity(records.len());
            for record in records {
                rows.push(self.parse_fields(record).ok()?);
            }
            Some(rows)
        };
        let mut groups =
            body.par_chunks(TASK_LENGTH).map(parse_task).collect::<Option<Vec<_>>>().unwrap_or_else(|| {
                rest = records;
                Vec::new()
            });
        let parse = |record: &'a Record| self.parse(record).map_err(|kind| kind.at_line(record.line)).transpose();
        groups.push(rest.iter().filter_map(parse).collect::<Result<_, _>>()?);
        Ok(groups)
    }

    /// Returns `None` for a blank record or a header.
    fn parse<'a>(&mut self, record: &'a Record) -> Result<Option<ParsedRow<'a>>, CsvErrorKind> {
        match self.parse_row(record) {
            Err(_) if record.fields.iter().all(is_blank) => Ok(None),
            // Concatenated files have several headers.
            Err(_) if is_header(&record.fields) => {
                Self::new(&record.fields).map(|parser| *self = parser).map(|()| None)
            }
            result => result.map(Some),
        }
    }

    /// Parses `record`, and checks whether it is truncated.
    fn parse_row<'a>(&mut self, record: &'a Record) -> Result<ParsedRow<'a>, CsvErrorKind> {
        // The last column is constant in a file, so the previous row shows whether more than the line end is missing.
        let last_field = record.fields.get(self.min_field_count - 1).unwrap_or_default();
        let previous_field = self.previous_field.as_deref();
        let is_suspect =
            record.lacks_line_end && record.fields.len() == self.min_field_count && previous_field != Some(last_field);
        if is_suspect && previous_field.is_some_and(|field| field.starts_with(last_field)) {
            return Err(CsvErrorKind::TruncatedField);
        }
        let row = self.parse_fields(record)?;
        self.may_be_truncated = is_suspect && row.job.job.is_none();
        last_field.clone_into(self.previous_field.get_or_insert_default());
        Ok(row)
    }

    #[inline]
    fn parse_fields<'a>(&self, Record { fields, line, .. }: &'a Record) -> Result<ParsedRow<'a>, CsvErrorKind> {
        let (actual, expected) = (fields.len(), self.max_field_count);
        if actual < self.min_field_count {
            return Err(CsvErrorKind::TooFewFields { actual, expected });
        } else if actual > expected && !fields.iter().skip(expected).all(is_blank) {
            return Err(CsvErrorKind::TooManyFields { actual, expected });
        }
        let row = match self.has_case_rows {
            true => Row::Case(CaseRow::parse(fields, &self.indices)?),
            false => Row::Program(ProgramRow::parse(fields, &self.indices)?),
        };
        let job = JobColumns::parse(fields, &self.indices[self.indices.len() - JobColumns::COLUMNS.len()..])?;
        Ok(ParsedRow { line: *line, row, job })
    }
}

/// DOS programs end a file with Ctrl-Z.
fn is_blank(field: &[u8]) -> bool {
    matches!(field.trim_ascii(), b"" | b"\x1a")
}
