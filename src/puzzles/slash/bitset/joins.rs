//! Joining paths where their ends meet: two loads, two stores and no branch.
//!
//! Each join stores to addresses that it has just loaded, and the next may load from them, so one list runs at the
//! latency of that round trip. The tile is therefore cut into bands that share no vertex, and their lists are
//! interleaved.

use std::array;

use fearless_simd::prelude::*;

use super::tile::{TILE_HEIGHT, TILE_WIDTH};
use crate::bits::{Lanes, Table, load};
use crate::model::Answer;

const MAX_BANDS: usize = 4;
const MAX_BAND_MEETINGS: usize = TILE_WIDTH / 2 * TILE_HEIGHT / MAX_BANDS;
/// Lists are scanned in blocks of this many joins, which makes the loop count predictable.
const BLOCK_LEN: usize = 32;
/// The padding that is appended at once.
const PADDING_LEN: usize = 3 * BLOCK_LEN;
/// The capacity beyond a list's maximum length, for padding and for stores of whole vectors.
const SLACK: usize = BLOCK_LEN + PADDING_LEN;
/// A vertex that is never a far end, paired with itself, so it closes no loop. Its entry is 0, so its join changes only
/// the entry of vertex 0, which no path uses.
const PADDING_PAIR: u32 = u32::MAX;
/// The half of a path's entry that holds its weight.
const WEIGHT_MASK: u32 = 0xffff_0000;

#[derive(Default)]
pub(super) struct Joins {
    /// For each vertex at the end of a path: the vertex at its far end in the low half, and in the high half the
    /// path's weight, which is the sum of its meeting rows minus the sum of its birth rows.
    pub paths: Table<u32>,
    /// The meetings within each band.
    pub bands: [JoinList<{ MAX_BAND_MEETINGS + SLACK }>; MAX_BANDS],
    /// The joins that tie the upper half of the bands to the lower half. They count as meetings in row 0, and so add
    /// no weight.
    middle_seam: SeamList,
    /// The same within each half. They share no path, so they are interleaved too.
    outer_seams: [SeamList; 2],
}

type SeamList = JoinList<{ TILE_WIDTH + SLACK }>;

impl Joins {
    /// Returns an appender for the seam above `band`, which is from 1 to `band_count - 1`.
    #[inline(always)]
    pub fn start_seam(&mut self, band: usize, band_count: usize) -> Appender<'_> {
        if 2 * band == band_count { self.middle_seam.appender() } else { self.outer_seams[band / 2].appender() }
    }

    /// Applies all joins, and returns the loops that they close. `band_count` is from [`choose_band_count`].
    #[inline(always)]
    pub fn apply_all<S: Simd, V: Lanes<S>>(&mut self, simd: S, band_count: usize) -> Answer {
        let paths = &mut *self.paths;
        let [upper_half @ .., _, _] = &mut self.bands;
        let mut loops;
        match band_count {
            1 => return apply_lists::<S, V, _, _>(simd, paths, array::from_mut(&mut upper_half[0])),
            2 => loops = apply_lists::<S, V, _, _>(simd, paths, upper_half),
            _ => {
                loops = apply_lists::<S, V, _, _>(simd, paths, &mut self.bands);
                loops.add(apply_lists::<S, V, _, _>(simd, paths, &mut self.outer_seams));
            }
        }
        loops.add(apply_lists::<S, V, _, _>(simd, paths, array::from_mut(&mut self.middle_seam)));
        loops
    }
}

/// Returns 1, 2 or 4 bands for a tile with `valley_count` of `\/`. A seam costs a join for every two columns, which only
/// long lists repay. Since a row has at most one `\/` for every two columns, no band is empty.
#[inline(always)]
pub(super) fn choose_band_count(valley_count: usize, width: usize) -> usize {
    if valley_count <= 3 * width + 8 {
        1
    } else if valley_count <= 10 * width {
        2
    } else {
        MAX_BANDS
    }
}

/// Applies `lists` that share no path, and returns the loops that they close.
#[inline(always)]
fn apply_lists<S: Simd, V: Lanes<S>, const N: usize, const CAPACITY: usize>(
    simd: S,
    paths: &mut [u32; 1 << 16],
    lists: &mut [JoinList<CAPACITY>; N],
) -> Answer {
    let max_len = lists.iter().fold(0, |max_len, list| list.len.max(max_len)).min(CAPACITY - SLACK);
    for list in &mut *lists {
        list.pad(max_len);
    }
    join_paths(paths, lists, max_len);

    let zero = V::U32::splat(simd, 0);
    let (mut loop_counts, mut max_outcomes) = (zero, zero);
    for block in (0..max_len).step_by(BLOCK_LEN) {
        for list in &*lists {
            let (pairs, outcomes) = (&list.pairs[block..][..BLOCK_LEN], &list.outcomes[block..][..BLOCK_LEN]);
            for index in (0..BLOCK_LEN).step_by(V::U32::LEN) {
                let (pairs, outcomes): (V::U32, V::U32) = (load(simd, pairs, index), load(simd, outcomes, index));
                let is_closed = (outcomes & !WEIGHT_MASK).simd_eq(pairs >> 16);
                loop_counts = is_closed.select(loop_counts + 1, loop_counts);
                max_outcomes = max_outcomes.max(is_closed.select(outcomes, zero));
            }
        }
    }
    Answer::new(loop_counts.reduce_sum(), 4 * (max_outcomes.reduce_max() >> 16))
}

