//! The parse errors of a castle's modules.

use crate::input::ParseErrorKind;
use crate::model::{Problem, Side, Size};

#[derive(Debug, thiserror::Error)]
pub(super) enum CastleError {
    #[error(
        "{number} is above 15, the maximum sum of a module's walls (it is number {} of the {})",
        index + 1, describe_size(*size)
    )]
    ModuleTooLarge { number: u64, index: usize, size: Size },
    #[error(
        "too few numbers: the input ends after {count} of the {}{}",
        describe_size(*size), explain_shortage(*count, *wall_error_line)
    )]
    TooFewNumbers { count: usize, size: Size, wall_error_line: Option<u64> },
    #[error("too many numbers: more follow the {}", describe_size(*size))]
    TooManyNumbers { size: Size },
    #[error(
        "one-sided wall: the module in row {row}, column {column} has {} {} wall, but its neighbour has {} {} wall",
        if *has_wall { "its" } else { "no" }, side.name(), if *has_wall { "no" } else { "its" }, side.opposite().name()
    )]
    OneSidedWall { row: usize, column: usize, side: Side, has_wall: bool },
    #[error("gap in the outer wall: the module in row {row}, column {column} has no {} wall", side.name())]
    OuterGap { row: usize, column: usize, side: Side },
    #[error(
        "width and height {} swapped: {problem} reads the header as {}, which gives {} rows of {}, \
         but the {} form {} rows of {}; swap the two numbers, or use {}",
        if *is_ambiguous { "may be" } else { "are" }, problem.header, size.height(), size.width(),
        if *is_ambiguous { "lines" } else { "walls" }, size.width(), size.height(), list_swapped_problems(problem)
    )]
    SwappedHeader { size: Size, problem: &'static Problem, is_ambiguous: bool },
    #[error("the castle has only one room, and needs at least two rooms")]
    OneRoom,
}

impl From<CastleError> for ParseErrorKind {
    fn from(error: CastleError) -> Self {
        Self::InvalidCells(error.to_string())
    }
}

fn describe_size(size: Size) -> String {
    format!("{} that {} rows of {} need", size.cells(), size.height(), size.width())
}

fn explain_shortage(count: usize, wall_error_line: Option<u64>) -> String {
    match wall_error_line {
        Some(line) => format!("; the first inconsistent wall is on line {line}"),
        None if count == 0 => "; if the last two numbers are not a header, the previous castle has too many".into(),
        None => String::new(),
    }
}

/// Names the problems whose header has the opposite order.
fn list_swapped_problems(problem: &Problem) -> String {
    let others = Problem::ALL.into_iter().filter(|other| other.kind == problem.kind && other.header != problem.header);
    others.map(|other| other.name).collect::<Vec<_>>().join(" or ")
}
