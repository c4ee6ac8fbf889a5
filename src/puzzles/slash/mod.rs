//! Slash Maze: count the loops in a grid of `/` and `\`, and find the longest.

mod bitset;
mod draw;
mod error;
mod families;
mod flood;
mod grid;
mod parser;
mod shrink;
mod text;
mod union_find;

pub use grid::Maze;

use crate::bits::InstructionSet;
use crate::generate::Family;
use crate::model::{Answer, Goal, Kind, Size, hash_planes};
use crate::puzzles::Puzzle;

impl Puzzle for Maze {
    const KIND: Kind = Kind::Slash;
    const MIN_CELLS: usize = 1;
    const FAMILIES: &'static [Family<Self>] = families::ALL;

    fn size(&self) -> Size {
        self.slashes.size
    }

    fn is_legal(&self) -> bool {
        true
    }

    fn fingerprint(&self) -> u64 {
        hash_planes(&[&self.slashes])
    }

    fn mirrored(&self) -> Self {
        Self { slashes: self.slashes.mirrored().inverted() }
    }

    fn flipped(&self) -> Self {
        Self { slashes: self.slashes.flipped().inverted() }
    }

    fn transposed(&self) -> Self {
        Self { slashes: self.slashes.transposed() }
    }

    fn flood(&self, _: Goal) -> Answer {
        flood::solve(self)
    }

    fn union_find(&self, _: Goal) -> Answer {
        union_find::Corridors::new(self).summarize_loops()
    }

    fn bitset(&self, _: Goal, instructions: InstructionSet) -> Answer {
        bitset::solve(self, instructions)
    }
}
