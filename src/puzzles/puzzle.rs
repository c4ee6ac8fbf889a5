//! The interface of a puzzle, over which all other code is generic.

use std::fmt;
use std::hash::Hash;

use crate::bits::InstructionSet;
use crate::generate::Family;
use crate::input::CellFormat;
use crate::model::{Answer, Goal, Kind, Problem, Size};
use crate::puzzles::{Draw, Reduce, Solver};

/// A grid of one puzzle: a [`Maze`](crate::Maze) or a [`Castle`](crate::Castle). A grid that exists is valid.
pub trait Puzzle:
    CellFormat + Draw + Reduce + Clone + Default + Eq + Hash + fmt::Debug + Send + Sync + 'static
{
    /// Which puzzle this is, as a value.
    const KIND: Kind;
    /// The maximum width and height at the judge.
    const JUDGE_SIDE: usize = Self::KIND.problem().max_side;
    /// The minimum cell count of a legal case.
    const MIN_CELLS: usize;
    /// The text after the last case of an input. Empty where judges give one case a run.
    const END: &'static str = Self::KIND.problem().terminator;
    /// The shapes that the generator makes.
    const FAMILIES: &'static [Family<Self>];

    /// Width and height.
    fn size(&self) -> Size;

    /// Whether a judge could give this case, its size aside: a castle needs two rooms.
    fn is_legal(&self) -> bool;

    /// A hash of the size and the cells, the same on every platform and in every release.
    fn fingerprint(&self) -> u64;

    /// Left and right swapped.
    fn mirrored(&self) -> Self;

    /// Top and bottom swapped.
    fn flipped(&self) -> Self;

    /// Rows and columns swapped.
    fn transposed(&self) -> Self;

    /// The naive reference.
    fn flood(&self, goal: Goal) -> Answer;

    /// Disjoint sets.
    fn union_find(&self, goal: Goal) -> Answer;

    /// The vectorised sweep.
    fn bitset(&self, goal: Goal, instructions: InstructionSet) -> Answer;

    /// Whether `problem` accepts `actual` for this grid, given the reference's answer `expected`.
    fn accepts_answer(&self, _problem: &Problem, expected: &Answer, actual: &Answer) -> bool {
        actual == expected
    }

    /// The number of loops or rooms and the largest, by the fastest solver.
    fn solve(&self) -> Answer {
        Solver::Bitset.solve(self, Goal::Regions)
    }
}
