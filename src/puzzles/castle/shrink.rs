//! Shrinking of castles. The simplest castle is a single room, so the marks are the inner walls.

use std::ops::Range;

use super::Castle;
use crate::model::Size;
use crate::puzzles::{Puzzle, Reduce, Trim};

impl Reduce for Castle {
    const ENUMERABLE_CELLS: usize = 9;

    fn trimmed(&self, size: Size, trim: &Trim) -> Self {
        Self::from_fn(size, |x, y, side| {
            let (x, y) = trim.map_to_original(x, y);
            self.has_wall(x, y, side)
        })
    }

    fn mark_count(&self) -> usize {
        let words = self.east.bits.words().iter().chain(self.south.bits.words());
        words.map(|word| word.count_ones() as usize).sum::<usize>() - self.size().width() - self.size().height()
    }

    fn without_marks(&self, marks: Range<usize>) -> Self {
        let mut indices = 0..;
        let is_kept = |x, y, side| self.has_wall(x, y, side) && indices.next().is_some_and(|n| !marks.contains(&n));
        Self::from_fn(self.size(), is_kept)
    }

    fn into_legal(mut self) -> Option<Self> {
        if !self.is_legal() {
            self.close_module(0, 0);
        }
        self.is_legal().then_some(self)
    }
}
