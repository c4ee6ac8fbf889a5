//! A maze's storage.

use crate::model::{Plane, Size};

/// A grid of `/` and `\`, one bit a cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Maze {
    /// Set for `/`.
    pub(super) slashes: Plane,
}

impl Maze {
    /// Puts `/` where `is_slash(x, y)` holds and `\` elsewhere. `(0, 0)` is the top left.
    pub fn from_fn(size: Size, is_slash: impl FnMut(usize, usize) -> bool) -> Self {
        Self { slashes: Plane::from_fn(size, is_slash) }
    }

    /// Whether column `x` of row `y` holds `/`.
    ///
    /// # Panics
    ///
    /// If the cell is outside the maze.
    #[inline]
    pub fn is_slash(&self, x: usize, y: usize) -> bool {
        self.slashes.get(x, y)
    }
}

impl Default for Maze {
    /// A single `\`.
    fn default() -> Self {
        Self { slashes: Plane::filled(Size::ONE, false) }
    }
}
