//! Random symmetries of generated grids.

use super::Puzzle;
use crate::generate::Random;
use crate::model::Size;

/// Builds a grid of `size` in one of its eight orientations, chosen at random.
pub(super) fn build_oriented<P: Puzzle>(
    size: Size,
    random: &mut Random,
    build: impl FnOnce(Size, &mut Random) -> P,
) -> P {
    let flags = random.next_word();
    let (transpose, mirror, flip) = (flags & 1 != 0, flags & 2 != 0, flags & 4 != 0);
    let mut grid = if transpose { build(size.transposed(), random).transposed() } else { build(size, random) };
    if mirror {
        grid = grid.mirrored();
    }
    if flip { grid.flipped() } else { grid }
}