/// Applies the first `len` joins of each list. Each round loads a join from every list before it stores any, so that no
/// load waits for a store whose address is still unknown. Not inlined, so that it has all registers to itself.
#[inline(never)]
fn join_paths<const N: usize, const CAPACITY: usize>(
    paths: &mut [u32; 1 << 16],
    lists: &mut [JoinList<CAPACITY>; N],
    len: usize,
) {
    for index in 0..len.min(CAPACITY) {
        let entries: [_; N] = array::from_fn(|list| {
            let pair = lists[list].pairs[index];
            (paths[usize::from(pair as u16)], paths[(pair >> 16) as usize])
        });
        for (list, (a, b)) in lists.iter_mut().zip(entries) {
            let weighted_a = a.wrapping_add(u32::from(list.rows[index]) << 16);
            list.outcomes[index] = weighted_a;
            paths[usize::from(a as u16)] = b.wrapping_add(weighted_a & WEIGHT_MASK);
            paths[usize::from(b as u16)] = weighted_a.wrapping_add(b & WEIGHT_MASK);
        }
    }
}

/// Pending joins.
#[repr(C, align(64))]
pub(super) struct JoinList<const CAPACITY: usize> {
    /// The two vertices whose ends meet, in either order.
    pairs: [u32; CAPACITY],
    /// The low vertex's entry with the meeting's row added. If its far end is the high vertex, a loop has closed.
    outcomes: [u32; CAPACITY],
    rows: [u8; CAPACITY],
    len: usize,
}

impl<const CAPACITY: usize> Default for JoinList<CAPACITY> {
    fn default() -> Self {
        Self { pairs: [0; _], outcomes: [0; _], rows: [0; _], len: 0 }
    }
}

impl<const CAPACITY: usize> JoinList<CAPACITY> {
    /// Returns an appender that overwrites the list.
    #[inline(always)]
    pub fn appender(&mut self) -> Appender<'_> {
        Appender {
            ends: bytemuck::cast_slice_mut(&mut self.pairs),
            rows: &mut self.rows,
            end_count: 0,
            len: &mut self.len,
        }
    }

    /// Pads the list to a whole block beyond `len`. Lists differ little in length, so one iteration is usually enough.
    #[inline(always)]
    fn pad(&mut self, len: usize) {
        for start in (self.len..len + BLOCK_LEN).step_by(PADDING_LEN) {
            self.pairs[start..][..PADDING_LEN].fill(PADDING_PAIR);
        }
    }
}

/// Fills a [`JoinList`], with its length kept in a register.
pub(super) struct Appender<'a> {
    ends: &'a mut [u16],
    rows: &'a mut [u8],
    end_count: usize,
    len: &'a mut usize,
}

impl Appender<'_> {
    /// The meetings that follow are in row `y`.
    #[inline(always)]
    pub fn start_row(&mut self, y: u8) {
        self.rows[self.end_count / 2..][..TILE_WIDTH / 2].fill(y);
    }

    /// Appends the lanes of `ends` whose `bits` are set. A pair may be split over two calls.
    #[inline(always)]
    pub fn push_ends<S: Simd>(&mut self, ends: impl Lanes<S>, bits: u64) {
        self.end_count += ends.compress_store(bits, self.ends, self.end_count);
    }

    /// Appends a pair for each selected lane.
    #[inline(always)]
    pub fn push_pairs<S: Simd, V: Lanes<S>>(&mut self, first: V, second: V, is_selected: V::Mask) {
        let selected = V::from_mask(is_selected);
        let (pairs, selected) = (first.interleave(second), selected.interleave(selected));
        self.push_ends(pairs.0, selected.0.simd_eq(u16::MAX).to_bitmask());
        self.push_ends(pairs.1, selected.1.simd_eq(u16::MAX).to_bitmask());
    }

    /// Returns the number of pairs.
    #[inline(always)]
    pub fn finish(self) -> usize {
        *self.len = self.end_count / 2;
        *self.len
    }
}
