//! A tile's cells as the masks that the sweep needs, computed for several rows at once.

use fearless_simd::prelude::*;

use crate::bits::{Lanes, load, low_bits, store};
use crate::puzzles::Maze;

/// A row is at most two words.
pub(super) const TILE_WIDTH: usize = 128;
/// A row's index is one byte, and vertices and their weights fit in 15 bits.
pub(super) const TILE_HEIGHT: usize = 256;

/// Zero words before the first row and after the last, so that a vector can be loaded at an offset.
const MARGIN: usize = 8;
const WORD_COUNT: usize = 2 * TILE_HEIGHT + 2 * MARGIN;

#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

/// A bit for each cell of a tile, in rows of one or two words.
#[repr(C, align(64))]
pub(super) struct Masks {
    slashes: [u64; WORD_COUNT],
    births: [u64; WORD_COUNT],
    meetings: [u64; WORD_COUNT],
    has_two_words: bool,
}

/// One row of each mask.
pub(super) struct RowMasks<'a> {
    pub slashes: RowMask<'a>,
    /// The cells that take a new vertex: both of each `/\`, and those whose path enters from a side.
    pub births: RowMask<'a>,
    /// Both cells of each `\/` that is not directly under `/\`.
    pub meetings: RowMask<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct RowMask<'a>(&'a [u64; 2]);

impl RowMask<'_> {
    /// Returns the bits of `count` columns from `x` on, a multiple of `count`, which is 8, 16 or 32.
    #[inline(always)]
    pub fn get_bits(self, x: usize, count: usize) -> u64 {
        if cfg!(target_endian = "big") {
            return self.0[x / 64] >> (x % 64) & low_bits(count);
        }
        match count {
            8 => bytemuck::cast_slice::<_, u8>(self.0)[x / 8].into(),
            16 => bytemuck::cast_slice::<_, u16>(self.0)[x / 16].into(),
            _ => bytemuck::cast_slice::<_, u32>(self.0)[x / 32].into(),
        }
    }

    #[inline(always)]
    pub fn get(self, x: usize) -> bool {
        self.0[x / 64] >> (x % 64) & 1 == 1
    }
}

impl Default for Masks {
    fn default() -> Self {
        Self { slashes: [0; _], births: [0; _], meetings: [0; _], has_two_words: false }
    }
}

impl Masks {
    /// Computes the masks of `tile`, and returns its number of `\/`.
    #[inline(always)]
    pub fn compute<S: Simd, V: Lanes<S>>(&mut self, simd: S, maze: &Maze, tile: Tile) -> usize {
        self.has_two_words = tile.width > 64;
        let row_words = 1 + usize::from(self.has_two_words);
        let end = MARGIN + row_words * tile.height.min(TILE_HEIGHT);
        let (cells, stride) = (&maze.slashes.bits, maze.slashes.size.width());
        for word in 0..row_words {
            let (columns, mut cell) = (low_bits(tile.width - 64 * word), tile.top * stride + tile.left + 64 * word);
            let is_short = tile.width - 64 * word <= 57;
            for row in self.slashes[MARGIN..end].chunks_exact_mut(row_words) {
                row[word] = if is_short { cells.short_window(cell) } else { cells.window(cell) } & columns;
                cell += stride;
            }
        }
        self.slashes[end..end + MARGIN].fill(0);

        let is_second_word = V::U64::from_fn(simd, |lane| (lane % 2) as u64) & u64::from(self.has_two_words);
        let has_next_word = is_second_word ^ u64::from(self.has_two_words);
        let mut valley_counts = V::U64::splat(simd, 0);
        for index in (MARGIN..end).step_by(V::U64::LEN) {
            let [left, here, right] = self.load_neighbours::<S, V>(index, is_second_word, has_next_word);
            let [above_left, above, above_right] =
                self.load_neighbours::<S, V>(index - row_words, is_second_word, has_next_word);
            let valley_starts = !here & right;
            valley_counts += valley_starts.count_ones();
            let meetings = valley_starts & !(above & !above_right) | here & !left & !(above_left & !above);
            store(here & !right | !here & left, &mut self.births, index);
            store(meetings, &mut self.meetings, index);
        }
        valley_counts.reduce_sum() as usize
    }

    /// Returns the cells at `index` between their left and right neighbours. Beyond the sides are cells that make `/\`
    /// with a path that enters there.
    #[inline(always)]
    fn load_neighbours<S: Simd, V: Lanes<S>>(
        &self,
        index: usize,
        is_second_word: V::U64,
        has_next_word: V::U64,
    ) -> [V::U64; 3] {
        let simd = is_second_word.token();
        let previous: V::U64 = load(simd, &self.slashes, index - 1);
        let (cells, next): (V::U64, V::U64) = (load(simd, &self.slashes, index), load(simd, &self.slashes, index + 1));
        [cells << 1 | previous >> 63 | is_second_word ^ 1, cells, cells >> 1 | (next & has_next_word) << 63]
    }

    #[inline(always)]
    pub fn get_row(&self, y: u8) -> RowMasks<'_> {
        let index = MARGIN + (usize::from(y) << usize::from(self.has_two_words));
        let [slashes, births, meetings] = [&self.slashes, &self.births, &self.meetings]
            .map(|mask| RowMask(mask[index..].first_chunk().expect("a margin follows the last row")));
        RowMasks { slashes, births, meetings }
    }
}
