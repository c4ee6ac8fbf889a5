//! Flood fill of a grid graph whose vertices are the bits of one integer.

use std::hint::select_unpredictable;

use num_traits::{PrimInt, WrappingNeg};

use super::Bits;

/// An integer that holds a whole small grid, a bit for each cell.
pub(crate) trait Word: PrimInt + WrappingNeg {
    /// The maximum cell count. If the grid has two rows or more, its width plus 1 is then less than 64.
    const MAX_CELLS: usize;

    /// Returns the first bits of `bits`.
    fn from_bits(bits: &Bits) -> Self;

    /// Returns a mask of the lowest `count` bits, where `count` is at most [`MAX_CELLS`](Self::MAX_CELLS).
    #[inline(always)]
    fn low_bits(count: usize) -> Self {
        !(!Self::zero() << count)
    }
}

impl Word for u64 {
    const MAX_CELLS: usize = 63;

    #[inline(always)]
    fn from_bits(bits: &Bits) -> Self {
        bits.window(0)
    }
}

impl Word for u128 {
    const MAX_CELLS: usize = 125;

    /// Requires at least 64 bits.
    #[inline(always)]
    fn from_bits(bits: &Bits) -> Self {
        Self::from(bits.window(64)) << 64 | Self::from(bits.window(0))
    }
}

/// Returns the number of connected components among `vertices`, and the maximum number of `weighted` vertices in one.
/// `grow` adds at least all neighbours to a set of vertices.
///
/// All components are filled in one loop, so only its exit is mispredicted.
#[inline(always)]
pub(crate) fn fill_components<W: Word>(vertices: W, weighted: W, grow: impl Fn(W) -> W) -> (u32, u32) {
    let isolate_lowest = |bits: W| bits & bits.wrapping_neg();
    let (mut unvisited, mut component) = (vertices, isolate_lowest(vertices));
    let (mut count, mut max_weight) = (0, 0);
    while !unvisited.is_zero() {
        let grown = grow(component);
        let is_complete = grown == component;
        unvisited = unvisited & !component;
        count += u32::from(is_complete | unvisited.is_zero());
        max_weight = max_weight.max((component & weighted).count_ones());
        component = select_unpredictable(is_complete, isolate_lowest(unvisited), grown);
    }
    (count, max_weight)
}
