//! The four walls of each module as the input gives them, and their consistency check.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x64, u16x32};
use rayon::prelude::*;

use crate::bits::{Bits, RowEndMask, iterate_set_bits, load, low_bits};
use crate::model::{Side, Size};

/// A bit plane for each side, in the order of [`Side::ALL`].
#[derive(Default)]
pub(super) struct WallPlanes(pub [Bits; 4]);

/// A gap in the outer wall, or an inner wall that only one of its two modules has.
#[derive(Clone, Copy)]
pub(super) struct WallError {
    /// The index of the module, in reading order.
    pub module: usize,
    pub side: Side,
    /// Whether this module is the one that has the wall.
    pub has_wall: bool,
}

impl WallPlanes {
    /// The number of modules.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0[0].len()
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(Bits::clear);
    }

    /// Appends the first `count` modules of `numbers`, which has 64 bytes of slack.
    #[inline(always)]
    pub fn extend<S: Simd>(&mut self, simd: S, numbers: &[u8], count: usize) {
        let (blocks, last_block) = numbers.as_chunks().0[..=count / 64].split_at(count / 64);
        let [west, north, east, south] = &mut self.0;
        extend_plane::<S, 0>(simd, west, blocks, &last_block[0], count);
        extend_plane::<S, 1>(simd, north, blocks, &last_block[0], count);
        extend_plane::<S, 2>(simd, east, blocks, &last_block[0], count);
        extend_plane::<S, 3>(simd, south, blocks, &last_block[0], count);
    }

    /// Appends `fragments` on all threads. `final_len` is the module count of the whole castle.
    pub fn extend_in_parallel(&mut self, fragments: &[&Self], final_len: usize) {
        self.0.par_iter_mut().enumerate().for_each(|(index, plane)| {
            let parts: Vec<_> = fragments.iter().map(|fragment| &fragment.0[index]).collect();
            plane.extend_in_parallel(&parts, final_len);
        });
    }

    /// Checks `modules` against those before them, as part of a castle of `size`.
    /// Calls `on_error` for each error in reading order, until it returns `false`.
    #[inline(always)]
    pub fn find_errors(&self, size: Size, modules: Range<usize>, mut on_error: impl FnMut(WallError) -> bool) {
        let [west, north, east, south] = &self.0;
        let (width, last_row_start) = (size.width(), size.cells() - size.width());
        let (first_word, word_count) = (modules.start / 64, modules.end.div_ceil(64));
        let (west_words, north_words) = (&west.words()[..word_count], &north.words()[..word_count]);
        let (east_words, south_words) = (&east.words()[..word_count], &south.words()[..word_count]);
        let mut row_ends = RowEndMask::new(width, 64 * first_word);
        let mut east_carry = east.window_before(64 * first_word, 1) & 1;
        for index in first_word..word_count {
            let start = 64 * index;
            let walls = [west_words[index], north_words[index], east_words[index], south_words[index]];
            let errors = [
                walls[0] ^ (walls[2] << 1 | east_carry),
                walls[1] ^ south.window_before(start, width),
                !walls[2] & row_ends.next_word(),
                !walls[3] & !low_bits(last_row_start.saturating_sub(start)),
            ];
            east_carry = walls[2] >> 63;
            let invalid = (errors[0] | errors[1] | errors[2] | errors[3]) & low_bits(modules.end - start);
            if invalid == 0 {
                continue;
            }
            std::hint::cold_path();
            for bit in iterate_set_bits(invalid).filter(|bit| start + bit >= modules.start) {
                for (side, (walls, errors)) in Side::ALL.into_iter().zip(walls.into_iter().zip(errors)) {
                    let error = WallError { module: start + bit, side, has_wall: walls >> bit & 1 == 1 };
                    // A gap in the east wall is reported there, and not again at the start of the next row.
                    let is_duplicate = side == Side::West && error.has_wall && error.module.is_multiple_of(width);
                    if errors >> bit & 1 == 1 && !is_duplicate && !on_error(error) {
                        return;
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub fn find_first_error(&self, size: Size, modules: Range<usize>) -> Option<WallError> {
        let mut first = None;
        self.find_errors(size, modules, |error| first.replace(error).is_some());
        first
    }
}

/// Appends bit `BIT` of `count` numbers: all of `blocks`, and the start of `last_block`.
#[inline(always)]
fn extend_plane<S: Simd, const BIT: u32>(
    simd: S,
    plane: &mut Bits,
    blocks: &[[u8; 64]],
    last_block: &[u8; 64],
    count: usize,
) {
    let mut plane = plane.appender(count);
    for block in blocks {
        plane.push(extract_bits::<S, BIT>(simd, block), 64);
    }
    plane.push(extract_bits::<S, BIT>(simd, last_block) & low_bits(count % 64), count % 64);
    plane.finish();
}

/// Gathers bit `BIT` of each byte, by shifting it into the sign bit.
#[inline(always)]
fn extract_bits<S: Simd, const BIT: u32>(simd: S, block: &[u8; 64]) -> u64 {
    let shifted = load::<S, u8x64<S>>(simd, block, 0).bitcast::<u16x32<S>>() << (7 - BIT);
    shifted.bitcast::<u8x64<S>>().cast_signed().simd_lt(0).to_bitmask()
}
