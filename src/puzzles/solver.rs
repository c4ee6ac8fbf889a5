//! Run-time selection of a built-in solver.

use super::Puzzle;
use crate::bits::InstructionSet;
use crate::model::{Answer, Goal};

/// A built-in solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Solver {
    /// The vectorised sweep.
    #[default]
    Bitset,
    /// The naive reference.
    Flood,
    /// Disjoint sets.
    UnionFind,
}

impl Solver {
    /// Every solver.
    pub const ALL: [Self; 3] = [Self::Bitset, Self::Flood, Self::UnionFind];

    /// Its name on the command line and in result files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bitset => "bitset",
            Self::Flood => "flood",
            Self::UnionFind => "union-find",
        }
    }

    /// The solver of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|solver| solver.name() == name)
    }

    /// Solves one case.
    pub fn solve<P: Puzzle>(self, grid: &P, goal: Goal) -> Answer {
        match self {
            Self::Bitset => grid.bitset(goal, InstructionSet::current()),
            Self::Flood => grid.flood(goal),
            Self::UnionFind => grid.union_find(goal),
        }
    }
}
