//! A castle's storage.

use crate::bits::RowEndMask;
use crate::model::{Plane, Side, Size};

/// A grid of modules and the walls between them, two bits a module. The outer wall is always whole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Castle {
    /// Set where a module has that wall.
    pub(super) east: Plane,
    pub(super) south: Plane,
}

impl Castle {
    /// Builds the inner walls for which `has_wall(x, y, side)` holds. It is asked about [`Side::East`] and
    /// [`Side::South`] only, and never about the outer wall. `(0, 0)` is the north-west corner.
    pub fn from_fn(size: Size, mut has_wall: impl FnMut(usize, usize, Side) -> bool) -> Self {
        let (width, height) = size.sides();
        Self {
            east: Plane::from_fn(size, |x, y| x + 1 == width || has_wall(x, y, Side::East)),
            south: Plane::from_fn(size, |x, y| y + 1 == height || has_wall(x, y, Side::South)),
        }
    }

    /// Adds the outer wall to any two planes of one size.
    pub(super) fn enclosing(mut east: Plane, mut south: Plane) -> Self {
        let (width, cells) = (east.size.width(), east.size.cells());
        let mut row_ends = RowEndMask::new(width, 0);
        east.bits.or_words(|| row_ends.next_word());
        south.bits.fill(cells - width..cells, true);
        Self { east, south }
    }

    /// Whether the module in column `x` of row `y` has this wall.
    ///
    /// # Panics
    ///
    /// If the module is outside the castle.
    #[inline]
    pub fn has_wall(&self, x: usize, y: usize, side: Side) -> bool {
        match side {
            Side::West => self.east.get(x.checked_sub(1).unwrap_or(self.east.size.width() - 1), y),
            Side::North => self.south.get(x, y.checked_sub(1).unwrap_or(self.east.size.height() - 1)),
            Side::East => self.east.get(x, y),
            Side::South => self.south.get(x, y),
        }
    }

    /// The judge's number for a module: 1 for west, 2 for north, 4 for east and 8 for south.
    ///
    /// # Panics
    ///
    /// If the module is outside the castle.
    #[inline]
    pub fn module(&self, x: usize, y: usize) -> u8 {
        let (east, south, width) = (&self.east.bits, &self.south.bits, self.east.size.width());
        let index = self.east.get_index(x, y);
        let (has_west, has_north) = (x == 0 || east.get(index - 1), y == 0 || south.get(index - width));
        u8::from(has_west) + 2 * u8::from(has_north) + 4 * u8::from(east.get(index)) + 8 * u8::from(south.get(index))
    }

    /// Walls a module in on all four sides.
    pub(super) fn close_module(&mut self, x: usize, y: usize) {
        self.east.set(x, y, true);
        self.south.set(x, y, true);
        self.east.set(x.saturating_sub(1), y, true);
        self.south.set(x, y.saturating_sub(1), true);
    }

    /// The walls of the 64 modules from `at` on, in the order of [`Side::ALL`].
    #[inline(always)]
    pub(super) fn walls_from(&self, at: usize) -> [u64; 4] {
        let (east, south) = (&self.east.bits, &self.south.bits);
        [east.window_before(at, 1), south.window_before(at, self.east.size.width()), east.window(at), south.window(at)]
    }

    /// All walls, 64 modules at a time.
    pub(super) fn words(&self) -> impl Iterator<Item = [u64; 4]> {
        (0..self.east.size.cells()).step_by(64).map(|at| self.walls_from(at))
    }
}

impl Default for Castle {
    /// A single module.
    fn default() -> Self {
        Self { east: Plane::filled(Size::ONE, true), south: Plane::filled(Size::ONE, true) }
    }
}
