//! Shrinking of mazes. The simplest maze is all `/`, so the marks are the `\`.

use std::ops::Range;

use super::Maze;
use crate::model::Size;
use crate::puzzles::{Puzzle, Reduce, Trim};

impl Reduce for Maze {
    const ENUMERABLE_CELLS: usize = 12;

    fn trimmed(&self, size: Size, trim: &Trim) -> Self {
        Self::from_fn(size, |x, y| {
            let (x, y) = trim.map_to_original(x, y);
            self.is_slash(x, y)
        })
    }

    fn mark_count(&self) -> usize {
        self.size().cells() - self.slashes.bits.words().iter().map(|word| word.count_ones() as usize).sum::<usize>()
    }

    fn without_marks(&self, marks: Range<usize>) -> Self {
        let mut indices = 0..;
        Self::from_fn(self.size(), |x, y| self.is_slash(x, y) || indices.next().is_some_and(|n| marks.contains(&n)))
    }

    fn into_legal(self) -> Option<Self> {
        Some(self)
    }
}
