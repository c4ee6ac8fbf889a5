//! Partition of a large grid into slabs of rows, for threads.

use std::ops::Range;

use crate::bits::MAX_LANES;
use crate::model::Size;

/// From this many cells on, one grid is shared among threads.
pub(crate) const PARALLEL_CELLS: usize = 1 << 20;

/// Partitions a grid's rows into slabs that start at multiples of [`MAX_LANES`]. Returns one slab where more would not
/// pay. Each thread gets several, to balance the load between unequal cores or parts of the grid.
pub(crate) fn split_into_slabs(size: Size) -> Vec<Range<usize>> {
    const MIN_ROWS: usize = 4 * MAX_LANES;
    let height = size.height();
    let max_count = (2 * size.cells() / PARALLEL_CELLS).min(height / MIN_ROWS);
    let thread_count = if max_count < 2 { 1 } else { rayon::current_num_threads() };
    let count = if thread_count == 1 { 1 } else { max_count.min(8 * thread_count) };
    let find_start = |slab: usize| (slab * height / count).next_multiple_of(MAX_LANES).min(height);
    (0..count).map(|slab| find_start(slab)..find_start(slab + 1)).collect()
}
