//! The castle's doors, simplified and then skewed into the order of the [`Schedule`].

use std::mem;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::schedule::{BATCH_STEPS, Schedule};
use crate::bits::{Lanes, MAX_LANES, load, low_bits};
use crate::model::MAX_SIDE;
use crate::puzzles::{Castle, Puzzle};

/// The modules of a row that one load gives. No door slides from one segment into the next.
const SEGMENT_WIDTH: usize = 56;
/// Holds the batches that one band overlaps, and one on either side.
const RING_LEN: usize = ((MAX_SIDE + 2 * MAX_LANES).div_ceil(BATCH_STEPS) + 2).next_power_of_two();
/// The steps whose doors fit in a 16-bit lane.
pub(super) const GROUP_STEPS: usize = 16;

/// The open exits of some modules, a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Doors<T> {
    pub east: T,
    pub south: T,
}

/// The doors of a batch. Bit `i` of a lane in group `g` is for step `GROUP_STEPS * g + i`.
pub(super) type BatchDoors<V> = Doors<[V; BATCH_STEPS / GROUP_STEPS]>;

/// Takes doors by band, and returns them by batch.
pub(super) struct DoorQueue {
    /// For each batch, a word of east doors and a word of south doors in each lane. Zero outside a sweep.
    ring: Box<[[[u64; MAX_LANES]; 2]; RING_LEN]>,
    /// For each segment, the east doors that slid into the first row of the next band. Zero outside a sweep.
    carried: [u64; MAX_SIDE.div_ceil(SEGMENT_WIDTH)],
}

impl Default for DoorQueue {
    fn default() -> Self {
        Self { ring: vec![[[0; _]; 2]; RING_LEN].try_into().expect("the length is RING_LEN"), carried: [0; _] }
    }
}

impl DoorQueue {
    /// Appends the band that starts at `first_step`. `rows` are its rows and all later rows of the slab.
    #[inline(always)]
    pub fn push_band(&mut self, castle: &Castle, schedule: Schedule, rows: Range<usize>, first_step: usize) {
        let (width, lane_count) = (castle.size().width(), schedule.lane_count);
        let (east_walls, south_walls) = (&castle.east.bits, &castle.south.bits);
        for (segment, carried) in self.carried[..width.div_ceil(SEGMENT_WIDTH)].iter_mut().enumerate() {
            let x = segment * SEGMENT_WIDTH;
            let columns = low_bits(SEGMENT_WIDTH.min(width - x));
            let mut module = rows.start * width + x;
            let mut east_below = !east_walls.short_window(module) & columns | mem::take(carried);
            for row in 0..rows.len().min(lane_count) {
                let mut doors =
                    Doors { east: mem::take(&mut east_below), south: !south_walls.short_window(module) & columns };
                // The doors of a slab's last row stay where the next slab expects them.
                if row + 1 < rows.len() {
                    module += width;
                    east_below = !east_walls.short_window(module) & columns;
                    slide_doors(&mut doors, &mut east_below, columns);
                }
                let (step, lane) = (first_step + row + x, lane_count - 1 - row);
                let (batch, offset) = (step / BATCH_STEPS, step % BATCH_STEPS);
                for (side, bits) in [doors.east, doors.south].into_iter().enumerate() {
                    self.ring[batch % RING_LEN][side][lane] |= bits << offset;
                    self.ring[(batch + 1) % RING_LEN][side][lane] = bits >> 1 >> (63 - offset);
                }
            }
            *carried = east_below;
        }
    }

    /// Removes the batch that starts at `first_step`. All bands that it overlaps must have been pushed.
    #[inline(always)]
    pub fn pop_batch<S: Simd, V: Lanes<S>>(&mut self, simd: S, first_step: usize) -> BatchDoors<V> {
        let [east, south] = &mut self.ring[first_step / BATCH_STEPS % RING_LEN];
        Doors { east: take_groups(simd, east), south: take_groups(simd, south) }
    }
}

/// Moves the doors of one row to where they cause fewer forks and dead ends. Every module stays in its room.
///
/// ```text
/// o-o      o o      o-o-o      o-o-o
/// | |  ->  | |      | |    ->      |
/// o o      o-o      o-o-o      o-o-o
/// ```
#[inline(always)]
fn slide_doors(doors: &mut Doors<u64>, east_below: &mut u64, columns: u64) {
    let moved_south = doors.east & doors.south & doors.south >> 1;
    doors.east ^= moved_south;
    *east_below |= moved_south;
    // Where both rows are open to the east, a carry takes the south doors to the end of that stretch.
    let both_open = doors.east & *east_below & columns >> 1;
    doors.south = (((doors.south & both_open) + both_open) | doors.south) & !both_open;
}

/// Transposes a word for each lane into four vectors of 16 bits for each lane, and zeroes the words.
#[inline(always)]
fn take_groups<S: Simd, V: Lanes<S>>(simd: S, words: &mut [u64; MAX_LANES]) -> [V; 4] {
    let parts: &[u16] = bytemuck::cast_slice(words);
    let (even_low, odd_low) = load::<S, V>(simd, parts, 0).deinterleave(load::<S, V>(simd, parts, V::LEN));
    let (even_high, odd_high) =
        load::<S, V>(simd, parts, 2 * V::LEN).deinterleave(load::<S, V>(simd, parts, 3 * V::LEN));
    let ((first, third), (second, fourth)) = (even_low.deinterleave(even_high), odd_low.deinterleave(odd_high));
    words[..V::LEN].fill(0);
    if cfg!(target_endian = "big") { [fourth, third, second, first] } else { [first, second, third, fourth] }
}
