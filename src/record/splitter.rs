//! Splitting a stream into CSV records with line numbers.

use std::io::{self, Read, Take};

use csv::ByteRecord;
use memchr::{memchr, memchr_iter};

use super::{CsvErrorKind, ReadError};

const MAX_ROW_BYTES: u64 = 1 << 20;

#[derive(Clone, Default)]
pub(super) struct Record {
    pub fields: ByteRecord,
    /// The line on which the record starts, from 1.
    pub line: u64,
    /// Whether the stream ended without a line end after this record.
    pub lacks_line_end: bool,
}

pub(super) struct Splitter<R>(csv::Reader<Take<LineFeeds<R>>>);

impl<R: Read> Splitter<R> {
    pub fn new(source: R, delimiter: u8) -> Self {
        let source = LineFeeds { source, last_byte: b'\n', has_added_line_end: false, is_exhausted: false };
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true).buffer_capacity(1 << 16);
        Self(builder.from_reader(source.take(0)))
    }

    /// Overwrites `record` with the next one. Returns `false` at the end of the stream.
    pub fn read_record(&mut self, record: &mut Record) -> Result<bool, ReadError> {
        self.0.get_mut().set_limit(MAX_ROW_BYTES);
        let previous_end = self.0.position().line();
        let has_record = self.0.read_byte_record(&mut record.fields).map_err(io::Error::from)?;
        // The reader's own start position precedes the empty lines that it skips, so count back from the end.
        let mut first_line = self.0.position().line();
        if first_line > previous_end + 1 || self.0.get_ref().get_ref().is_exhausted {
            first_line -= memchr_iter(b'\n', record.fields.as_slice()).count() as u64;
        }
        let source = self.0.get_ref();
        // Every record ends with a line feed, so only an open quote makes the reader ask for more.
        if source.limit() == 0 || has_record && source.get_ref().is_exhausted {
            return Err(CsvErrorKind::UnterminatedRow.at_line(first_line));
        }
        (record.line, record.lacks_line_end) = (first_line - 1, source.get_ref().has_added_line_end);
        Ok(has_record)
    }
}

/// Replaces CR and CRLF with LF, the only line end that the `csv` crate counts, and adds a missing final one.
struct LineFeeds<R> {
    source: R,
    last_byte: u8,
    has_added_line_end: bool,
    is_exhausted: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        if length == 0 {
            self.is_exhausted = matches!(std::mem::replace(&mut self.last_byte, b'\n'), b'\n' | b'\r');
            self.has_added_line_end = !self.is_exhausted;
            return if self.is_exhausted { Ok(0) } else { b"\n".as_slice().read(buffer) };
        }
        let mut previous = std::mem::replace(&mut self.last_byte, buffer[length - 1]);
        if previous != b'\r' && memchr(b'\r', &buffer[..length]).is_none() {
            return Ok(length);
        }
        let mut kept_count = 0;
        for index in 0..length {
            let byte = buffer[index];
            buffer[kept_count] = if byte == b'\r' { b'\n' } else { byte };
            kept_count += usize::from([previous, byte] != *b"\r\n");
            previous = byte;
        }
        if kept_count == 0 { self.read(buffer) } else { Ok(kept_count) }
    }
}
