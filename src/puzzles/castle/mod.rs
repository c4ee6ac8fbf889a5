//! The Castle: count the rooms in a grid of walled modules, and find the largest.

mod bitset;
mod draw;
mod error;
mod families;
mod flood;
mod grid;
mod numbers;
mod parser;
mod shrink;
mod text;
mod union_find;
mod walls;

pub use grid::Castle;

use crate::bits::InstructionSet;
use crate::generate::Family;
use crate::model::{Answer, Goal, Kind, Problem, Size, hash_planes};
use crate::puzzles::Puzzle;

impl Puzzle for Castle {
    const KIND: Kind = Kind::Castle;
    const MIN_CELLS: usize = 2;
    const FAMILIES: &'static [Family<Self>] = families::ALL;

    fn size(&self) -> Size {
        self.east.size
    }

    fn is_legal(&self) -> bool {
        // A closed module is found by mask, and spares solving.
        let has_closed_module = || self.words().any(|[west, north, east, south]| west & north & east & south != 0);
        self.size().cells() > 1 && (has_closed_module() || self.solve().count > 1)
    }

    fn fingerprint(&self) -> u64 {
        hash_planes(&[&self.east, &self.south])
    }

    fn mirrored(&self) -> Self {
        Self { east: self.east.mirrored().advanced(1), south: self.south.mirrored() }
    }

    fn flipped(&self) -> Self {
        Self { east: self.east.flipped(), south: self.south.flipped().advanced(self.size().width()) }
    }

    fn transposed(&self) -> Self {
        Self { east: self.south.transposed(), south: self.east.transposed() }
    }

    fn accepts_answer(&self, problem: &Problem, expected: &Answer, actual: &Answer) -> bool {
        let strip_wall = |answer: &Answer| (answer.count, answer.largest, answer.merge.map(|merge| merge.area));
        actual == expected
            || problem.allows_several_answers()
                && strip_wall(actual) == strip_wall(expected)
                && actual.merge.is_some_and(|merge| self.merged_area(merge.wall) == Some(merge.area))
    }

    fn flood(&self, goal: Goal) -> Answer {
        flood::solve(self, goal)
    }

    fn union_find(&self, goal: Goal) -> Answer {
        union_find::solve(self, goal, InstructionSet::current())
    }

    fn bitset(&self, goal: Goal, instructions: InstructionSet) -> Answer {
        bitset::solve(self, goal, instructions)
    }
}
