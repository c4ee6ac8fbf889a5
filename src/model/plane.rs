//! A grid with one bit for each cell.

use super::Size;
use crate::bits::{Bits, low_bits};

/// One bit for each cell of a grid, in reading order. Rows have no padding, so a thin grid costs no more than a square.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Plane {
    pub size: Size,
    pub bits: Bits,
}

impl Plane {
    pub fn filled(size: Size, value: bool) -> Self {
        Self::from_words(size, |_| if value { u64::MAX } else { 0 })
    }

    /// Takes `word(at)` as the 64 cells from cell `at` on, across row ends.
    #[inline]
    pub fn from_words(size: Size, word: impl FnMut(usize) -> u64) -> Self {
        Self { size, bits: Bits::from_words(size.cells(), word) }
    }

    /// Takes `piece(x, y)` as the cells of row `y` from column `x` on, a multiple of 64, in reading order.
    #[inline]
    pub fn from_rows(size: Size, mut piece: impl FnMut(usize, usize) -> u64) -> Self {
        let mut bits = Bits::zeros(size.cells());
        for y in 0..size.height() {
            for x in (0..size.width()).step_by(64) {
                bits.write(y * size.width() + x, piece(x, y), (size.width() - x).min(64));
            }
        }
        Self { size, bits }
    }

    #[inline]
    pub fn from_fn(size: Size, mut cell: impl FnMut(usize, usize) -> bool) -> Self {
        Self::from_rows(size, |left, y| {
            (left..size.width().min(left + 64)).fold(0, |piece, x| piece | u64::from(cell(x, y)) << (x - left))
        })
    }

    #[inline]
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.bits.get(self.get_index(x, y))
    }

    /// Returns the index of the cell in column `x` of row `y`. Panics if it is outside the grid.
    #[inline]
    pub fn get_index(&self, x: usize, y: usize) -> usize {
        let (width, height) = self.size.sides();
        // The braces copy the arguments, which would otherwise have to stay in memory for the message.
        assert!(x < width && y < height, "({}, {}) is outside a {} grid", { x }, { y }, self.size);
        y * width + x
    }

    #[inline]
    pub fn set(&mut self, x: usize, y: usize, value: bool) {
        self.bits.set(y * self.size.width() + x, value);
    }

    /// Up to 64 cells of row `y` from column `x` on; zeros past the row's end.
    #[inline(always)]
    pub fn piece(&self, x: usize, y: usize) -> u64 {
        self.bits.window(y * self.size.width() + x) & low_bits(self.size.width() - x)
    }

    pub fn inverted(&self) -> Self {
        Self::from_words(self.size, |at| !self.bits.window(at))
    }

    /// Every cell moved `distance` positions toward the start, with ones behind them.
    pub fn advanced(&self, distance: usize) -> Self {
        let kept = self.size.cells() - distance;
        Self::from_words(self.size, |at| {
            self.bits.window((at + distance).min(self.size.cells())) | !low_bits(kept.saturating_sub(at))
        })
    }

    /// Left and right swapped.
    pub fn mirrored(&self) -> Self {
        Self::from_rows(self.size, |x, y| {
            let end = self.size.width() - x;
            let count = end.min(64);
            self.piece(end - count, y).reverse_bits() >> (64 - count)
        })
    }

    /// Top and bottom swapped.
    pub fn flipped(&self) -> Self {
        Self::from_rows(self.size, |x, y| self.piece(x, self.size.height() - 1 - y))
    }

    /// Rows and columns swapped.
    pub fn transposed(&self) -> Self {
        let (width, height) = self.size.sides();
        let size = self.size.transposed();
        if width == 1 || height == 1 {
            return Self { size, bits: self.bits.clone() };
        }
        let mut bits = Bits::zeros(size.cells());
        for top in (0..height).step_by(64) {
            let rows = (height - top).min(64);
            for left in (0..width).step_by(64) {
                let columns = (width - left).min(64);
                let read_row = |y: usize| self.bits.window((top + y) * width + left);
                let block = if width <= 8 {
                    transpose_narrow(read_row, rows, width)
                } else {
                    transpose(read_row, rows, columns)
                };
                for (x, &column) in block[..columns].iter().enumerate() {
                    bits.write((left + x) * height + top, column, rows);
                }
            }
        }
        Self { size, bits }
    }
}

/// The columns of up to 64 rows, by swapping ever smaller off-diagonal squares.
fn transpose(read_row: impl Fn(usize) -> u64, row_count: usize, column_count: usize) -> [u64; 64] {
    let mut block = std::array::from_fn(|y| if y < row_count { read_row(y) } else { 0 });
    let mut left_halves = u64::from(u32::MAX);
    for side in [32, 16, 8, 4, 2, 1] {
        for rows in block.chunks_exact_mut(2 * side).take(column_count.div_ceil(2 * side)) {
            let (upper, lower) = rows.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> side ^ *lower) & left_halves;
                *upper ^= difference << side;
                *lower ^= difference;
            }
        }
        left_halves ^= left_halves << (side / 2);
    }
    block
}

/// The same for a grid of `width` up to 8, in which one read returns eight rows. They are spread to a byte each, and one
/// product then gathers a column from them.
#[inline(always)]
fn transpose_narrow(read_row: impl Fn(usize) -> u64, row_count: usize, width: usize) -> [u64; 64] {
    const LOW_BYTE_BITS: u64 = 0x0101_0101_0101_0101;
    let mut block = [0; 64];
    for y in (0..row_count).step_by(8) {
        let mut rows = read_row(y);
        for (group_len, lane_starts) in [(4, 1), (2, 0x1_0000_0001), (1, 0x0001_0001_0001_0001)] {
            let mask = low_bits(group_len * width) * lane_starts;
            rows = rows & mask | (rows >> (group_len * width) & mask) << (8 * group_len);
        }
        for (x, column) in block[..width].iter_mut().enumerate() {
            *column |= (rows >> x & LOW_BYTE_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56 << y;
        }
    }
    block
}

/// XXH3 of each plane's little-endian words, chained from a seed that holds the size.
pub(crate) fn hash_planes(planes: &[&Plane]) -> u64 {
    let (width, height) = planes[0].size.sides();
    planes.iter().fold((width as u64) << 32 | height as u64, |seed, plane| {
        let bytes: Vec<[u8; 8]> = plane.bits.words().iter().map(|word| word.to_le_bytes()).collect();
        xxhash_rust::xxh3::xxh3_64_with_seed(bytes.as_flattened(), seed)
    })
}
