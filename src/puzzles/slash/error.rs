//! The parse errors of a maze's rows.

use crate::input::ParseErrorKind;

#[derive(Debug, thiserror::Error)]
pub(super) enum MazeError {
    #[error(
        "this row is too {}: its length is {length}, and the header says {width}",
        if length < width { "short" } else { "long" }
    )]
    RowLength { length: usize, width: usize },
    #[error("too few rows: the header says {height}, and the maze ends after {row_count}")]
    TooFewRows { row_count: usize, height: usize },
    #[error("too many rows: the header says {height}, and another row starts here")]
    TooManyRows { height: usize },
    #[error(
        "width and height are swapped: slash reads the header as width {width}, then height {height}, \
         but {width} rows of {height} follow"
    )]
    SwappedHeader { width: usize, height: usize },
}

impl From<MazeError> for ParseErrorKind {
    fn from(error: MazeError) -> Self {
        Self::InvalidCells(error.to_string())
    }
}
