//! The operations that shrinking needs from a puzzle.

use std::ops::Range;

use crate::model::Size;

/// The puzzle-specific part of shrinking. A mark is a cell or wall that differs from the simplest grid of its size.
pub trait Reduce: Sized {
    /// The maximum cell count at which all cases of a size can be enumerated.
    const ENUMERABLE_CELLS: usize;

    /// Returns the grid of `size` that remains after `trim`.
    fn trimmed(&self, size: Size, trim: &Trim) -> Self;

    fn mark_count(&self) -> usize;

    /// Returns the grid without the marks whose indices, in a fixed order, are in `marks`.
    fn without_marks(&self, marks: Range<usize>) -> Self;

    /// Returns `self` if it is legal, or else a similar legal grid if there is one.
    fn into_legal(self) -> Option<Self>;
}

/// The columns and rows to remove.
pub struct Trim {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Trim {
    /// Maps the coordinates of a cell in the trimmed grid to those in the original.
    pub fn map_to_original(&self, x: usize, y: usize) -> (usize, usize) {
        let skip = |index, removed: &Range<usize>| if index < removed.start { index } else { index + removed.len() };
        (skip(x, &self.columns), skip(y, &self.rows))
    }
}
