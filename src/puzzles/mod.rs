//! The puzzles, the trait that generic code uses them through, and run-time dispatch.

pub mod castle;
mod input_text;
mod orientation;
mod puzzle;
mod reduce;
mod scene;
mod slabs;
pub mod slash;
mod solver;

pub use castle::Castle;
use orientation::build_oriented;
pub use puzzle::Puzzle;
pub(crate) use reduce::{Reduce, Trim};
pub(crate) use scene::{CellStyle, Draw, Glyph, Nouns, Patch, Shapes, Stroke, StyleAssigner};
use slabs::{PARALLEL_CELLS, split_into_slabs};
pub use slash::Maze;
pub use solver::Solver;

/// Evaluates an expression with a name bound to the [`Puzzle`] type of a [`Kind`](crate::Kind).
///
/// ```
/// use mazebench::{Problem, Puzzle, with_puzzle};
///
/// assert_eq!(with_puzzle!(Problem::CASTLE_IOI.kind, P => P::JUDGE_SIDE), 50);
/// ```
#[macro_export]
macro_rules! with_puzzle {
    ($kind:expr, $puzzle:ident => $body:expr) => {
        match $kind {
            $crate::Kind::Slash => {
                type $puzzle = $crate::Maze;
                $body
            }
            $crate::Kind::Castle => {
                type $puzzle = $crate::Castle;
                $body
            }
        }
    };
}
