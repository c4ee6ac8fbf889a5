//! The parse errors that all puzzles share.

use std::io;

use super::{MAX_RUN_LEN, Position};
use crate::model::{MAX_SIDE, Size};

/// Why an input could not be read.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    /// CastleParser from the source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is invalid.
    #[error(transparent)]
    Fault(#[from] ParseError),
}

/// An error at one position of an input. It prints as `line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}:{}: {cause}", at.line, at.column)]
pub struct ParseError {
    /// The position of the offending text.
    pub at: Position,
    /// The rule that it violates.
    pub cause: ParseErrorKind,
}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum ParseErrorKind {
    #[error("the input is empty: it contains no case")]
    Empty,
    #[error("unexpected character {found:?}; expected {expected}")]
    UnexpectedCharacter { found: char, expected: &'static str },
    #[error("invalid UTF-8 byte {0:#04x}; save the file as UTF-8")]
    InvalidUtf8(u8),
    #[error("the header needs two numbers, and the input ends after one")]
    IncompleteHeader,
    #[error("invalid side {0}: width and height must be from 1 to {MAX_SIDE}")]
    SideOutOfRange(u64),
    #[error("size {size} exceeds the judge's maximum side of {limit}")]
    JudgeLimitExceeded { size: Size, limit: usize },
    #[error("the closing `0 0` is missing")]
    MissingTerminator,
    #[error("text follows the closing `0 0`")]
    TextAfterTerminator,
    #[error("{0} is longer than the limit of {MAX_RUN_LEN} bytes")]
    TooLong(&'static str),
    /// The cells violate a rule of the puzzle.
    #[error("{0}")]
    InvalidCells(String),
    #[error(transparent)]
    Layout(Layout),
}

/// A deviation from the judge's layout, which [`Reader`](super::Reader) accepts and [`validate`](super::validate) rejects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum Layout {
    #[error("carriage return; lines must end with LF alone")]
    CarriageReturn,
    #[error("byte-order mark")]
    ByteOrderMark,
    #[error("extra space")]
    ExtraSpace,
    #[error("blank line")]
    BlankLine,
    #[error("separator {0:?} is neither a space nor LF")]
    Separator(char),
    #[error("the line ends too early")]
    EarlyLineBreak,
    #[error("the line should end here")]
    MissingLineBreak,
    #[error("no final newline")]
    MissingFinalNewline,
    #[error("title line above the header")]
    Title,
    #[error("leading zero")]
    LeadingZero,
}
