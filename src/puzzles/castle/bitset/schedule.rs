//! The lane and the step at which the wavefront visits each module.
//!
//! A band is one row for each lane. With three lanes, rows `a` to `f` and a stride of 4:
//!
//! ```text
//! step     0  1  2  3  4  5  6  7  8  9
//! lane 2   a0 a1 a2 a3 d0 d1 d2 d3 .  .       west is the same lane's previous step
//! lane 1   .  b0 b1 b2 b3 e0 e1 e2 e3 .       north is the next lane's previous step,
//! lane 0   .  .  c0 c1 c2 c3 f0 f1 f2 f3      or for the last lane, lane 0 `delay` steps earlier
//! ```
//!
//! A slot is one lane of one step. A slot without a module (`.`) is padding, and acts as a module with four walls.

use crate::bits::MAX_LANES;
use crate::model::Size;

/// The steps in a batch. Each lane's doors for a batch are one word.
pub(super) const BATCH_STEPS: usize = 64;
/// The maximum number of slots in a batch.
pub(super) const BATCH_SLOTS: usize = BATCH_STEPS * MAX_LANES;
/// With a shorter delay, each step would wait for a store to be forwarded.
const MIN_DELAY: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub lane_count: usize,
    /// The steps from the start of one band to the start of the next.
    pub stride: usize,
    pub step_count: usize,
}

impl Schedule {
    /// Schedules `row_count` rows of a castle of this `size`.
    #[inline(always)]
    pub fn new(size: Size, row_count: usize, lane_count: usize) -> Self {
        // For a slab, the delay line must hold a whole row: the doors that enter it, and at the end those that leave it.
        let min_delay = if row_count < size.height() { size.width() } else { MIN_DELAY };
        let schedule = Self { lane_count, stride: size.width().max(min_delay + lane_count - 1), step_count: 0 };
        Self { step_count: schedule.locate_row(row_count - 1).0 + size.width(), ..schedule }
    }

    /// Returns the first step and the lane of row `y`.
    #[inline(always)]
    pub fn locate_row(self, y: usize) -> (usize, usize) {
        let (band, row) = (y / self.lane_count, y % self.lane_count);
        (band * self.stride + row, self.lane_count - 1 - row)
    }

    /// The steps from a module in the last row of a band to the module south of it.
    #[inline(always)]
    pub fn delay(self) -> usize {
        self.stride + 1 - self.lane_count
    }

    #[inline(always)]
    pub fn slot_count(self) -> usize {
        self.step_count * self.lane_count
    }
}
