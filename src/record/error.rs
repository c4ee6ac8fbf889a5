//! Errors in result files.

use std::io;

/// A result file could not be read to its end.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// Its text is malformed.
    #[error("{line}: {kind}")]
    Parse {
        /// The line on which the row starts, from 1.
        line: u64,
        /// The cause.
        kind: CsvErrorKind,
    },
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The cause of a [`ReadError::Parse`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum CsvErrorKind {
    #[error("the file is empty")]
    EmptyFile,
    #[error("no header with columns such as case, problem and verdict; is this a CSV file that mazebench wrote?")]
    MissingHeader,
    #[error("the header has no column {}", .0.join(", "))]
    MissingColumns(Vec<&'static str>),
    #[error("the header has two columns named {0}")]
    DuplicateColumn(&'static str),
    #[error("the row is truncated: it has {actual} of the header's {expected} fields")]
    TooFewFields { actual: usize, expected: usize },
    #[error("the row has {actual} fields, and the header only {expected}")]
    TooManyFields { actual: usize, expected: usize },
    #[error("the last row is truncated inside its last field")]
    TruncatedField,
    #[error("the row has an unterminated quote, or is longer than 1 MiB")]
    UnterminatedRow,
    #[error("{0} is empty")]
    EmptyField(&'static str),
    #[error("{column} is {value:?}, which is not {expected}")]
    InvalidValue { column: &'static str, value: String, expected: &'static str },
    #[error("the files have more than {0} distinct solvers or families")]
    TooManyGroups(usize),
}

impl CsvErrorKind {
    #[cold]
    pub(crate) fn invalid_value(column: &'static str, value: impl ToString, expected: &'static str) -> Self {
        let value: String = value.to_string().chars().take(80).collect();
        if value.is_empty() { Self::EmptyField(column) } else { Self::InvalidValue { column, value, expected } }
    }

    pub(crate) fn at_line(self, line: u64) -> ReadError {
        ReadError::Parse { line, kind: self }
    }
}
